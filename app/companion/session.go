package companion

import (
	"context"
	"errors"
	"slices"

	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/browser"
)

// A continued session shows this many of its events.
const earlierEvents = 2000

var errServing = errors.New("this window serves an MCP client and has only that session: open Chaperone itself for another")

// ready gives the session with an open browser. If it has to start either, it opens the page.
func (c *Companion) ready(page string) (session *app.Session, err error) {
	if now := c.space.now(); now.activity != Changing && now.session != nil && isOpen(now.sessionBrowser()) {
		return now.session, nil
	}
	err = c.space.change(c.ctx, func(ctx context.Context) error {
		session, err = c.openSession(ctx, page)
		return err
	})
	return session, err
}

// run does work on the session as the window's one activity, which Stop cancels. It returns when the work has, and
// work that was stopped has no error.
func (c *Companion) run(activity Activity, work func(context.Context, *app.Session) error) error {
	return c.space.change(c.ctx, func(ctx context.Context) error {
		session, err := c.openSession(ctx, c.space.now().lastPage)
		if err == nil {
			err = c.leaveDeletedPages(ctx)
		}
		// After a Stop during the opening the work still begins, so that the journal has it as stopped.
		if session != nil && (err == nil || ctx.Err() != nil) {
			c.space.become(activity)
			err = work(ctx, session)
		}
		if ctx.Err() != nil && errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
}

// openSession is ready for a caller whose activity is Changing.
func (c *Companion) openSession(ctx context.Context, page string) (*app.Session, error) {
	now := c.space.now()
	if now.session != nil && isOpen(now.sessionBrowser()) {
		return now.session, nil
	}
	if now.rerun != nil {
		return nil, errNoReplay
	}
	b, err := c.ownBrowser()
	if err != nil {
		return nil, err
	}
	session := now.session
	if session == nil {
		session, err = c.startSession(c.ownSession(b))
	} else {
		session.UseBrowser(b)
	}
	if err == nil && b != now.browser && page != "" {
		err = session.Gate.Open(ctx, page)
	}
	return session, err
}

// ownSession describes a session of the kind that the window was opened for.
func (c *Companion) ownSession(b *browser.Browser) app.SessionOptions {
	options := c.options.Session
	now := c.space.now()
	options.Browser, options.Private, options.TabOrder = b, now.private, now.tabOrder
	return options
}

// startSession makes a new session the window's. The activity must be Changing, and no session may be open.
func (c *Companion) startSession(options app.SessionOptions) (*app.Session, error) {
	options.Asker, options.OnEvent, options.OnText = &c.desk, c.onEvent, c.feed.addText
	session, err := c.app.NewSession(options)
	if err == nil {
		c.space.update(func(s *current) { s.session = session })
	}
	return session, err
}

// onEvent gets the session's events in order.
func (c *Companion) onEvent(event journal.Event) {
	c.noteEvent(event)
	c.feed.add(event)
}

// noteEvent keeps what the next message, task or browser needs to know of an event.
func (c *Companion) noteEvent(event journal.Event) {
	c.space.update(func(s *current) {
		s.budget, s.prompts = s.budget.After(event), promptsAfter(s.prompts, event)
		if page, ok := event.Body.(journal.PageOpened); ok {
			if address, isWeb := placeToReturnTo(page.URL); isWeb {
				s.lastPage = address
			}
		}
	})
}

// closeSession closes the session, and a replay's browser with it. The activity must be Changing.
func (c *Companion) closeSession() (err error) {
	was := c.space.now()
	c.space.update(func(s *current) { s.session, s.rerun = nil, nil })
	if was.session != nil {
		err = was.session.Close()
	}
	if was.rerun != nil && was.rerun.browser != nil {
		err = errors.Join(err, was.rerun.browser.Close())
	}
	return err
}

// clearSession closes the session and empties the Task view for the next. The activity must be Changing.
func (c *Companion) clearSession(private bool) (err error) {
	if c.options.Serve != nil {
		return errServing
	}
	now := c.space.now()
	var left []leftover
	if now.session != nil && now.sessionBrowser() == now.browser && !now.private {
		// Only this session's vault knows its private values, so the next could not scrub them from a tab's address.
		err = now.session.Gate.LeavePages(c.ctx, func(tab browser.Tab) bool { return now.session.Vault.Holds(tab.URL + " " + tab.Title) })
		now.tabOrder = now.session.Gate.TabOrder()
		left = leftoversOf(now.session.ID, now.browser)
	}
	err = errors.Join(err, c.closeSession())
	if len(left) > 0 && c.isStored(now.session.ID) {
		now.leftovers = slices.Concat(now.leftovers, left)
	}
	c.space.update(func(s *current) {
		*s = current{activity: s.activity, private: private, lastPage: c.options.URL, tabOrder: now.tabOrder, leftovers: now.leftovers, budget: s.budget.ForNewSession()}
		if private {
			s.setAside = now.usualBrowser()
		} else {
			s.browser = now.usualBrowser()
		}
	})
	if now.private && now.browser != nil {
		err = errors.Join(err, now.browser.Close())
	}
	c.feed.restart(nil)
	c.feed.set(func(s *State) { s.Replay = nil })
	return err
}

// liveSession gives the open session if it has that id, or else nil.
func (c *Companion) liveSession(id string) *app.Session {
	if session := c.space.now().session; session != nil && session.ID == id {
		return session
	}
	return nil
}

// NewSession starts afresh, with the tabs that are open. A private session starts on the same page, in a browser of its own.
func (c *Companion) NewSession(isPrivate bool) error {
	return c.space.change(c.ctx, func(ctx context.Context) error {
		before := c.space.now()
		if err := c.clearSession(isPrivate); err != nil || !isOpen(before.usualBrowser()) {
			return err
		}
		page := ""
		if isPrivate && !before.private {
			page = before.lastPage
		}
		_, err := c.openSession(ctx, page)
		return err
	})
}

// Continue takes a stored session up again, on the page where it left off.
func (c *Companion) Continue(id string) error {
	if c.liveSession(id) != nil {
		return nil
	}
	earlier, err := c.Events(id, earlierEvents)
	if err != nil {
		return err
	}
	var page string
	err = c.space.change(c.ctx, func(context.Context) error {
		if err := c.clearSession(false); err != nil {
			return err
		}
		b, err := c.ownBrowser()
		if err != nil {
			return err
		}
		c.feed.restart(earlier)
		for _, event := range earlier {
			c.noteEvent(event)
		}
		page = c.space.now().lastPage
		options := c.ownSession(b)
		options.Continue = id
		if _, err := c.startSession(options); err != nil {
			return errors.Join(err, c.clearSession(false))
		}
		return nil
	})
	if err != nil || page == "" {
		return err
	}
	return c.OpenPage(page)
}
