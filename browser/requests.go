package browser

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"
)

// holdRequests makes Chromium pause requests until we answer. It uses the browser's own session, the only one that
// also sees workers. Chromium cannot filter by method, so it is given the resource types that can carry a body.
// Pictures, styles and scripts are never paused.
func (b *Browser) holdRequests() {
	var patterns []object
	for _, kind := range []string{"Document", "XHR", "Fetch", "Ping", "Other"} {
		patterns = append(patterns, object{"resourceType": kind})
	}
	b.send(nil, "Fetch.enable", object{"patterns": patterns}, nil)
}

// HoldGets makes the GET requests for which chosen is true into HeldRequest events, as all POSTs are. Other GETs are
// sent at once. chosen runs with the browser locked, so it must be quick and must not call the browser.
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

// emptyPage stands in for a site's page. Without an icon of its own, Chromium would ask the real site for one.
var emptyPage = base64.StdEncoding.EncodeToString([]byte(`<!doctype html><link rel="icon" href="data:,">`))

// requestPaused sends a request, fails it, or puts it to the listeners. Chromium uses the same event for a response
// that we asked to see.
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
			form = b.formNavigatingIn(f)
		}
	}
	if status := event.Get("responseStatusCode"); status.Exists() || event.Get("responseErrorReason").Exists() {
		b.responsePaused(id, int(status.Int()), form)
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
	case t != nil && t.servesEmptyPages:
		b.send(nil, "Fetch.fulfillRequest", object{"requestId": id, "responseCode": http.StatusOK, "body": emptyPage,
			"responseHeaders": []object{{"name": "Content-Type", "value": "text/html"}}}, nil)
	case method == http.MethodGet && !b.holdsGet(request), method == http.MethodHead, method == http.MethodOptions:
		answer(true)
	case b.closing || b.backlogFull() || len(b.decisions) >= maxOpen:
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

// responsePaused passes a response's HTTP status to the form's call, if there is one, and to the request's watcher.
func (b *Browser) responsePaused(id string, status int, form *call) {
	if form != nil {
		form.httpStatus = status
	}
	if answered := b.watched[id]; answered != nil {
		delete(b.watched, id)
		b.emit(callback(func() { answered(status) }))
	}
	b.send(nil, "Fetch.continueRequest", object{"requestId": id}, nil)
}

func bodyOf(request value) string {
	var body []byte
	for _, entry := range request.Get("postDataEntries").Array() {
		body, _ = base64.StdEncoding.AppendDecode(body, []byte(entry.Get("bytes").Str)) // a file's entry has no bytes
	}
	return clip(string(body), MaxBodyBytes)
}
