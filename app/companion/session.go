package companion

import (
	"errors"
	"strings"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/browser"
)

// A continued session shows this many of its events.
const earlierEvents = 2000

var errServing = errors.New("this window serves an MCP client and has only that session: open Chaperone itself for another")

// open gives the session, and first starts what is missing. A conversation whose browser was closed goes on in the next.
func (c *Companion) open() (*app.Session, error) {
	c.changing.Lock()
	defer c.changing.Unlock()
	if session := c.session.Load(); session != nil {
		return session, nil
	}
	state, events := c.feed.snapshot()
	if len(events) > 0 && !state.Private {
		if _, err := c.app.Store.Session(events[0].Session); err == nil {
			return c.begin(events[0].Session)
		}
	}
	c.feed.restart(nil)
	return c.begin("")
}

// begin starts a session, or continues the one with that id. It needs changing, as do the two that close.
func (c *Companion) begin(id string) (*app.Session, error) {
	if c.ctx.Err() != nil {
		return nil, errClosed
	}
	if err := c.startBrowser(); err != nil {
		return nil, err
	}
	state, _ := c.feed.snapshot()
	options := c.options.Session
	options.Browser, options.Asker, options.OnEvent, options.OnText = c.browser, &c.desk, c.feed.add, c.feed.addText
	options.Private, options.Continue = state.Private, id
	session, err := c.app.NewSession(options)
	if err == nil {
		c.session.Store(session)
	}
	return session, err
}

func (c *Companion) startBrowser() error {
	if c.browser != nil {
		return nil
	}
	options := c.options.Browser
	options.Bounds = c.window.Beside()
	b, err := c.app.StartBrowser(c.ctx, options)
	if err != nil {
		return err
	}
	c.browser = b
	c.feed.set(func(s *State) { s.BrowserError = "" })
	go c.outlive(b)
	return nil
}

// outlive ends the work and the session when the person closes the browser.
func (c *Companion) outlive(b *browser.Browser) {
	<-b.Done()
	c.changing.Lock()
	defer c.changing.Unlock()
	if c.browser != b {
		return
	}
	if c.options.Serve != nil {
		c.window.Quit()
		return
	}
	if r := c.rerun.Load(); r != nil && r.browser != nil { // the session is in another browser
		c.browser, _ = nil, b.Close()
		return
	}
	c.work.stop()
	if err := c.closeBrowser(); err != nil {
		c.feed.set(func(s *State) { s.BrowserError = err.Error() })
	}
}

// stopWithLastTab stops the work as the person closes the browser's window, which is well before the browser ends.
func (c *Companion) stopWithLastTab(b *browser.Browser) (cease func()) {
	return b.Listen(func(event browser.Event) {
		if _, closed := event.(browser.TabClosed); closed && len(b.Tabs()) == 0 {
			c.work.stop()
		}
	})
}

func (c *Companion) closeSession() (err error) {
	if session := c.session.Swap(nil); session != nil {
		err = session.Close()
	}
	return errors.Join(err, c.closeReplay())
}

func (c *Companion) closeBrowser() error {
	err := c.closeSession()
	if b := c.browser; b != nil {
		c.browser = nil
		err = errors.Join(err, b.Close())
	}
	return err
}

// current gives the open session if it has that id, or else nil.
func (c *Companion) current(id string) *app.Session {
	if session := c.session.Load(); session != nil && session.ID == id {
		return session
	}
	return nil
}

// shows reports whether the Task view has the session, open or not.
func (c *Companion) shows(id string) bool {
	_, events := c.feed.snapshot()
	return len(events) > 0 && events[0].Session == id
}

// replace closes the session, and shows earlier events of another in its place. The next use opens that one.
func (c *Companion) replace(private bool, earlier []journal.Event) error {
	state, _ := c.feed.snapshot()
	switch {
	case state.Serving:
		return errServing
	case state.Busy:
		return errBusy
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	var err error
	if session := c.session.Load(); session != nil && session.Browser == c.browser {
		err = c.leaveTellingPages(session)
	}
	err = errors.Join(err, c.closeSession())
	c.feed.restart(earlier)
	c.feed.set(func(s *State) { s.Private = private })
	return err
}

// leaveTellingPages sends a tab to its site's front page if its address or title could tell the next session, which
// records them, what a private one looked for or a value that only this one's vault knows.
func (c *Companion) leaveTellingPages(session *app.Session) (err error) {
	for _, tab := range c.browser.Tabs() {
		telling := session.Journal.Private() && tab.URL != tab.Origin+"/" || session.Vault.Holds(tab.URL+" "+tab.Title)
		if telling && strings.HasPrefix(tab.URL, "http") && c.browser.Navigate(c.ctx, tab.ID, tab.Origin) != nil {
			err = errors.Join(err, c.browser.CloseTab(c.ctx, tab.ID))
		}
	}
	return err
}

// NewSession starts afresh, with the tabs that are open.
func (c *Companion) NewSession(isPrivate bool) error {
	wasOpen := c.session.Load() != nil
	err := c.replace(isPrivate, nil)
	if err == nil && wasOpen {
		_, err = c.open()
	}
	return err
}

// Continue takes a stored session up again, on the page where it left off.
func (c *Companion) Continue(id string) error {
	if c.current(id) != nil {
		return nil
	}
	earlier, err := c.Events(id, earlierEvents)
	if err != nil {
		return err
	}
	if err := c.replace(false, earlier); err != nil {
		return err
	}
	if _, err := c.open(); err != nil {
		return errors.Join(err, c.replace(false, nil))
	}
	return c.reopen(lastAddress(earlier))
}

func lastAddress(events []journal.Event) string {
	for i := len(events) - 1; i >= 0; i-- {
		if page, ok := events[i].Body.(journal.PageOpened); ok {
			return page.URL
		}
	}
	return ""
}

// reopen passes over a blank tab, and an address that held a value which is no longer known.
func (c *Companion) reopen(address string) error {
	if !strings.HasPrefix(address, "http") || strings.Contains(address, "{{") {
		return nil
	}
	return c.OpenPage(address)
}

// OpenPage opens a site that the person chose, which tasks may then use.
func (c *Companion) OpenPage(address string) error {
	c.feed.set(func(s *State) { s.Opening, s.BrowserError = true, "" })
	defer c.feed.set(func(s *State) { s.Opening = false })
	session, err := c.open()
	if err != nil {
		return err
	}
	return session.Gate.Open(c.ctx, address)
}

// ShowPage brings the browser forward. One that is closed is opened where it was.
func (c *Companion) ShowPage() error {
	if session := c.session.Load(); session != nil {
		return session.Gate.Show(c.ctx)
	}
	_, events := c.feed.snapshot()
	address := lastAddress(events)
	if address == "" {
		address = c.options.URL
	}
	if _, err := c.open(); err != nil {
		return err
	}
	return c.reopen(address)
}

// Pages lists the session's tabs.
func (c *Companion) Pages() []gate.Page {
	if session := c.session.Load(); session != nil {
		return session.Gate.Pages()
	}
	return nil
}
