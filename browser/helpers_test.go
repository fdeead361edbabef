package browser_test

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 5 && os.Args[1] == "victim" {
		log.Fatal(runUntilKilled(os.Args[2], os.Args[3], os.Args[4]))
	}
	browsertest.Main(m)
}

type tool = browsertest.Tool

var (
	page  = browsertest.Page
	serve = browsertest.Serve
	until = browsertest.Until
)

const (
	readOnly = "readOnlyHint: true"
	forever  = `() => new Promise(() => {})`
)

// visit is a test's tab, with the events that came for it.
type visit struct {
	*browsertest.Browser
	t    *testing.T
	id   browser.TabID
	site *browsertest.Site

	mu     sync.Mutex
	events []browser.Event
}

// open serves a page and visits it in the shared browser.
func open(t *testing.T, html string) *visit {
	t.Helper()
	return openSite(t, serve(t, html))
}

func openSite(t *testing.T, site *browsertest.Site) *visit {
	t.Helper()
	return openIn(t, browsertest.Shared(t), site)
}

func openIn(t *testing.T, b *browsertest.Browser, site *browsertest.Site) *visit {
	t.Helper()
	v := &visit{Browser: b, t: t, site: site, id: b.Load(t, site.URL)}
	v.settle()
	return v
}

// listen records the events from now on. It answers requests with allow, unless that is nil.
// A test that listens cannot share its browser with one that runs beside it.
func (v *visit) listen(allow func(browser.HeldRequest) bool) *visit {
	v.t.Cleanup(v.Listen(func(event browser.Event) {
		v.mu.Lock()
		v.events = append(v.events, event)
		v.mu.Unlock()
		if held, ok := event.(browser.HeldRequest); ok && allow != nil {
			if allow(held) {
				held.Allow()
			}
			held.Deny()
		}
	}))
	return v
}

func heard[E browser.Event](v *visit) (found []E) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, event := range v.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func nextEvent[E browser.Event](v *visit) E {
	v.t.Helper()
	until(v.t, "the event comes", func() bool { return len(heard[E](v)) > 0 })
	return heard[E](v)[0]
}

func (v *visit) settle() {
	v.t.Helper()
	must(v.t, v.Settle(v.t.Context(), v.id))
}

func (v *visit) goTo(url string) {
	v.t.Helper()
	must(v.t, v.Navigate(v.t.Context(), v.id, url))
	v.settle()
}

func (v *visit) tool(name string) *browser.Tool {
	v.t.Helper()
	return v.Tool(v.t, v.id, name)
}

func (v *visit) eval(script string) string {
	v.t.Helper()
	return v.Eval(v.t, v.id, script)
}

func (v *visit) click(selector string) {
	v.t.Helper()
	v.Click(v.t, v.id, selector)
}

func (v *visit) names() string {
	var names []string
	for _, tool := range v.Tools(v.id) {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

// lists checks the list as it is now, and eventuallyLists waits for it.
func (v *visit) lists(names string) {
	v.t.Helper()
	equal(v.t, v.names(), names)
}

func (v *visit) eventuallyLists(names string) {
	v.t.Helper()
	defer func() { v.t.Helper(); v.lists(names) }()
	until(v.t, "the list is right", func() bool { return v.names() == names })
}

// running is a call that is under way.
type running struct {
	t       *testing.T
	stop    context.CancelFunc
	waiting chan string
	ended   chan browser.Result
}

func (v *visit) begin(tool *browser.Tool, input string) *running {
	ctx, stop := context.WithCancel(v.t.Context())
	r := &running{t: v.t, stop: stop, waiting: make(chan string, 1), ended: make(chan browser.Result, 1)}
	go func() { r.ended <- v.Invoke(ctx, tool, json.RawMessage(input), func(why string) { r.waiting <- why }) }()
	return r
}

// reach begins a call of a browsertest.Tool and waits until the page runs it.
func (v *visit) reach(name string) *running {
	v.t.Helper()
	before := len(v.site.Ran(name))
	r := v.begin(v.tool(name), "")
	until(v.t, name+" runs", func() bool { return len(v.site.Ran(name)) > before })
	return r
}

func (v *visit) call(name, input string) result {
	v.t.Helper()
	return v.begin(v.tool(name), input).result()
}

func (r *running) result() result {
	r.t.Helper()
	return result{receive(r.t, r.ended), r.t}
}

type result struct {
	browser.Result
	t *testing.T
}

// is checks the status, and the whole output of a completed call or a part of another's error.
func (r result) is(status browser.Status, text string) result {
	r.t.Helper()
	right := strings.Contains(r.Error, text)
	if status == browser.Completed {
		right = string(r.Output) == text
	}
	if r.Status != status || !right {
		r.t.Errorf("got %v, output %.300s, error %q; want %v with %.300s", r.Status, r.Output, r.Error, status, text)
	}
	return r
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(browsertest.Patience):
		t.Fatal("nothing came")
	}
	return value
}

func reached(site *browsertest.Site, request string) bool {
	return slices.Contains(site.Requests(), request)
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.1000q", part, text)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var quiet = log.New(io.Discard, "", 0)
