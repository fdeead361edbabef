// Package companion is what the window can ask for. Each exported method of Companion is one intent of the frontend,
// and typegen turns their signatures into TypeScript. It knows nothing of Wails, and decides nothing about a call.
package companion

import (
	"context"
	"errors"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/app"
)

var errClosed = errors.New("the window is closing")

// Options says what the window opens on.
type Options struct {
	// URL is a page to open the browser on.
	URL string
	// Serve, if set, drives the one session in place of the person's tasks. The window closes when it returns.
	Serve func(context.Context, *app.Session) error
	// Browser and Session describe what Serve gets. The window adds its place, and its way to ask and to watch.
	Browser app.BrowserOptions
	Session app.SessionOptions
	Shops   []Shop
	// LocalServers are the addresses at which Discover looks for a model.
	LocalServers []model.Preset
}

// State is what the window shows beside the session's events.
type State struct {
	Activity Activity `json:"activity"`
	// Busy is set while a task, a call by hand or a replay runs, and Opening while a page that the person chose loads.
	Busy    bool `json:"busy"`
	Opening bool `json:"opening"`
	Private bool `json:"private"`
	Serving bool `json:"serving"`
	// Budget is the running task's, or else the one that the next starts with.
	Budget *core.Money `json:"budget,omitempty"`
	// BrowserClosed is set from when the person closes the browser until it is needed again.
	BrowserClosed bool `json:"browserClosed,omitempty"`
	// BrowserError says why the browser did not start.
	BrowserError string `json:"browserError,omitempty"`
	// Notice is a sentence about the data folder.
	Notice string `json:"notice,omitempty"`
	Shops  []Shop `json:"shops"`
	// Model is nil until one is set up.
	Model         *ModelInUse `json:"model,omitempty"`
	Download      *Progress   `json:"download,omitempty"`
	DownloadError string      `json:"downloadError,omitempty"`
	Look          Look        `json:"look"`
	Replay        *Replay     `json:"replay,omitempty"`
}

// Shop is a practice shop. Its URL is an origin.
type Shop struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Companion holds the window's one browser and one session.
type Companion struct {
	app     *app.App
	window  Window
	options Options
	// ctx ends when the window closes.
	ctx context.Context
	// space owns the browser, the session and what is being done with them. feed only shows them.
	space *workspace
	feed  feed
	desk  prompt.Desk
	// download is the fetching of a model.
	download job
}

// Control is the native window's hold on a Companion. It stands apart because the frontend can call all of
// Companion's methods.
type Control struct {
	c      *Companion
	cancel context.CancelFunc
	served chan error
}

// New starts no browser: see Control.Start.
func New(a *app.App, w Window, o Options) (*Companion, *Control, error) {
	look := Look{Theme: SystemTheme, TextSize: 100}
	if err := a.Store.Setting(lookSetting, &look); err != nil {
		return nil, nil, err
	}
	if o.Serve == nil {
		// The browser is the person's to use, so the tabs that they open belong to the session.
		o.Browser.Lasting, o.Session = true, app.SessionOptions{Mode: journal.ModeTask, EveryTab: true}
	}
	c := &Companion{app: a, window: w, options: o}
	c.space = newWorkspace(c.showCurrent)
	c.space.update(func(s *current) { s.lastPage = o.URL })
	if err := c.showModel(); err != nil {
		return nil, nil, err
	}
	c.feed.set(func(s *State) {
		s.Look, s.Notice, s.Shops, s.Serving, s.Opening = look, a.Store.Notice, o.Shops, o.Serve != nil, o.URL != ""
	})
	control := &Control{c: c, served: make(chan error, 1)}
	c.ctx, control.cancel = context.WithCancel(context.Background())
	return c, control, nil
}

// showCurrent passes the workspace's state on to the window.
func (c *Companion) showCurrent(now current) {
	c.feed.set(func(s *State) {
		s.Activity, s.Busy, s.Private = now.activity, now.activity != Idle && now.activity != Changing, now.private
		s.Budget = now.budget.Limit
	})
}

// Start opens what the options name. It does not wait, so that the window is drawn first.
func (k *Control) Start() {
	c := k.c
	go func() {
		if c.options.URL != "" {
			if err := c.OpenPage(c.options.URL); err != nil {
				c.feed.set(func(s *State) { s.BrowserError = err.Error() })
			}
			c.window.Raise() // the browser has opened later, and would get the task that the person types
		}
		if c.options.Serve != nil {
			k.served <- c.serve()
			c.window.Quit()
		}
	}()
}

func (c *Companion) serve() error {
	session, err := c.ready("")
	if err != nil {
		return err
	}
	return c.options.Serve(c.ctx, session)
}

// MidPurchase reports whether a consequential call has started and not ended.
func (k *Control) MidPurchase() bool {
	_, events := k.c.feed.snapshot()
	return slices.ContainsFunc(standing(events), func(event journal.Event) bool {
		started, ok := event.Body.(journal.CallStarted)
		return ok && started.Class == core.Consequential
	})
}

// Close stops all work, ends the session and closes the browser. It gives Serve's error too.
func (k *Control) Close() error {
	var served error
	select {
	case served = <-k.served:
	default:
	}
	k.cancel()
	k.c.download.end()
	return errors.Join(served, k.c.space.interrupt(k.c.ctx, func(context.Context) error { return k.c.closeAll() }))
}

// Watch waits until there is something that the cursor has not seen, and gives it.
func (c *Companion) Watch(seen Cursor) (Update, error) { return c.feed.next(c.ctx, seen) }
