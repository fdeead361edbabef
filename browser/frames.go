package browser

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// opaque is the origin of a sandboxed frame, a blank tab or a file.
const opaque = "null"

// frame is a place for documents. It keeps its id across origins and processes.
type frame struct {
	id       string
	tab      *tab
	parent   *frame
	children []*frame
	document *document // never nil
	number   int       // counts the frames that the top document has had, from 1

	// Each is when a state began, and zero outside of it.
	requested  time.Time // the page has asked for a navigation
	navigating time.Time // a navigation is under way
	loading    time.Time
}

// document is what a frame shows until it navigates. Chromium announces no
// removal of tools when a document goes, so they are kept here and go with it.
type document struct {
	id       string
	frame    *frame
	session  *session
	loader   string
	url      string
	origin   string
	context  int64 // the page's execution context
	hasRun   bool  // that context was made for this document
	gone     bool
	crashed  bool
	failed   bool // the browser's own error page
	insecure bool
	noWebMCP bool
	status   int    // the HTTP status of a top document, if that is an error
	refused  string // the name of the error with which the browser refused a registration

	loaded      time.Time
	registering time.Time // since when the page has been registering tools
	world       world

	registrations map[string]*registration
	reports       map[string]*report // of registrations that Chromium has yet to announce
	reportBytes   int
	lastRemoved   *registration
	incomplete    int      // registrations that are not published yet
	leaving       int      // registrations that are removed and may yet come back
	forms         []string // the tool forms that were there when it was parsed, and that Chromium has yet to announce
	parsed        time.Time
	leftOut       int
	listsReturned int    // results on their way that look like the JSON-LD of a page
	exact         string // the last result that Chromium would round, as the tool gave it
}

// frame finds a frame, or adds it below its parent.
func (b *Browser) frame(s *session, id, parentID string) *frame {
	f := b.frames[id]
	if f == nil {
		f = &frame{id: id, tab: s.tab, parent: cmp.Or(b.frames[parentID], s.tab.top)}
		f.document = b.newDocument(f, s)
		if f.parent != nil {
			f.parent.children = append(f.parent.children, f)
			s.tab.framesMade++
			f.number = s.tab.framesMade
		}
		b.frames[id] = f
	}
	return f
}

// all yields f and the frames below it, parents first.
func (f *frame) all(yield func(*frame) bool) { f.walk(yield) }

func (f *frame) walk(yield func(*frame) bool) bool {
	return yield(f) && !slices.ContainsFunc(f.children, func(child *frame) bool { return !child.walk(yield) })
}

func (b *Browser) newDocument(f *frame, s *session) *document {
	return &document{id: "d" + strconv.Itoa(b.nextSerial()), frame: f, session: s, origin: opaque}
}

// replaceDocument ends what belonged to f's document. The new one has its address until it is told another.
func (b *Browser) replaceDocument(f *frame, s *session, why string) *document {
	old := f.document
	old.gone = true
	for len(f.children) > 0 {
		b.removeFrame(f.children[0], why)
	}
	for _, r := range old.registrations {
		b.unregister(r)
	}
	b.interrupt(func(c *call) bool { return c.document == old && c.landing == nil }, why)
	f.document = b.newDocument(f, s)
	f.document.url, f.document.loader = old.url, old.loader
	if f == f.tab.top {
		f.tab.hadTools, f.tab.bannerShown, f.tab.framesMade = false, "", 0
	}
	return f.document
}

func (b *Browser) removeFrame(f *frame, why string) {
	b.replaceDocument(f, f.document.session, why)
	b.interrupt(func(c *call) bool { return c.landing == f }, why)
	if f.parent != nil {
		f.parent.children = slices.DeleteFunc(f.parent.children, func(other *frame) bool { return other == f })
	}
	delete(b.frames, f.id)
}

func (b *Browser) dropDocuments(s *session, why string) {
	for _, f := range b.frames {
		if f.document.session == s {
			b.replaceDocument(f, cmp.Or(s.parent, s), why)
			f.requested, f.navigating, f.loading = time.Time{}, time.Time{}, time.Time{}
		}
	}
}

// adoptFrames learns of the frames that were there before s was listened to.
func (b *Browser) adoptFrames(s *session) {
	var adopt func(tree value)
	adopt = func(tree value) {
		info := tree.Get("frame")
		d := b.frame(s, info.Get("id").Str, info.Get("parentId").Str).document
		d.session = s
		d.describe(info)
		for _, child := range tree.Get("childFrames").Array() {
			adopt(child)
		}
	}
	b.send(s, "Page.getFrameTree", nil, func(result value, err error) {
		if err == nil {
			adopt(result.Get("frameTree"))
			b.tellNavigated(s.tab)
		}
	})
}

func (d *document) describe(info value) {
	d.loader = info.Get("loaderId").Str
	d.failed = info.Get("unreachableUrl").Exists()
	d.url = cmp.Or(info.Get("unreachableUrl").Str, info.Get("url").Str+info.Get("urlFragment").Str)
	d.insecure = strings.HasPrefix(info.Get("secureContextType").Str, "Insecure")
}

func (d *document) isWeb() bool {
	return !d.failed && !d.crashed && (strings.HasPrefix(d.url, "http") || strings.HasPrefix(d.url, "file:"))
}

const leftPage = "the page navigated before the tool answered"

func (b *Browser) frameNavigated(s *session, event value) {
	info := event.Get("frame")
	f := b.frame(s, info.Get("id").Str, info.Get("parentId").Str)
	f.requested, f.navigating, f.loading = time.Time{}, time.Time{}, time.Now()
	if event.Get("type").Str == "BackForwardCacheRestore" {
		// Its context and its own tools came first. Those of its frames do not come at all.
		f.loading = time.Time{}
		b.adoptFrames(s)
		b.adoptTools(s)
	} else {
		old := f.document
		d := b.replaceDocument(f, s, leftPage)
		if old.session == s && s.contexts[old.context] == f {
			// A frame's first blank document hands its context on to one of the same origin.
			d.context, d.origin = old.context, old.origin
		}
	}
	f.document.describe(info)
	b.formArrived(f)
	if f == f.tab.top {
		f.tab.title = ""
		b.saveSignInsSoon()
		b.drawBannerSoon(f.tab)
		if f.document.context != 0 {
			b.tellNavigated(f.tab) // or else when the context tells the origin
		}
	}
}

// contextCreated gives a document its origin. The one that Page reports is
// wrong for blank and sandboxed frames.
func (b *Browser) contextCreated(s *session, context value) {
	if !context.Get("auxData.isDefault").Bool() {
		return
	}
	if root := s.root.document; root.hasRun && root.session == s && s.contexts[root.context] == nil {
		b.replaceDocument(s.root, s, leftPage) // a page from the back/forward cache may tell of its frames first
	}
	f := b.frame(s, context.Get("auxData.frameId").Str, "")
	d := f.document
	if d.hasRun {
		d = b.replaceDocument(f, s, leftPage)
	}
	d.session, d.context, d.hasRun, d.origin = s, context.Get("id").Int(), true, opaque
	if origin := context.Get("origin").Str; strings.HasPrefix(origin, "http") {
		d.origin = origin
	}
	s.contexts[d.context] = f
	b.tellNavigated(f.tab)
}

func (b *Browser) frameDetached(s *session, event value) {
	const why = "the tool's frame went away"
	switch f := b.frames[event.Get("frameId").Str]; {
	case f == nil || f == f.tab.top:
	case event.Get("reason").Str != "swap":
		b.removeFrame(f, why)
	case f.document.session == s: // it moves to another process, which has not spoken yet
		b.replaceDocument(f, s, why)
	}
}

// frameProgressed follows a navigation from the page's wish to the end of the load.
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
			b.formLeft(f, strings.HasPrefix(event.Get("reason").Str, "formSubmission"))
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
		b.tellNavigated(f.tab)
	case "Page.frameStoppedLoading":
		f.navigating, f.loading = time.Time{}, time.Time{}
		if f.document.loaded.IsZero() {
			f.document.loaded = now
		}
		if f.requested.IsZero() {
			b.formStopped(f)
		}
	}
}
