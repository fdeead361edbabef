package browser

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// opaqueOrigin is the origin of a sandboxed frame, a blank tab or a file.
const opaqueOrigin = "null"

// frame is a place for documents. It keeps its id across origins and processes.
type frame struct {
	id       string
	tab      *tab
	parent   *frame
	children []*frame
	document *document // never nil
	number   int       // counts the frames that the top document has had, from 1

	// Each of these is the time at which the frame entered a state, and zero while it is not in that state.
	requested  time.Time // the page has asked for a navigation
	navigating time.Time // a navigation is under way
	loading    time.Time
}

// document is what a frame shows until it navigates. Chromium announces no
// removal of tools when a document goes, so they are kept here and go with it.
type document struct {
	id            string
	frame         *frame
	session       *session
	loader        string
	url           string
	origin        string
	context       int64 // the page's execution context
	hasOwnContext bool  // that context was made for this document
	gone          bool
	crashed       bool
	failed        bool // the browser's own error page
	insecure      bool
	noWebMCP      bool
	status        int    // the HTTP status of a top document, if that is an error
	refused       string // the name of the error with which the browser refused a registration

	loaded      time.Time
	registering time.Time // since when the page has been registering tools
	world       world

	registrations   map[string]*registration
	reports         map[string]*report // of registrations that Chromium has yet to announce
	reportBytes     int
	lastRemoved     *registration
	incomplete      int      // registrations that are not published yet
	pendingRemovals int      // registrations that are removed and may yet come back
	forms           []string // the tool forms that were there when it was parsed, and that Chromium has yet to announce
	parsed          time.Time
	leftOut         int
	listsReturned   int    // results on their way that look like the JSON-LD of a page
	unroundedResult string // the last result that Chromium would round, as the tool gave it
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
	return &document{id: "d" + strconv.Itoa(b.nextSerial()), frame: f, session: s, origin: opaqueOrigin}
}

// replaceDocument gives f a new document, and ends the old one's frames, tools and calls. The new document keeps the
// old address until describe sets another.
func (b *Browser) replaceDocument(f *frame, s *session, why string) *document {
	old := f.document
	old.gone = true
	for len(f.children) > 0 {
		b.removeFrame(f.children[0], why)
	}
	for _, r := range old.registrations {
		b.unregister(r)
	}
	b.interrupt(func(c *call) bool { return c.document == old && c.targetFrame == nil }, why)
	f.document = b.newDocument(f, s)
	f.document.url, f.document.loader = old.url, old.loader
	if f == f.tab.top {
		f.tab.hadTools, f.tab.bannerShown, f.tab.framesMade = false, "", 0
	}
	return f.document
}

func (b *Browser) removeFrame(f *frame, why string) {
	b.replaceDocument(f, f.document.session, why)
	b.interrupt(func(c *call) bool { return c.targetFrame == f }, why)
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

// adoptFrames adds the frames that existed before we attached to s.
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
			b.emitNavigated(s.tab)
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
