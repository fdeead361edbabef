package companion

import (
	"errors"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/agent/vault"
	"chaperone/app"
	"chaperone/browser"
)

// isOpen reports whether a browser can be used. One whose last tab has gone is about to end.
func isOpen(b *browser.Browser) bool {
	if b == nil {
		return false
	}
	select {
	case <-b.Done():
		return false
	default:
		return len(b.Tabs()) > 0
	}
}

// ownBrowser gives the window's browser, and starts it if none is open. The activity must be Changing.
func (c *Companion) ownBrowser() (*browser.Browser, error) {
	b := c.space.now().browser
	if isOpen(b) {
		return b, nil
	}
	if b != nil {
		_ = b.Close() // This waits until its profile is free. If it is not, the start below says so.
	}
	b, err := c.startBrowser(c.browserOptions())
	if err != nil {
		return nil, err
	}
	c.space.update(func(s *current) { s.browser = b })
	c.feed.set(func(s *State) { s.BrowserError, s.BrowserClosed = "", false })
	return b, nil
}

// startBrowser starts a browser beside the window, and watches for the person to close it.
func (c *Companion) startBrowser(options app.BrowserOptions) (*browser.Browser, error) {
	if c.ctx.Err() != nil {
		return nil, errClosed
	}
	options.Bounds = c.window.Beside()
	b, err := c.app.StartBrowser(c.ctx, options)
	if err != nil {
		return nil, err
	}
	// The last tab goes well before the process does, and no further step may be taken in between.
	b.Listen(func(event browser.Event) {
		if _, closed := event.(browser.TabClosed); closed && len(b.Tabs()) == 0 {
			c.stopWorkIn(b)
		}
	})
	go func() {
		<-b.Done()
		c.onBrowserEnded(b)
	}()
	return b, nil
}

func (c *Companion) stopWorkIn(b *browser.Browser) {
	if now := c.space.now(); now.activity != Changing && now.sessionBrowser() == b {
		c.feed.set(func(s *State) { s.BrowserClosed = b == now.browser })
		c.space.stop(agent.ErrBrowserClosed)
	}
}

// onBrowserEnded leaves an ordinary session open: its next use starts another browser.
func (c *Companion) onBrowserEnded(b *browser.Browser) {
	c.stopWorkIn(b)
	switch now := c.space.now(); {
	case now.sessionBrowser() != b:
	case c.options.Serve != nil:
		c.window.Quit()
	case now.rerun != nil:
		_ = c.EndReplay() // Its events are stored or lost by now.
	}
	_ = b.Close() // Nothing is left to close but the remains of the process.
}

// sessionBrowser gives the browser that the session works in: a replay may have one of its own.
func (s current) sessionBrowser() *browser.Browser {
	if s.rerun != nil && s.rerun.browser != nil {
		return s.rerun.browser
	}
	return s.browser
}

// closeAll closes the session and the browser. The activity must be Changing.
func (c *Companion) closeAll() error {
	err := c.closeSession()
	now := c.space.now()
	c.space.update(func(s *current) { s.browser, s.setAside = nil, nil })
	for _, b := range []*browser.Browser{now.browser, now.setAside} {
		if b != nil {
			err = errors.Join(err, b.Close())
		}
	}
	return err
}

// OpenPage opens a site that the person chose, which tasks may then use.
func (c *Companion) OpenPage(address string) error {
	c.feed.set(func(s *State) { s.Opening, s.BrowserError = true, "" })
	defer c.feed.set(func(s *State) { s.Opening = false })
	session, err := c.ready("")
	if err != nil {
		return err
	}
	return session.Gate.Open(c.ctx, address)
}

// ShowPage brings the browser forward. One that is closed is opened where it was.
func (c *Companion) ShowPage() error {
	session, err := c.ready(c.space.now().lastPage)
	if err != nil {
		return err
	}
	return session.Gate.Show(c.ctx)
}

// Pages lists the session's tabs.
func (c *Companion) Pages() []gate.Page {
	if session := c.space.now().session; session != nil {
		return session.Gate.Pages()
	}
	return nil
}

// placeToReturnTo gives the address at which a session is taken up again after it showed a page. That is the site's front
// page if opening the page's own address may act again, or if it has a handle in place of a private value.
func placeToReturnTo(page string) (address string, isWeb bool) {
	u, err := site.Parse(page)
	if err != nil {
		return "", false
	}
	if len(vault.Handles(page)) > 0 || classify.Address(u, "").Class != core.Read {
		return site.Origin(u), true
	}
	return page, true
}
