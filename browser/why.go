package browser

import (
	"context"
	"fmt"
	"net/http"
)

// WhyNoTools says in one sentence why a tab lists no tools.
func (b *Browser) WhyNoTools(ctx context.Context, id TabID) string {
	var (
		why string
		top *document
	)
	if err := b.withTab(id, func(t *tab) { why, top = t.whyNoTools(), t.top.document }); err != nil {
		return "The tab is closed."
	}
	if why != "" {
		return why
	}
	ctx, cancel := context.WithTimeout(ctx, frameWait)
	defer cancel()
	// A form that is barred from being a tool raises no error, so the page is asked what would bar one.
	switch found, _ := b.awaitInWorld(ctx, top, "obstacle"); {
	case found.Get("status").Int() >= http.StatusBadRequest:
		return fmt.Sprintf("The site answered with error %d, and that page offers no tools; check the address.", found.Get("status").Int())
	case found.Get("policy").Bool():
		return forbiddenByPolicy
	case found.Get("frame").Str != "":
		return fmt.Sprintf(`The page offers no tools, and its frame from %s cannot, because its <iframe> lacks allow="tools".`, found.Get("frame").Str)
	}
	return "The page offers no tools."
}

const forbiddenByPolicy = "The page's Permissions-Policy header forbids tools."

func (t *tab) whyNoTools() string {
	switch top := t.top.document; {
	case top.crashed:
		return "The page has crashed; open it again."
	case top.failed:
		return "The page could not be loaded."
	case !top.isWeb():
		return "The tab shows no web page."
	case top.insecure:
		return "The page is on plain http, and WebMCP works only on https and on localhost."
	case top.noWebMCP:
		return "This browser has WebMCP turned off, or is too old to have it."
	case top.refused == "NotAllowedError":
		return forbiddenByPolicy
	}
	for f := range t.top.all {
		switch d := f.document; {
		case d.leftOut > 0:
			return fmt.Sprintf("The page's tools are over the limit of %d MiB.", MaxToolBytes>>20)
		case d.refused == "NotAllowedError":
			return fmt.Sprintf(`A frame from %s tried to offer tools, but its <iframe> lacks allow="tools".`, d.origin)
		case d.refused == "SecurityError":
			return "The browser refused the page's tools, as it does when a page is served with Origin-Agent-Cluster: ?0."
		case d.refused != "":
			return "The browser refused the page's tools as malformed; each needs a valid name of its own, a description and an execute function."
		}
	}
	if t.hadTools {
		return "The page has removed its tools."
	}
	return ""
}
