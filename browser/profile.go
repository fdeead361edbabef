package browser

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	throwawayPrefix = "chaperone-browser-"
	lockName        = "chaperone.lock"
	dumpFolder      = "Crash Reports"
)

// profile is the browser's folder. Its lock is held for as long as the folder
// is in use, and the system releases it if this process is killed.
type profile struct {
	folder    string
	lock      *flock.Flock
	throwaway bool
	swept     chan struct{}
}

// openProfile takes the lasting profile in folder, or a throwaway one for "", for the browser that program starts.
func openProfile(ctx context.Context, folder, program string) (*profile, error) {
	p := &profile{throwaway: folder == "", swept: make(chan struct{})}
	snap := snapFolder(program)
	throwaways := cmp.Or(snap, os.TempDir())
	var err error
	if p.throwaway {
		p.folder, err = makeThrowawayFolder(throwaways)
	} else {
		p.folder, err = makeLastingFolder(folder, snap)
	}
	locked := false
	if err == nil {
		p.lock = flock.New(filepath.Join(p.folder, lockName))
		locked, err = p.lock.TryLock()
	}
	if err == nil && !locked {
		return nil, profileInUse(p.folder)
	}
	if err != nil {
		return nil, cannotWriteProfile(err)
	}
	go func() {
		defer close(p.swept)
		sweepThrowaways(throwaways)
	}()
	if !p.throwaway {
		if err := p.makeLasting(ctx); err != nil {
			<-p.swept
			_ = p.lock.Close()
			return nil, err
		}
	}
	return p, nil
}

func makeThrowawayFolder(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, throwawayPrefix)
}

func makeLastingFolder(wanted, snap string) (string, error) {
	folder, err := filepath.Abs(wanted)
	if err != nil {
		return "", err
	}
	if snap != "" && !snapCanWrite(folder) {
		folder = filepath.Join(snap, nameInSnap(folder))
	}
	return folder, os.MkdirAll(folder, 0o700)
}

// EraseProfile removes a lasting profile, unless a browser is using it: that one would stay signed in.
func EraseProfile(folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	for _, place := range append(profilesInSnaps(folder), folder) {
		if err := eraseUnlessInUse(place); err != nil {
			return err
		}
	}
	return nil
}

func eraseUnlessInUse(folder string) error {
	lock := flock.New(filepath.Join(folder, lockName))
	if free, err := lock.TryLock(); err == nil && !free {
		return setupErrorf("the sign-ins are in use: close Chaperone's window first, or delete everything from its Settings")
	}
	return errors.Join(lock.Close(), os.RemoveAll(folder))
}

// blockDumps gives Chromium a read-only folder for crash dumps, since a dump holds what the pages held. Despite
// --disable-breakpad, Chromium would write them to the person's own profile. Root can write here all the same, so
// the folder is also one of the traces.
func blockDumps(folder string) error {
	dumps := filepath.Join(folder, dumpFolder)
	return errors.Join(os.MkdirAll(dumps, 0o700), os.MkdirAll(filepath.Join(dumps, "new"), 0o500))
}

func profileInUse(folder string) error {
	return setupErrorf("the browser profile %s is in use: close the other Chaperone and its browser, or run without --profile", folder)
}

func cannotWriteProfile(err error) error {
	return setupErrorf("cannot write the browser's profile (%v): check the folder's permissions and free space", err)
}

// release is called once the browser has ended.
func (p *profile) release() error {
	<-p.swept
	clearSingleton(p.folder)
	if !p.throwaway {
		return errors.Join(eraseTraces(p.folder), p.lock.Close())
	}
	err := p.lock.Close()
	// The browser's helpers may write for a moment after it has gone.
	for range 20 {
		if err = os.RemoveAll(p.folder); err == nil {
			break
		}
		time.Sleep(25 * time.Millisecond)
	}
	return err
}

// sweepThrowaways removes the folders of processes that were killed.
func sweepThrowaways(parent string) {
	entries, _ := os.ReadDir(parent) // It is tried again at the next start.
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), throwawayPrefix) {
			continue
		}
		folder := filepath.Join(parent, entry.Name())
		if inside, _ := os.ReadDir(folder); len(inside) < 2 {
			continue // its owner may be just about to lock it
		}
		lock := flock.New(filepath.Join(folder, lockName))
		if free, _ := lock.TryLock(); free {
			clearSingleton(folder)
			_ = lock.Close()
			_ = os.RemoveAll(folder)
		}
	}
}
