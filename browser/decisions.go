package browser

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"
)

// Decision is something that waits for a yes or a no. The first answer wins.
type Decision struct {
	browser *Browser
	tab     *tab // nil if unknown
	answer  func(allow bool)
	gone    chan struct{}
}

// Allow accepts the dialog or sends the request.
func (d *Decision) Allow() { d.decide(true) }

// Deny dismisses the dialog or fails the request.
func (d *Decision) Deny() { d.decide(false) }

// Gone is closed once the matter is settled: here, by the person in the browser, or because its tab closed.
func (d *Decision) Gone() <-chan struct{} { return d.gone }

func (d *Decision) decide(allow bool) {
	d.browser.mu.Lock()
	defer d.browser.mu.Unlock()
	d.settle(allow)
}

func (d *Decision) settle(allow bool) {
	if d.withdraw() {
		d.answer(allow)
	}
}

// withdraw reports whether d, which may be nil, was still open.
func (d *Decision) withdraw() bool {
	if d == nil || isClosed(d.gone) {
		return false
	}
	close(d.gone)
	delete(d.browser.decisions, d)
	return true
}

func (b *Browser) newDecision(t *tab, answer func(allow bool)) *Decision {
	d := &Decision{browser: b, tab: t, answer: answer, gone: make(chan struct{})}
	b.decisions[d] = struct{}{}
	return d
}

func (b *Browser) dialogOpened(s *session, event value) {
	t := s.tab
	origin := opaque
	if f := b.frames[event.Get("frameId").Str]; f != nil {
		origin = f.document.origin
	}
	t.dialog.withdraw()
	t.dialog = b.newDecision(t, func(allow bool) {
		b.send(s, "Page.handleJavaScriptDialog", object{"accept": allow, "promptText": event.Get("defaultPrompt").Str}, nil)
	})
	b.emit(Dialog{Tab: t.id, Origin: origin, Type: event.Get("type").Str, Message: event.Get("message").Str, Decision: t.dialog})
}

// holdRequests asks on the browser's own session, the only one that also sees
// workers. Chromium cannot filter by method, so it is told the kinds of request
// that can carry a body; pictures, styles and scripts never come by here.
func (b *Browser) holdRequests() {
	var patterns []object
	for _, kind := range []string{"Document", "XHR", "Fetch", "Ping", "Other"} {
		patterns = append(patterns, object{"resourceType": kind})
	}
	b.send(nil, "Fetch.enable", object{"patterns": patterns}, nil)
}

// HoldGets has the GET requests for which chosen is true come up as HeldRequest events, as all POSTs do. Other GETs go
// on at once, without waiting for a listener. chosen runs with the browser locked, so it must be quick and not call it.
func (b *Browser) HoldGets(chosen func(*url.URL) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.heldGets = chosen
}

func (b *Browser) holdsGet(request value) bool {
	if b.heldGets == nil || len(b.listeners) == 0 {
		return false
	}
	u, err := url.Parse(request.Get("url").Str)
	return err == nil && b.heldGets(u)
}

// scratchPage stands in for a site's page. Without an icon of its own, Chromium would ask the real site for one.
var scratchPage = base64.StdEncoding.EncodeToString([]byte(`<!doctype html><link rel="icon" href="data:,">`))

func (b *Browser) requestPaused(event value) {
	id, request := event.Get("requestId").Str, event.Get("request")
	f := b.frames[event.Get("frameId").Str]
	var (
		t    *tab
		form *call
	)
	if f != nil {
		t = f.tab
		if event.Get("resourceType").Str == "Document" {
			form = b.formLandingIn(f)
		}
	}
	if status := event.Get("responseStatusCode"); status.Exists() || event.Get("responseErrorReason").Exists() {
		if form != nil {
			form.httpStatus = int(status.Int())
		}
		if answered := b.watched[id]; answered != nil {
			delete(b.watched, id)
			b.emit(callback(func() { answered(int(status.Int())) }))
		}
		b.send(nil, "Fetch.continueRequest", object{"requestId": id}, nil)
		return
	}
	answer := func(allow bool) {
		if allow {
			b.send(nil, "Fetch.continueRequest", object{"requestId": id, "interceptResponse": form != nil || b.watched[id] != nil}, nil)
			return
		}
		delete(b.watched, id)
		// Any other reason would replace the page, and its tools, with an error page.
		b.send(nil, "Fetch.failRequest", object{"requestId": id, "errorReason": "Aborted"}, nil)
		if form != nil && form.httpStatus == 0 {
			b.end(form, Result{Status: Failed, Error: "the form's request was denied"})
		}
	}
	switch method := request.Get("method").Str; {
	case t != nil && t.scratch:
		b.send(nil, "Fetch.fulfillRequest", object{"requestId": id, "responseCode": http.StatusOK, "body": scratchPage,
			"responseHeaders": []object{{"name": "Content-Type", "value": "text/html"}}}, nil)
	case method == http.MethodGet && !b.holdsGet(request), method == http.MethodHead, method == http.MethodOptions:
		answer(true)
	case b.closing || b.flooded() || len(b.decisions) >= maxOpen:
		answer(false)
	default:
		// A request too large to read has no method here, and is still put to the listeners.
		held := HeldRequest{Method: method, URL: strings.Clone(request.Get("url").Str), Body: bodyOf(request), Decision: b.newDecision(t, answer), id: strings.Clone(id)}
		if t != nil {
			held.Tab = t.id
		}
		b.emit(held)
		b.saveSignInsSoon()
	}
}

func bodyOf(request value) string {
	var body []byte
	for _, entry := range request.Get("postDataEntries").Array() {
		body, _ = base64.StdEncoding.AppendDecode(body, []byte(entry.Get("bytes").Str)) // a file's entry has no bytes
	}
	return clip(string(body), MaxBodyBytes)
}

// clip cuts text to at most limit bytes of valid UTF-8.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.Clone(text[:limit])
	}
	return strings.ToValidUTF8(text, "")
}
