package browser

import "strings"

// When a frame navigates while a call runs, as a payment provider's does during a checkout, Chromium answers the call
// as if the tool's own page had navigated: with an error if the frame is of another origin, and otherwise with the
// frame's JSON-LD. The tool's real answer follows later, so the first is passed over.

func (b *Browser) noteLoadingFrame(f *frame) {
	for c := range b.calls {
		if own := c.document.frame; f.tab == own.tab && f != own {
			c.frameLoaded = true
		}
	}
}

// hasLoadingFrame reports whether a frame other than own is on its way to a new document.
func (t *tab) hasLoadingFrame(own *frame) bool {
	for f := range t.top.all {
		if f != own && (!f.navigating.IsZero() || !f.loading.IsZero()) {
			return true
		}
	}
	return false
}

// isAnsweredByFrame reports whether a response comes from another frame's navigation. A tool may return a list that
// looks like JSON-LD too, so registerScript reports each such result. It cannot do that for a tool that was registered
// before it ran, so that tool's lists are taken as its own.
func (c *call) isAnsweredByFrame(response value) bool {
	output := response.Get("output")
	isList := output.IsArray() && (output.Raw == "[]" || strings.Contains(output.Raw, `"@`))
	if isList && c.document.listsReturned > 0 {
		c.document.listsReturned--
		return false
	}
	crossOrigin := strings.Contains(response.Get("errorText").Str, "cross-origin navigation")
	return c.frameLoaded && c.targetFrame == nil && (crossOrigin || isList && !c.registration.draft.Unseen)
}
