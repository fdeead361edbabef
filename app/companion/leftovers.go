package companion

import (
	"context"
	"errors"
	"slices"

	"chaperone/browser"
	"chaperone/storage"
)

// A leftover is a page that a stored session has left open. If that session is deleted, in the window, from a terminal
// or by the retention, the page must go before another session can read or record it.
type leftover struct {
	session string
	tab     browser.TabID
	url     string
}

func (l leftover) isShownBy(tab browser.Tab) bool { return tab.ID == l.tab && tab.URL == l.url }

func leftoversOf(session string, b *browser.Browser) (left []leftover) {
	for _, tab := range b.Tabs() {
		left = append(left, leftover{session, tab.ID, tab.URL})
	}
	return left
}

func (c *Companion) isStored(session string) bool {
	_, err := c.app.Store.Session(session)
	return !errors.Is(err, storage.ErrNotFound)
}

// leaveDeletedPages takes the tabs off the pages that deleted sessions have left. The activity must be Changing.
func (c *Companion) leaveDeletedPages(ctx context.Context) error {
	now := c.space.now()
	if now.session == nil || now.private || now.sessionBrowser() != now.browser || !isOpen(now.browser) {
		return nil // The usual browser is not in use. This runs again before it is.
	}
	var kept, deleted []leftover
	for _, l := range now.leftovers {
		switch {
		case !slices.ContainsFunc(now.browser.Tabs(), l.isShownBy):
		case c.isStored(l.session):
			kept = append(kept, l)
		default:
			deleted = append(deleted, l)
		}
	}
	if len(deleted) > 0 {
		err := now.session.Gate.LeavePages(ctx, func(tab browser.Tab) bool {
			return slices.ContainsFunc(deleted, func(l leftover) bool { return l.isShownBy(tab) })
		})
		if err = errors.Join(err, now.session.Gate.Refresh(ctx)); err != nil {
			return err
		}
	}
	c.space.update(func(s *current) { s.leftovers = kept })
	return nil
}

// Delete erases a session, and takes the tabs off the pages that it left open. If it is the one in the Task view, a new
// one takes its place.
func (c *Companion) Delete(id string) error {
	if c.liveSession(id) != nil {
		if err := c.NewSession(false); err != nil {
			return err
		}
	}
	if err := c.app.Store.Delete(id); err != nil {
		return err
	}
	if err := c.space.change(c.ctx, c.leaveDeletedPages); !errors.Is(err, errBusy) {
		return err
	}
	return nil // The tabs move before the next task.
}
