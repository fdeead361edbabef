package browser

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"time"
)

// Chromium allows one process for each profile, through its "Singleton" files.

// clearSingleton removes Chromium's own lock, and the folder in the temporary
// directory that goes with it. Both stay behind when it is killed.
func clearSingleton(folder string) {
	if socket, err := os.Readlink(filepath.Join(folder, "SingletonSocket")); err == nil {
		removeSingletonFiles(filepath.Dir(socket))
		_ = os.Remove(filepath.Dir(socket)) // only if that has emptied it
	}
	removeSingletonFiles(folder)
}

func removeSingletonFiles(folder string) {
	for _, name := range []string{"SingletonLock", "SingletonSocket", "SingletonCookie"} {
		_ = os.Remove(filepath.Join(folder, name))
	}
}

// awaitOtherBrowser waits for a browser that still uses the folder to exit. It tests whether that browser's socket
// accepts connections, because a process id could have been given to another program since.
func awaitOtherBrowser(ctx context.Context, folder string) error {
	ctx, cancel := context.WithTimeout(ctx, closeWait)
	defer cancel()
	for {
		socket, err := os.Readlink(filepath.Join(folder, "SingletonSocket"))
		if err != nil {
			return nil //nolint:nilerr // without a socket, no browser is running
		}
		conn, err := new(net.Dialer).DialContext(context.WithoutCancel(ctx), "unix", socket)
		if err != nil {
			return nil //nolint:nilerr // a browser that was killed left the socket behind
		}
		_ = conn.Close()
		select {
		case <-ctx.Done():
			return profileInUse(folder)
		case <-time.After(100 * time.Millisecond):
		}
	}
}
