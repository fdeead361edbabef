// Package browser drives Chromium: it starts or joins one, keeps the live list
// of the tools that its pages offer through WebMCP, and calls them.
//
// It knows nothing of consent, secrets, models or storage. What needs a
// decision, a dialog or a held request, comes up as an event that can be
// allowed or denied.
//
// A Browser has tabs, a tab has a tree of frames, a frame shows one document, and a document has registrations, each
// of which is published as a Tool. A session is a DevTools connection to a tab or to a frame in another process.
//
// One goroutine reads the protocol and applies each message while it holds Browser.mu. The caller of an unexported
// method must hold that lock, unless the method takes a context or says otherwise. Nothing that holds the lock waits
// for the browser.
package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// Options says which browser to start or join.
type Options struct {
	Path     string // "" finds Chrome, Chromium or Edge
	Profile  string // folder of the lasting profile; "" is a throwaway
	Headless bool
	Attach   string  // DevTools address (http or ws) of a running browser, whose tabs are never closed
	Bounds   *Bounds // where the window goes
}

// Bounds is a window's place on the screen, in pixels.
type Bounds struct{ X, Y, Width, Height int }

var (
	// ErrSetup matches the errors that the person has to mend on their machine.
	// Their message says how.
	ErrSetup = errors.New("the browser is not set up")
	// ErrClosed is returned once the browser has closed, crashed or frozen.
	ErrClosed = errors.New("the browser is closed")

	errNoTab    = errors.New("the tab is closed")
	errNoWebMCP = setupError("this browser has no WebMCP: update Chrome or Chromium (156 is known to work); one that you attach to needs --enable-features=WebMCP")
)

type setupError string

func (e setupError) Error() string        { return string(e) }
func (e setupError) Is(target error) bool { return target == ErrSetup }

func setupErrorf(format string, args ...any) error { return setupError(fmt.Sprintf(format, args...)) }

// Browser is one running browser. Its methods are safe for concurrent use.
type Browser struct {
	options   Options
	process   *process // nil when attached
	transport chromedp.Transport
	outgoing  chan struct{} // wakes the writer
	done      chan struct{} // the connection has ended
	released  chan struct{} // the process has ended too, and its profile is unlocked
	closeOnce sync.Once
	closeErr  error

	mu      sync.Mutex
	changed chan struct{} // closed at the next change of state; nil while nobody waits
	closing bool
	cdpConn
	eventQueue
	version     string
	contextID   string // the off-the-record context of a throwaway
	serial      int    // numbers tools, frames and documents
	sessions    map[string]*session
	tabs        []*tab
	frames      map[string]*frame
	calls       map[*call]struct{}
	invoked     map[string]*call // by Chromium's invocation id
	decisions   map[*Decision]struct{}
	heldGets    func(*url.URL) bool
	lacksDomain bool // the protocol has no WebMCP domain
	flushing    bool // cookies are about to be written
}

// Start starts a browser with one blank tab, or joins a running one.
// ctx bounds the start only.
func Start(ctx context.Context, options Options) (*Browser, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startWait, errSlowStart)
	defer cancel()
	var (
		transport chromedp.Transport
		proc      *process
		err       error
	)
	if options.Attach != "" {
		transport, err = dial(ctx, options.Attach)
	} else {
		proc, transport, err = launch(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	b := connect(options, proc, transport)
	if err := b.prepare(ctx); err != nil {
		_ = b.Close()
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case proc != nil:
			return nil, proc.explain(err)
		}
		return nil, cannotAttach(options.Attach, err)
	}
	return b, nil
}

const errSlowStart = setupError("the browser did not start within a minute: check that CHAPERONE_BROWSER names Chrome or Chromium")

func connect(options Options, proc *process, transport chromedp.Transport) *Browser {
	b := &Browser{
		options: options, process: proc, transport: transport,
		outgoing:   make(chan struct{}, 1),
		done:       make(chan struct{}),
		released:   make(chan struct{}),
		cdpConn:    cdpConn{pending: map[int64]pendingCommand{}},
		eventQueue: eventQueue{queued: make(chan struct{}, 1)},
		sessions:   map[string]*session{},
		frames:     map[string]*frame{},
		calls:      map[*call]struct{}{},
		invoked:    map[string]*call{},
		decisions:  map[*Decision]struct{}{},
	}
	acceptRepeatedKeys()
	go b.read()
	go b.write()
	go b.deliver()
	go b.watchForFreeze()
	return b
}

// prepare turns on what must be on before the first page loads.
func (b *Browser) prepare(ctx context.Context) error {
	b.mu.Lock()
	b.send(nil, "Browser.getVersion", nil, func(result value, _ error) { b.version = result.Get("product").Str })
	b.holdRequests()
	b.mu.Unlock()
	pages := []object{{"type": "page"}}
	_, err := b.sendAndWait(ctx, nil, "Target.setAutoAttach", object{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": pages})
	if err != nil || b.process == nil {
		return err
	}
	if b.options.Profile == "" {
		created, err := b.sendAndWait(ctx, nil, "Target.createBrowserContext", nil)
		if err != nil {
			return err
		}
		b.contextID = created.Get("browserContextId").Str
	}
	if _, err := b.openTab(ctx, true); err != nil {
		return err
	}
	if b.options.Bounds != nil {
		_ = b.Place(ctx, *b.options.Bounds) // a window manager may refuse
	}
	return nil
}

// Close fails the requests that are still held, which Chromium would otherwise
// send, then ends the browser and waits for it. A browser that was attached to
// keeps running, with all its tabs.
func (b *Browser) Close() error {
	b.closeOnce.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), closeWait)
		defer cancel()
		b.mu.Lock()
		b.closing = true
		undecided := len(b.decisions) > 0
		for d := range b.decisions {
			d.settle(false)
		}
		banners := b.process == nil && b.hideBanners()
		b.mu.Unlock()
		if undecided || banners {
			_, _ = b.sendAndWait(ctx, nil, "Browser.getVersion", nil) // Its answer shows that the commands above have arrived.
		}
		if b.process != nil {
			if b.options.Profile != "" {
				_, _ = b.sendAndWait(ctx, nil, "Browser.close", nil) // an orderly exit writes the sign-ins
				b.process.await(ctx)
			}
			b.closeErr = b.process.end()
		}
		_ = b.transport.Close()
		b.markDisconnected()
		close(b.released)
	})
	return b.closeErr
}

// onConnectionLost tidies up after a browser that can no longer be reached. The caller must not hold b.mu.
func (b *Browser) onConnectionLost() {
	b.markDisconnected()
	_ = b.Close() // Ignored: the owner's later Close returns the same error.
}

// markDisconnected ends everything that waits for the browser. The caller must not hold b.mu.
func (b *Browser) markDisconnected() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if isClosed(b.done) {
		return
	}
	b.closing = true
	for len(b.tabs) > 0 {
		b.removeTab(b.tabs[0], "the browser closed")
	}
	for d := range b.decisions {
		d.withdraw()
	}
	close(b.done)
	b.failPending(func(*session) bool { return true }, ErrClosed)
	b.notifyWaiters()
}

// Done is closed when the browser has closed, crashed or frozen, and its profile is free for the next.
func (b *Browser) Done() <-chan struct{} { return b.released }

// Version is the browser's product name and number, such as "Chrome/156.0.8078.159".
func (b *Browser) Version() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.version
}

// watchForFreeze closes a browser that has unanswered commands and does not answer even a request for its version. It
// counts ticks instead of elapsed time, so that a computer that has slept is not taken for frozen.
func (b *Browser) watchForFreeze() {
	const ticks = 6
	ticker := time.NewTicker(freezeWait / ticks)
	defer ticker.Stop()
	silent := 0 // Ticks since the unanswered request for the version. Guarded by b.mu.
	for {
		select {
		case <-b.done:
			return
		case <-ticker.C:
		}
		b.mu.Lock()
		if silent > 0 {
			silent++
		} else if b.version != "" && len(b.pending)+len(b.calls) > 0 {
			silent = 1
			b.send(nil, "Browser.getVersion", nil, func(value, error) { silent = 0 })
		}
		frozen := silent > ticks
		b.mu.Unlock()
		if frozen {
			b.onConnectionLost()
		}
	}
}

func (b *Browser) nextSerial() int {
	b.serial++
	return b.serial
}
