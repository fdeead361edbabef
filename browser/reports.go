package browser

import (
	"cmp"
	_ "embed" // the scripts
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"
)

const (
	pageBinding       = "__chaperoneReport"
	registerScriptURL = "chaperone:register.js"
)

// registerScript runs in the page's own world, before the page.
//
//go:embed scripts/register.js
var registerScript string

// report is what registerScript saw of a registration. It runs where the page
// can tamper with it, so no report can mark a tool as read-only or take a hint away.
type report struct {
	title                     string
	inputSchema, outputSchema json.RawMessage
	hints                     Hints
	oldAPI                    bool
	bytes                     int
}

func (b *Browser) onBindingCalled(s *session, event value) {
	f := s.contexts[event.Get("executionContextId").Int()]
	if f == nil {
		return
	}
	d, message := f.document, gjson.Parse(event.Get("payload").Str)
	if event.Get("name").Str == worldBinding {
		b.formReported(d, message)
		return
	}
	switch message.Get("kind").Str {
	case "tool":
		d.addReport(message)
		fallthrough
	case "busy":
		if d.registering.IsZero() {
			d.registering = time.Now()
		}
	case "plain":
		for _, name := range message.Get("names").Array() {
			b.plainReported(d, name.Str)
		}
	case "idle":
		d.registering = time.Time{}
	case "title":
		if f == f.tab.top {
			f.tab.title = clip(message.Get("text").Str, maxTitleBytes)
			b.emitNavigated(f.tab)
		}
	case "status":
		d.status = int(message.Get("code").Int())
	case "forms":
		d.parsed, d.forms = time.Now(), nil
		for _, name := range message.Get("names").Array() {
			if d.registrations[name.Str] == nil {
				d.forms = append(d.forms, name.Str)
			}
		}
	case "refused":
		d.refused = message.Get("error").Str
	case "absent":
		d.noWebMCP = true
	case "list":
		d.listsReturned++
	case "exact":
		d.unroundedResult = message.Get("text").Str
	}
}

// addReport merges, since a polyfill's registration is seen twice: as the page
// made it, and then with the hints stripped.
func (d *document) addReport(message value) {
	name := message.Get("name").Str
	r := cmp.Or(d.takeReport(name), &report{})
	if len(d.reports) >= MaxTools || d.reportBytes > MaxToolBytes {
		d.reports, d.reportBytes = nil, 0 // left by registrations that were refused
	}
	r.title = cmp.Or(message.Get("title").Str, r.title)
	r.inputSchema = schemaIn(message.Get("inputSchema"))
	if schema := schemaIn(message.Get("outputSchema")); schema != nil {
		r.outputSchema = schema
	}
	r.hints.raise(hintsIn(message))
	r.oldAPI = r.oldAPI || message.Get("oldAPI").Bool()
	r.bytes = len(message.Raw) + len(r.outputSchema)
	d.storeReport(name, r)
}

func (d *document) storeReport(name string, r *report) {
	if d.reports == nil {
		d.reports = map[string]*report{}
	}
	d.reports[name] = r
	d.reportBytes += r.bytes
}

// plainReportWait is how long an announced tool waits to be named as plain, before the page is asked about it.
const plainReportWait = 250 * time.Millisecond

// awaitPlainReport holds back a tool that came with no report while the page was registering. It stays unseen unless
// the script names it. The script does so before the page answers any question, so a slow page loses nothing.
func (b *Browser) awaitPlainReport(r *registration) {
	r.awaitsReport = true
	b.after(plainReportWait, func() {
		if r.current() && r.published == nil {
			b.inspect(r, 0)
			b.notifyWaiters()
		}
	})
}

// plainReported takes the script's word that it saw a tool's registration, and that the announcement leaves nothing out.
func (b *Browser) plainReported(d *document, name string) {
	switch r := d.registrations[name]; {
	case r == nil && len(d.reports) < MaxTools && d.reportBytes <= MaxToolBytes && d.reports[name] == nil: // The announcement may be yet to come.
		d.storeReport(name, &report{bytes: len(name)})
	case r != nil && r.awaitsReport && r.published == nil:
		r.draft.Unseen = false
		b.publish(r)
	}
}

func (d *document) takeReport(name string) *report {
	r := d.reports[name]
	if r != nil {
		delete(d.reports, name)
		d.reportBytes -= r.bytes
	}
	return r
}

func (r *report) complete(tool *Tool) {
	tool.Title, tool.OldAPI, tool.Unseen = r.title, r.oldAPI, false
	tool.Hints.raise(r.hints)
	if r.inputSchema != nil {
		tool.InputSchema = r.inputSchema
	}
	if r.outputSchema != nil {
		tool.OutputSchema = r.outputSchema
	}
}

// hintsIn reads the hints that restrict, as both scripts write them.
func hintsIn(message value) Hints {
	return Hints{
		Consequential: message.Get("consequential").Bool(),
		Untrusted:     message.Get("untrusted").Bool(),
		Debugging:     message.Get("debugging").Bool(),
		Sensitive:     message.Get("sensitive").Bool(),
	}
}

func (h *Hints) raise(more Hints) {
	h.Consequential = h.Consequential || more.Consequential
	h.Untrusted = h.Untrusted || more.Untrusted
	h.Debugging = h.Debugging || more.Debugging
	h.Sensitive = h.Sensitive || more.Sensitive
}
