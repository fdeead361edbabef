package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// When a form navigates, Chromium's answer to the call cannot be relied on:
// it reports HTTP 500 as a success and a redirect to another origin as an
// error, and for HTTP 204 or a new tab it says nothing. So such a call is
// followed here, from the submit to the server's status.

func (b *Browser) formSubmitted(r *registration) {
	for c := range b.calls {
		if c.registration == r {
			c.submitted = true
		}
	}
}

// formNavigationRequested notes that the page asked f to navigate, which a submitted form's call then follows.
func (b *Browser) formNavigationRequested(f *frame, byForm bool) {
	for c := range b.calls {
		if c.submitted && c.targetFrame == nil && c.document.frame.tab == f.tab && (byForm || c.document.frame == f) {
			c.targetFrame = f
		}
	}
}

// formAskedForTab follows a form whose target is a new tab. Unless the person
// clicked, the pop-up blocker stops it, and the only sign is that no tab comes.
func (b *Browser) formAskedForTab(t *tab, event value) {
	limit := requestWait
	if event.Get("userGesture").Bool() {
		limit = commitWait
	}
	for c := range b.calls {
		if !c.submitted || c.document.frame.tab != t {
			continue
		}
		if action, _, _ := strings.Cut(c.registration.draft.Form.Action, "?"); strings.HasPrefix(event.Get("url").Str, action) {
			c.wantsTab = true
			b.after(limit, func() {
				if c.targetFrame == nil {
					b.end(c, failure(Failed, "the form was not sent: it opens a new tab, which the browser allows only after a click"))
				}
			})
		}
	}
}

func (b *Browser) formGotTab(t *tab) {
	for c := range b.calls {
		if c.wantsTab && c.targetFrame == nil && c.document.frame.tab.id == t.opener {
			c.targetFrame = t.top
		}
	}
}

func (b *Browser) formNavigatingIn(f *frame) *call {
	for c := range b.calls {
		if c.targetFrame == f && !c.arrived {
			return c
		}
	}
	return nil
}

// formNavigationCommitted notes that the form's next page has come. The call stays open a little longer, because
// Chromium's answer holds that page's JSON-LD.
func (b *Browser) formNavigationCommitted(f *frame) {
	c := b.formNavigatingIn(f)
	if c == nil {
		return
	}
	c.arrived = true
	if f.document.failed && c.httpStatus < http.StatusBadRequest {
		b.end(c, Result{Status: Interrupted, Error: "the form was submitted, but no page came back", Navigated: true})
		return
	}
	b.after(loadWait, func() { b.end(c, c.navigationResult(value{})) })
}

func (b *Browser) formLoadStopped(f *frame) {
	for c := range b.calls {
		switch {
		case c.targetFrame != f:
		case c.arrived:
			b.after(formAnswerWait, func() { b.end(c, c.navigationResult(value{})) })
		case c.httpStatus != 0:
			b.end(c, c.navigationResult(value{}))
		default:
			b.end(c, failure(Interrupted, "the form was submitted, but its navigation was stopped"))
		}
	}
}

func (c *call) navigationResult(output value) Result {
	if c.httpStatus >= http.StatusBadRequest {
		status := strings.TrimSpace(fmt.Sprintf("%d %s", c.httpStatus, http.StatusText(c.httpStatus)))
		return Result{Status: Failed, Error: "the site answered the form with HTTP " + status, Navigated: c.arrived}
	}
	var data json.RawMessage
	if output.Raw != "[]" && len(output.Raw) <= MaxResultBytes {
		data = outputOf(output, "")
	}
	return Result{Status: Completed, Output: data, Navigated: c.arrived}
}
