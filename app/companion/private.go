package companion

import (
	"context"
	"errors"
	"slices"

	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/app"
	"chaperone/browser"
	"chaperone/storage"
)

// A private session has a browser of its own, whose off-the-record context writes nothing and which ends with the
// session. The window's usual browser is set aside meanwhile, with its tabs.

// browserOptions describes the browser that the next session works in.
func (c *Companion) browserOptions() app.BrowserOptions {
	if c.space.now().private {
		return app.BrowserOptions{Headless: c.options.Browser.Headless}
	}
	return c.options.Browser
}

// usualBrowser gives the browser of the sessions that are not private. It may be nil or closed.
func (s current) usualBrowser() *browser.Browser {
	if s.private {
		return s.setAside
	}
	return s.browser
}

// UseSignIns copies the usual browser's sign-ins into the private session's, and loads its pages again.
func (c *Companion) UseSignIns() error {
	return c.space.change(c.ctx, func(ctx context.Context) error {
		if !c.space.now().private {
			return errors.New("this session is not private, and has your sign-ins already")
		}
		session, err := c.openSession(ctx, "")
		if err != nil {
			return err
		}
		private, usual := c.space.now().browser, c.space.now().setAside
		if isOpen(usual) {
			err = usual.CopyCookies(ctx, private)
		} else {
			err = c.app.CopySignIns(ctx, c.options.Browser, private)
		}
		if err != nil {
			return err
		}
		for _, tab := range private.Tabs() {
			if address, isWeb := placeToReturnTo(tab.URL); isWeb {
				err = errors.Join(err, private.Navigate(ctx, tab.ID, address))
			}
		}
		return errors.Join(err, session.Gate.Refresh(ctx))
	})
}

// leavePages sends each revealing tab to its site's front page, since the next session records what the tabs show.
func (c *Companion) leavePages(b *browser.Browser, isRevealing func(browser.Tab) bool) (err error) {
	if !isOpen(b) {
		return nil
	}
	for _, tab := range b.Tabs() {
		if site.IsWeb(tab.URL) && isRevealing(tab) && b.Navigate(c.ctx, tab.ID, tab.Origin) != nil {
			err = errors.Join(err, b.CloseTab(c.ctx, tab.ID))
		}
	}
	return err
}

// Delete erases a session, and takes the tabs off the pages that it showed. If it is the one in the Task view, a new
// one takes its place.
func (c *Companion) Delete(id string) error {
	now := c.space.now()
	isLive := c.liveSession(id) != nil
	// A session in which the person has only browsed is not stored yet, but has noted the page that it began on.
	if isLive || now.activity == Idle && c.options.Serve == nil && now.rerun == nil && !c.isStored(now.session) {
		if err := c.space.change(c.ctx, func(ctx context.Context) error { return c.leaveSession(ctx, id) }); err != nil {
			return err
		}
	}
	return c.app.Store.Delete(id)
}

func (c *Companion) isStored(session *app.Session) bool {
	if session == nil || session.Journal.Private() {
		return false
	}
	_ = session.Journal.Flush() // A session that cannot be written counts as not stored.
	_, err := c.app.Store.Session(session.ID)
	return !errors.Is(err, storage.ErrNotFound)
}

// leaveSession starts afresh on pages that say nothing of a stored session. The activity must be Changing.
func (c *Companion) leaveSession(ctx context.Context, id string) error {
	now, isLive := c.space.now(), c.liveSession(id) != nil
	shown := map[string]bool{}
	for event := range journal.Events(c.app.Store, id) { // A damaged event must not keep its session from being deleted.
		if page, ok := event.Body.(journal.PageOpened); ok {
			shown[page.URL] = true
		}
	}
	wasShown := func(tab browser.Tab) bool { return shown[tab.URL] || isLive && now.sessionBrowser() == now.browser }
	if now.private && !isLive {
		return c.leavePages(now.setAside, wasShown)
	}
	hasTab := isOpen(now.browser) && slices.ContainsFunc(now.browser.Tabs(), wasShown)
	if !isLive && !hasTab && !shown[now.lastPage] {
		return nil
	}
	err := errors.Join(c.clearSession(false), c.leavePages(c.space.now().browser, wasShown))
	if err == nil && isOpen(c.space.now().browser) {
		_, err = c.openSession(ctx, "")
	}
	return err
}
