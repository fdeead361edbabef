package browser

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"
)

// Tool is one registration in one document. It is published only when all of
// it is known, and never changes.
type Tool struct {
	ID                        string // short, and unique in this Browser
	Tab                       TabID
	Name, Title, Description  string
	Origin                    string          // "null" when opaque
	FrameURL                  string          // "" for the top frame
	FrameNumber               int             // 0 for the top frame; it tells frames with one address apart
	InputSchema, OutputSchema json.RawMessage // nil if none
	Hints                     Hints
	Form                      *Form  // nil unless the tool is declarative
	Script                    string // "url:line" of the script that registered it
	Unseen                    bool   // its registration was not seen, so it may be sensitive
	OldAPI                    bool   // it came through navigator.modelContext

	registration *registration
	gone         chan struct{}
}

// Hints are the page's own claims about a tool.
type Hints struct {
	ReadOnly, Consequential, Untrusted, Debugging bool
	Sensitive                                     bool // sensitiveHint, secretHint or privateHint
}

// Form is what a declarative tool's form does.
type Form struct {
	AutoSubmit     bool
	Method, Action string   // "GET" or "POST"; an absolute address
	Secret         []string // the names of its password, card and one-time-code fields
}

// Gone is closed when the tool is unregistered for good or its document goes. A form's
// is also closed when its method, action or fields change; a new Tool follows.
func (t *Tool) Gone() <-chan struct{} { return t.gone }

// registration is a tool from the moment that Chromium announces it.
type registration struct {
	document  *document
	serial    int
	address   toolAddress
	bytes     int
	draft     Tool
	published *Tool
	removedAt time.Time // since when it has been removed, while it may yet come back
	waiting   []func()  // to run when it is published
	// awaitsReport is set if the script's report may come after the announcement.
	awaitsReport bool
}

// Tools lists the tools of all of a tab's frames: by frame, then in the order of registration.
func (b *Browser) Tools(id TabID) (tools []*Tool) {
	_ = b.withTab(id, func(t *tab) {
		if t.tools == nil {
			t.tools = t.list()
		}
		tools = slices.Clone(t.tools)
	})
	return tools
}

// LeftOut counts the tools that a tab registered past MaxTools or MaxToolBytes.
func (b *Browser) LeftOut(id TabID) (n int) {
	_ = b.withTab(id, func(t *tab) {
		for f := range t.top.all {
			n += f.document.leftOut
		}
	})
	return n
}

func (t *tab) list() []*Tool {
	tools := make([]*Tool, 0, t.toolCount)
	for f := range t.top.all {
		first := len(tools)
		for _, r := range f.document.registrations {
			if r.published != nil {
				tools = append(tools, r.published)
			}
		}
		slices.SortFunc(tools[first:], func(a, b *Tool) int { return cmp.Compare(a.registration.serial, b.registration.serial) })
	}
	return tools
}

func (b *Browser) toolsAdded(s *session, event value) {
	for _, tool := range event.Get("tools").Array() {
		announced := tool.Map() // Each Get would scan the schema and the stack again.
		d := b.frame(s, announced["frameId"].Str, "").document
		draft, where := announcedTool(announced)
		if known := d.registrations[draft.Name]; known != nil && known.address == where && known.removedAt.IsZero() {
			continue // WebMCP.enable tells of the tools that are there, also of those we know
		}
		node := announced["backendNodeId"].Int()
		if seen := d.takeReport(draft.Name); seen != nil && node == 0 {
			seen.complete(&draft)
			if d.registrations[draft.Name].keepIfUnchanged(draft, where) {
				continue
			}
			if r := b.register(d, draft, where); r != nil {
				b.publish(r)
			}
		} else if r := b.register(d, draft, where); r != nil && node == 0 && !d.registering.IsZero() {
			b.awaitPlainReport(r)
		} else if r != nil {
			b.inspect(r, node)
		}
	}
}

func (b *Browser) toolsRemoved(event value) {
	for _, removed := range event.Get("tools").Array() {
		if f := b.frames[removed.Get("frameId").Str]; f != nil {
			switch r := f.document.find(addressIn(removed, "name")); {
			case r == nil || !r.removedAt.IsZero():
			case r.published != nil && r.draft.Form == nil:
				b.beginRemoval(r)
			default:
				b.unregister(r)
			}
		}
	}
}

// register returns nil for a tool that is past the tab's limits.
func (b *Browser) register(d *document, draft Tool, where toolAddress) *registration {
	if old := d.registrations[draft.Name]; old != nil {
		b.unregister(old)
	}
	t := d.frame.tab
	size := len(draft.Name) + len(draft.Title) + len(draft.Description) + len(draft.InputSchema) + len(draft.OutputSchema)
	if t.toolCount >= MaxTools || t.toolBytes+size > MaxToolBytes {
		d.leftOut++
		return nil
	}
	r := &registration{document: d, serial: b.nextSerial(), address: where, bytes: size, draft: draft}
	if d.registrations == nil {
		d.registrations = map[string]*registration{}
	}
	d.registrations[draft.Name] = r
	d.forms = slices.DeleteFunc(d.forms, func(name string) bool { return name == draft.Name })
	d.incomplete++
	t.toolCount++
	t.toolBytes += size
	t.hadTools = true
	return r
}

func (r *registration) current() bool { return r.document.registrations[r.draft.Name] == r }

// publish lists r's draft as a new Tool, in place of the one that r had.
func (b *Browser) publish(r *registration) {
	if r.published == nil {
		r.document.incomplete--
	} else {
		close(r.published.gone)
	}
	b.makeTool(r)
	b.toolsChanged(r.document.frame.tab)
}

// makeTool turns r's draft into a Tool, and runs what was waiting for that.
func (b *Browser) makeTool(r *registration) {
	d, tool := r.document, r.draft
	tool.ID = "t" + strconv.Itoa(b.nextSerial())
	tool.Tab, tool.Origin = d.frame.tab.id, d.origin
	if d.frame.parent != nil {
		tool.FrameURL, tool.FrameNumber = cmp.Or(d.url, aboutBlank), d.frame.number
	}
	tool.registration, tool.gone = r, make(chan struct{})
	r.published = &tool
	for _, run := range r.waiting {
		run()
	}
	r.waiting = nil
}

func (b *Browser) unregister(r *registration) {
	d, t := r.document, r.document.frame.tab
	delete(d.registrations, r.draft.Name)
	r.clearRemoval()
	d.lastRemoved = r
	t.toolCount--
	t.toolBytes -= r.bytes
	if r.published == nil {
		d.incomplete--
		b.makeTool(r) // never listed, but a foreign call may be waiting to name it
	} else {
		b.toolsChanged(t)
	}
	close(r.published.gone)
}

func (b *Browser) toolsChanged(t *tab) {
	t.tools = nil
	b.emit(ToolsChanged{t.id})
}
