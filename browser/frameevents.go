package browser

import (
	"strings"
	"time"
)

// This file applies Chromium's events about navigations to the tree of frames.

const navigatedAway = "the page navigated before the tool answered"

func (b *Browser) frameNavigated(s *session, event value) {
	info := event.Get("frame")
	f := b.frame(s, info.Get("id").Str, info.Get("parentId").Str)
	f.requested, f.navigating, f.loading = time.Time{}, time.Time{}, time.Now()
	if event.Get("type").Str == "BackForwardCacheRestore" {
		// Chromium has announced this document's context and tools already, and never announces those of its frames.
		f.loading = time.Time{}
		b.adoptFrames(s)
		b.adoptTools(s)
	} else {
		old := f.document
		d := b.replaceDocument(f, s, navigatedAway)
		if old.session == s && s.contexts[old.context] == f {
			// A frame's first blank document hands its context on to one of the same origin.
			d.context, d.origin = old.context, old.origin
		}
	}
	f.document.describe(info)
	b.formNavigationCommitted(f)
	if f == f.tab.top {
		f.tab.title = ""
		b.saveSignInsSoon()
		b.drawBannerSoon(f.tab)
		if f.document.context != 0 {
			b.emitNavigated(f.tab) // Otherwise contextCreated does, once the origin is known.
		}
	}
}

// contextCreated gives a document its origin. The one that Page reports is
// wrong for blank and sandboxed frames.
func (b *Browser) contextCreated(s *session, context value) {
	if !context.Get("auxData.isDefault").Bool() {
		return
	}
	if root := s.root.document; root.hasOwnContext && root.session == s && s.contexts[root.context] == nil {
		b.replaceDocument(s.root, s, navigatedAway) // A page from the back/forward cache may announce its frames first.
	}
	f := b.frame(s, context.Get("auxData.frameId").Str, "")
	d := f.document
	if d.hasOwnContext {
		d = b.replaceDocument(f, s, navigatedAway)
	}
	d.session, d.context, d.hasOwnContext, d.origin = s, context.Get("id").Int(), true, opaqueOrigin
	if origin := context.Get("origin").Str; strings.HasPrefix(origin, "http") {
		d.origin = origin
	}
	s.contexts[d.context] = f
	b.emitNavigated(f.tab)
}

func (b *Browser) frameDetached(s *session, event value) {
	const why = "the tool's frame went away"
	switch f := b.frames[event.Get("frameId").Str]; {
	case f == nil || f == f.tab.top:
	case event.Get("reason").Str != "swap":
		b.removeFrame(f, why)
	case f.document.session == s: // It moves to another process, whose session has sent no event yet.
		b.replaceDocument(f, s, why)
	}
}

// frameProgressed follows a navigation from the page's request to the end of the load.
func (b *Browser) frameProgressed(method string, event value) {
	f := b.frames[event.Get("frameId").Str]
	if f == nil {
		return
	}
	now := time.Now()
	switch method {
	case "Page.frameRequestedNavigation":
		if event.Get("disposition").Str == "currentTab" {
			f.requested = now
			b.formNavigationRequested(f, strings.HasPrefix(event.Get("reason").Str, "formSubmission"))
		}
	case "Page.frameStartedNavigating":
		f.requested, f.navigating = time.Time{}, now
		b.noteLoadingFrame(f)
	case "Page.frameStartedLoading":
		f.loading = now
	case "Page.navigatedWithinDocument":
		if event.Get("navigationType").Str != "historyApi" { // pushState leaves a navigation under way
			f.requested, f.navigating = time.Time{}, time.Time{}
		}
		f.document.url = event.Get("url").Str
		b.emitNavigated(f.tab)
	case "Page.frameStoppedLoading":
		f.navigating, f.loading = time.Time{}, time.Time{}
		if f.document.loaded.IsZero() {
			f.document.loaded = now
		}
		if f.requested.IsZero() {
			b.formLoadStopped(f)
		}
	}
}
