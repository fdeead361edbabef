package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// process is a browser that we started.
type process struct {
	command *exec.Cmd
	profile *profile
	log     firstBytes
	exited  chan struct{}
}

// launch starts the browser on a pipe, so that no port is open for another program to drive it through.
func launch(ctx context.Context, options Options) (*process, chromedp.Transport, error) {
	path, err := Find(options.Path)
	if err != nil {
		return nil, nil, err
	}
	if !options.Headless && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, nil, errNoDisplay
	}
	p := &process{exited: make(chan struct{})}
	if p.profile, err = openProfile(ctx, options.Profile, path); err != nil {
		return nil, nil, err
	}
	if err := blockDumps(p.profile.folder); err != nil {
		_ = p.profile.release()
		return nil, nil, cannotWriteProfile(err)
	}
	p.command = exec.Command(path, flags(options, p.profile.folder)...) //nolint:gosec,noctx // the person's browser, which outlives ctx
	// The person's own LANG comes later, and wins. With none, local storage fails in a folder whose name is not ASCII.
	p.command.Env = append([]string{"LANG=C.UTF-8"}, os.Environ()...)
	p.command.Env = append(p.command.Env, "BREAKPAD_DUMP_LOCATION="+filepath.Join(p.profile.folder, dumpFolder))
	p.command.Stderr = &p.log
	p.command.WaitDelay = 100 * time.Millisecond // its helpers keep standard error open
	transport, err := p.start()
	if err != nil {
		_ = p.profile.release()
		return nil, nil, setupErrorf("cannot start the browser (%v): set CHAPERONE_BROWSER to Chrome or Chromium", err)
	}
	return p, transport, nil
}

const errNoDisplay = setupError("there is no display for the browser's window: run on a desktop, or pass --headless")

// flags gives the command line. It leaves on what protects a shopper: the sandbox, Safe Browsing and the pop-up
// blocker.
func flags(options Options, folder string) []string {
	list := []string{
		"--remote-debugging-pipe", "--user-data-dir=" + folder, "--enable-features=WebMCP",
		"--no-startup-window", "--no-first-run", "--no-default-browser-check", "--hide-crash-restore-bubble",
		"--disable-breakpad", // a crash dump holds what the pages held
	}
	if options.Profile == "" {
		list = append(list, "--password-store=basic", "--use-mock-keychain", "--disable-component-update") // it stores nothing, so it need not unlock a keyring
	} else {
		list = append(list, lastingFlags...)
	}
	// The back/forward cache would bring pages back without running the registration script.
	disabled := "BackForwardCache"
	if options.Headless {
		list = append(list, "--headless", "--window-size=1280,900")
		// Chromium draws the address bar's pop-ups in a process of their own at each start, though nobody can see them.
		disabled += ",WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI"
	} else if to := options.Bounds; to != nil {
		list = append(list, fmt.Sprintf("--window-position=%d,%d", to.X, to.Y), fmt.Sprintf("--window-size=%d,%d", to.Width, to.Height))
	}
	if os.Geteuid() == 0 {
		list = append(list, "--no-sandbox") // Chromium does not run as root with it
	}
	return append(list, "--disable-features="+disabled)
}

func (p *process) start() (chromedp.Transport, error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	transport := newCappedPipe(ourIn, ourOut, maxMessageBytes)
	configureProcess(p.command, theirIn, theirOut)

	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux ends the browser with the thread that started it
		defer close(p.exited)
		err := p.command.Start()
		started <- err
		if err == nil {
			_ = p.command.Wait() // what went wrong is in its log
		}
	}()
	if err := <-started; err != nil {
		_ = transport.Close()
		return nil, err
	}
	return transport, nil
}

func (p *process) await(ctx context.Context) {
	select {
	case <-p.exited:
	case <-ctx.Done():
	}
}

// end kills what is left of the browser and gives up its profile.
func (p *process) end() error {
	if !isClosed(p.exited) {
		kill(p.command.Process)
		<-p.exited
	}
	return p.profile.release()
}

// explain turns a failed start into advice, going by the browser's log.
func (p *process) explain(err error) error {
	log := strings.TrimSpace(p.log.String())
	switch {
	case strings.Contains(log, "Missing X server") || strings.Contains(log, "platform failed to initialize"):
		return errNoDisplay
	case strings.Contains(log, "No usable sandbox") || strings.Contains(log, "Failed to move to new namespace"):
		return setupError("the browser cannot set up its sandbox here: install it from its system package, or allow user namespaces")
	case strings.Contains(log, "SingletonLock: Permission denied") || strings.Contains(log, "SingletonLock: Read-only"):
		return setupErrorf("the browser is not allowed to write to %s: set CHAPERONE_HOME to a folder that it may use, "+
			"or CHAPERONE_BROWSER to a browser that is not confined", p.profile.folder)
	case strings.Contains(log, "ProcessSingleton"):
		return profileInUse(p.profile.folder)
	}
	reason := err.Error()
	if log != "" {
		reason = clip(log[strings.LastIndexByte(log, '\n')+1:], 200)
	}
	return setupErrorf("the browser %s did not start (%s): set CHAPERONE_BROWSER to a working Chrome or Chromium", p.command.Path, reason)
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct {
	mu   sync.Mutex
	kept []byte
}

func (f *firstBytes) Write(data []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.kept = append(f.kept, data[:min(len(data), 16<<10-len(f.kept))]...)
	return len(data), nil
}

func (f *firstBytes) String() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return string(f.kept)
}
