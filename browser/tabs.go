package browser

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// TabID names a tab for as long as it is open.
type TabID string

// Tab is a tab at one moment.
type Tab struct {
	ID                 TabID
	URL, Title, Origin string
	Document           string // changes with each new document
	Opener             TabID
	Status             int // the HTTP status with which the document came, if that is an error
}

type tab struct {
	id               TabID
	session          *session
	top              *frame
	opener           TabID
	title            string
	lastEmitted      Tab  // the state in the last event for the listeners
	unclaimed        bool // opened by Start and not handed out yet
	servesEmptyPages bool // every address gives an empty page
	closedByUs       bool
	awake            bool // runs as if it were in front
	pendingToolLists int  // unanswered requests for the tools that existed before we attached
	dialog           *Decision
	framesMade       int // since the top document came

	tools                []*Tool // nil when it has to be listed anew
	toolCount, toolBytes int
	hadTools             bool      // at some time since the top document came
	reacting             time.Time // since when awaitReaction has waited for the page

	bannerWanted, bannerShown string
	bannerDue                 bool
}

const aboutBlank = "about:blank"

func (t *tab) snapshot() Tab {
	d := t.top.document
	return Tab{ID: t.id, URL: d.url, Title: t.title, Origin: d.origin, Document: d.id, Opener: t.opener, Status: d.status}
}

func (b *Browser) tab(id TabID) *tab {
	for _, t := range b.tabs {
		if t.id == id {
			return t
		}
	}
	return nil
}

// withTab takes the lock and runs use, if the tab is open.
func (b *Browser) withTab(id TabID, use func(*tab)) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tab(id)
	switch {
	case isClosed(b.done):
		return ErrClosed
	case t == nil:
		return errNoTab
	}
	use(t)
	return nil
}

// topDocument takes the lock and gives the document that a tab shows.
func (b *Browser) topDocument(id TabID) (d *document, err error) {
	err = b.withTab(id, func(t *tab) { d = t.top.document })
	return d, err
}

func (b *Browser) sendToTabAndWait(ctx context.Context, id TabID, method string, params object) (value, error) {
	var s *session
	if err := b.withTab(id, func(t *tab) { s = t.session }); err != nil {
		return value{}, err
	}
	return b.sendAndWait(ctx, s, method, params)
}

// Tabs lists the open tabs, oldest first.
func (b *Browser) Tabs() []Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	tabs := make([]Tab, len(b.tabs))
	for i, t := range b.tabs {
		tabs[i] = t.snapshot()
	}
	return tabs
}

// Tab gives one tab, and whether it is open.
func (b *Browser) Tab(id TabID) (found Tab, open bool) {
	err := b.withTab(id, func(t *tab) { found = t.snapshot() })
	return found, err == nil
}

// NewTab gives a blank tab: the one that Start opened if it is unused, or else a new one.
func (b *Browser) NewTab(ctx context.Context) (TabID, error) {
	b.mu.Lock()
	for _, t := range b.tabs {
		if url := t.top.document.url; t.unclaimed && (url == aboutBlank || url == "") {
			t.unclaimed = false
			b.mu.Unlock()
			return t.id, nil
		}
	}
	b.mu.Unlock()
	return b.openTab(ctx, false)
}

// openTab opens a blank tab. One that began at a real address would miss the registration script.
func (b *Browser) openTab(ctx context.Context, unclaimed bool) (TabID, error) {
	created, err := b.sendAndWait(ctx, nil, "Target.createTarget", b.inContext(object{"url": aboutBlank}))
	if err != nil {
		return "", fmt.Errorf("cannot open a tab: %w", err)
	}
	id := TabID(created.Get("targetId").Str)
	return id, b.withTab(id, func(t *tab) { t.unclaimed = unclaimed }) // Chromium attaches before it answers
}

// inContext points a command at the throwaway's off-the-record context.
func (b *Browser) inContext(params object) object {
	if b.contextID != "" {
		params["browserContextId"] = b.contextID
	}
	return params
}

// CloseTab closes a tab and waits until it is gone. In a browser that was attached to, it does nothing.
func (b *Browser) CloseTab(ctx context.Context, id TabID) error {
	if b.process == nil {
		return nil
	}
	return b.closeTab(ctx, id)
}

// closeTab repeats its command until the tab is gone, because Chromium drops one that arrives while a navigation
// commits.
func (b *Browser) closeTab(ctx context.Context, id TabID) error {
	for range answerWait / closeRetryInterval {
		err := b.withTab(id, func(t *tab) {
			t.closedByUs = true
			b.send(nil, "Target.closeTarget", object{"targetId": id}, nil)
		})
		if err == nil {
			err = b.waitUntilTrue(ctx, closeRetryInterval, func() bool { return b.tab(id) == nil })
		}
		if _, open := b.Tab(id); err != nil || !open {
			return err
		}
	}
	return errNoAnswer
}

// Show brings a tab to the front of its window, and gives its page the keyboard.
func (b *Browser) Show(ctx context.Context, id TabID) error {
	if err := b.withTab(id, b.focusPage); err != nil {
		return err
	}
	_, err := b.sendAndWait(ctx, nil, "Target.activateTarget", object{"targetId": id})
	return err
}

// focusPage moves the keyboard focus to the page from the address bar, where a blank tab puts it. It does not wait for
// the answer, which a busy page would delay.
func (b *Browser) focusPage(t *tab) { b.send(t.session, "Page.bringToFront", nil, nil) }

// Place moves and sizes the window of the oldest tab.
func (b *Browser) Place(ctx context.Context, to Bounds) error {
	tabs := b.Tabs()
	if len(tabs) == 0 {
		return errors.New("the browser has no window to place")
	}
	window, err := b.sendAndWait(ctx, nil, "Browser.getWindowForTarget", object{"targetId": tabs[0].ID})
	if err != nil {
		return err
	}
	// A window that is maximised or minimised takes no bounds.
	for _, bounds := range []object{{"windowState": "normal"}, {"left": to.X, "top": to.Y, "width": to.Width, "height": to.Height}} {
		if _, err := b.sendAndWait(ctx, nil, "Browser.setWindowBounds", object{"windowId": window.Get("windowId").Int(), "bounds": bounds}); err != nil {
			return err
		}
	}
	return nil
}

// keepAwake makes a tab run timers and draw frames even when it is behind another.
func (b *Browser) keepAwake(t *tab) {
	if !t.awake {
		t.awake = true
		b.send(t.session, "Emulation.setFocusEmulationEnabled", object{"enabled": true}, nil)
	}
}
