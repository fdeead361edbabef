package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Navigate sends a tab to an address and returns when the new document has
// come. Settle then waits for its tools.
func (b *Browser) Navigate(ctx context.Context, id TabID, url string) error {
	var before *document
	if err := b.withTab(id, func(t *tab) { before, t.unclaimed = t.top.document, false }); err != nil {
		return err
	}
	t := before.frame.tab
	if err := b.waitUntilTrue(ctx, loadWait, func() bool { return t.session.ready }); err != nil {
		return err
	}
	answer, err := b.sendAndWait(ctx, t.session, "Page.navigate", object{"url": url})
	var refused protocolError
	switch {
	case errors.As(err, &refused):
		return fmt.Errorf("cannot open %s: it is not a web address", url)
	case err != nil:
		_ = b.withTab(id, func(*tab) { b.send(t.session, "Page.stopLoading", nil, nil) })
		if errors.Is(err, errNoAnswer) {
			return fmt.Errorf("cannot open %s: %s", url, whyUnreachable("TIMED_OUT"))
		}
		return err
	case answer.Get("isDownload").Bool():
		return fmt.Errorf("cannot open %s: it is a download and not a page", url)
	}
	code := answer.Get("errorText").Str
	// No new document comes if there is no loader or the navigation was aborted. An error page is a new document.
	if loader := answer.Get("loaderId").Str; loader != "" && code != "net::ERR_ABORTED" {
		deadline := time.Now().Add(loadWait)
		err = b.waitUntil(ctx, func() (time.Time, error) {
			d := t.top.document
			if t.session.detached {
				return time.Time{}, errNoTab
			}
			if d.context != 0 && (d.loader == loader || d != before && d.isWeb() && t.top.navigating.IsZero()) {
				return time.Time{}, nil
			}
			return deadline, nil
		})
	}
	if code != "" {
		return fmt.Errorf("cannot open %s: %s", url, whyUnreachable(strings.TrimPrefix(code, "net::ERR_")))
	}
	return err
}

func whyUnreachable(code string) string {
	switch code {
	case "NAME_NOT_RESOLVED":
		return "no site has that name; check the address"
	case "CONNECTION_REFUSED":
		return "the connection was refused; check the address, and that the site is running"
	case "INTERNET_DISCONNECTED":
		return "this computer is offline"
	case "TIMED_OUT", "CONNECTION_TIMED_OUT":
		return "the site did not answer in time; try again later"
	case "UNSAFE_PORT":
		return "browsers do not connect to that port; check the address"
	case "HTTP_RESPONSE_CODE_FAILURE":
		return "the site answered with an error and no page; check the address"
	case "INVALID_AUTH_CREDENTIALS":
		return "the site asks for a user name and password (HTTP authentication); enter them in a browser that you can see, " +
			"or join one that has them with --attach"
	case "ABORTED":
		return "the navigation was stopped, or the site sent no page"
	}
	if strings.HasPrefix(code, "CERT_") || strings.HasPrefix(code, "SSL_") {
		return "the connection is not secure (" + code + "); check the address and the site's certificate"
	}
	return "the browser reports " + code + "; check the address and the network"
}

// Settle waits until a tab's list of tools can be relied on: for a navigation
// that is under way, the load, the frames and the registrations. A document
// that has no tools is given three seconds, once. Each wait has its limit, so
// a page that never comes to rest does not hang it. When nothing is pending it
// returns at once. It returns ErrSetup if the browser has no WebMCP.
func (b *Browser) Settle(ctx context.Context, id TabID) error { return b.settle(ctx, id, toolsWait) }

// SettleLoad is Settle without the time that a document with no tools is given to register some.
func (b *Browser) SettleLoad(ctx context.Context, id TabID) error { return b.settle(ctx, id, 0) }

func (b *Browser) settle(ctx context.Context, id TabID, firstToolWait time.Duration) error {
	began := time.Now()
	return b.waitUntil(ctx, func() (time.Time, error) {
		t := b.tab(id)
		switch {
		case t == nil:
			return time.Time{}, errNoTab
		case t.lacksWebMCP():
			return time.Time{}, errNoWebMCP
		}
		return t.busyUntil(began, firstToolWait), nil
	})
}

func (t *tab) lacksWebMCP() bool {
	d := t.top.document
	return d.noWebMCP && d.isWeb() && t.toolCount == 0
}

// busyUntil gives the time at which the last of the tab's pending activities reaches its limit. began is when the
// caller started to wait. Limits are capped relative to it, so that a page that keeps reloading or adding frames
// settles too.
func (t *tab) busyUntil(began time.Time, firstToolWait time.Duration) time.Time {
	var deadline time.Time
	wait := func(since time.Time, limit time.Duration) {
		if end := since.Add(limit); !since.IsZero() && end.After(deadline) {
			deadline = end
		}
	}
	top := t.top.document
	for f := range t.top.all {
		wait(f.requested, requestWait)
		wait(f.document.registering, registerWait)
		if f.document.incomplete > 0 || f.document.pendingRemovals > 0 {
			wait(began, loadWait)
		}
		if len(f.document.forms) > 0 {
			wait(f.document.parsed, formWait)
		}
		if f == t.top {
			wait(f.navigating, commitWait)
			wait(f.loading, loadWait)
		} else if !f.loading.IsZero() {
			wait(earlier(f.loading, later(began, top.loaded)), frameWait)
		}
	}
	wait(t.reacting, reactionWait)
	if t.pendingToolLists > 0 {
		wait(began, loadWait)
	}
	if !t.hadTools && top.isWeb() && !top.insecure {
		wait(top.loaded, firstToolWait)
	}
	return earlier(deadline, began.Add(commitWait+registerWait))
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
