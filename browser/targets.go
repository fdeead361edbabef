package browser

import (
	"errors"
	"slices"
	"strings"
	"time"
)

// session is the protocol's channel to one tab, or to one frame that runs in another process.
type session struct {
	id       string
	tab      *tab
	parent   *session
	root     *frame
	ready    bool // It is set up. A navigation that begins earlier may miss the registration script
	detached bool
	contexts map[int64]*frame // the execution contexts that are alive: the pages' own and our worlds
}

// onAttached sets a new target up. Nothing here may wait for an answer: a pop-up
// that is paused gives none until it is resumed.
func (b *Browser) onAttached(parent *session, event value) {
	info := event.Get("targetInfo")
	s := &session{id: event.Get("sessionId").Str, parent: parent, contexts: map[int64]*frame{}}
	id, kind := info.Get("targetId").Str, info.Get("type").Str
	switch {
	case kind == "page" && parent == nil && !info.Get("subtype").Exists() && !strings.HasPrefix(info.Get("url").Str, "devtools:"):
		s.tab = &tab{id: TabID(id), session: s, opener: TabID(info.Get("openerId").Str), title: info.Get("title").Str}
		s.root = b.frame(s, id, "")
		s.tab.top = s.root
		s.tab.top.document.url = info.Get("url").Str
		if s.tab.opener != "" && event.Get("waitingForDebugger").Bool() {
			s.tab.top.requested = time.Now() // a pop-up is on its way to an address
			b.formGotTab(s.tab)
		}
		b.tabs = append(b.tabs, s.tab)
		s.tab.lastEmitted = s.tab.snapshot()
		b.emit(TabOpened{s.tab.lastEmitted})
	case kind == "iframe" && parent != nil:
		s.tab = parent.tab
		s.root = b.frame(s, id, info.Get("parentFrameId").Str)
	default:
		b.send(s, "Runtime.runIfWaitingForDebugger", nil, func(value, error) {
			b.send(parent, "Target.detachFromTarget", object{"sessionId": s.id}, nil)
		})
		return
	}
	b.sessions[s.id] = s
	b.send(s, "Inspector.enable", nil, nil)
	b.send(s, "Page.enable", nil, nil)
	b.adoptFrames(s)
	b.send(s, "Runtime.enable", nil, nil) // without it, new documents get no binding
	b.send(s, "Runtime.addBinding", object{"name": pageBinding}, nil)
	b.send(s, "Runtime.addBinding", object{"name": worldBinding, "executionContextName": worldName}, nil)
	b.send(s, "Page.addScriptToEvaluateOnNewDocument", object{"source": registerScript, "runImmediately": true}, nil)
	b.adoptTools(s)
	b.send(s, "Target.setAutoAttach", object{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true}, nil)
	b.send(s, "Runtime.runIfWaitingForDebugger", nil, func(value, error) { s.ready = true })
}

func (b *Browser) onDetached(s *session) {
	if s == nil {
		return
	}
	t := s.tab
	if s != t.session {
		b.dropDocuments(s, "the tool's frame went away")
		b.dropSession(s)
		return
	}
	b.removeTab(t, "the tab was closed")
	// While it is driven, Chromium keeps running after its last window has closed. The person meant to close it.
	if len(b.tabs) == 0 && !t.closedByUs && b.process != nil && !b.options.Headless {
		go b.Close() // Ignored: the owner's later Close returns the same error.
	}
}

func (b *Browser) dropSession(s *session) {
	s.detached = true
	delete(b.sessions, s.id)
	for _, child := range b.sessions {
		if child.parent == s {
			b.dropSession(child)
		}
	}
	err := errNoTab
	if b.closing {
		err = ErrClosed
	}
	b.failPending(func(other *session) bool { return other == s }, err)
}

func (b *Browser) removeTab(t *tab, why string) {
	b.tabs = slices.DeleteFunc(b.tabs, func(other *tab) bool { return other == t })
	b.removeFrame(t.top, why)
	b.interrupt(func(c *call) bool { return c.document.frame.tab == t }, why)
	for d := range b.decisions {
		if d.tab == t {
			d.settle(false)
		}
	}
	b.dropSession(t.session)
	b.emit(TabClosed{t.id})
}

var errCrashed = errors.New("the page crashed")

// onCrashed leaves the session open: the tab works again after a navigation.
func (b *Browser) onCrashed(s *session) {
	b.dropDocuments(s, errCrashed.Error())
	b.interrupt(func(c *call) bool { return c.document.session == s }, errCrashed.Error())
	b.failPending(func(other *session) bool { return other == s }, errCrashed)
	if s == s.tab.session {
		s.tab.top.document.crashed = true
		s.tab.dialog.withdraw()
		b.emitNavigated(s.tab)
	}
}

func (b *Browser) emitNavigated(t *tab) {
	if now := t.snapshot(); now != t.lastEmitted {
		t.lastEmitted = now
		b.emit(Navigated{now})
	}
}
