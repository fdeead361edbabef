package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// A form that navigates has done its job, but Chromium's answer says little:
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

// formLeft notes that f was asked to navigate.
func (b *Browser) formLeft(f *frame, byForm bool) {
	for c := range b.calls {
		if c.submitted && c.landing == nil && c.document.frame.tab == f.tab && (byForm || c.document.frame == f) {
			c.landing = f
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
				if c.landing == nil {
					b.end(c, failure(Failed, "the form was not sent: it opens a new tab, which the browser allows only after a click"))
				}
			})
		}
	}
}

func (b *Browser) formGotTab(t *tab) {
	for c := range b.calls {
		if c.wantsTab && c.landing == nil && c.document.frame.tab.id == t.opener {
			c.landing = t.top
		}
	}
}

func (b *Browser) formLandingIn(f *frame) *call {
	for c := range b.calls {
		if c.landing == f && !c.arrived {
			return c
		}
	}
	return nil
}

// formArrived leaves the call open a little longer, for Chromium's answer holds the new page's JSON-LD.
func (b *Browser) formArrived(f *frame) {
	c := b.formLandingIn(f)
	if c == nil {
		return
	}
	c.arrived = true
	if f.document.failed && c.httpStatus < http.StatusBadRequest {
		b.end(c, Result{Status: Interrupted, Error: "the form was submitted, but no page came back", Navigated: true})
		return
	}
	b.after(loadWait, func() { b.end(c, c.landed(value{})) })
}

func (b *Browser) formStopped(f *frame) {
	for c := range b.calls {
		switch {
		case c.landing != f:
		case c.arrived:
			b.after(landingWait, func() { b.end(c, c.landed(value{})) })
		case c.httpStatus != 0:
			b.end(c, c.landed(value{}))
		default:
			b.end(c, failure(Interrupted, "the form was submitted, but its navigation was stopped"))
		}
	}
}

func (c *call) landed(output value) Result {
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
