package browser

import (
	"context"
	_ "embed" // the script
	"slices"
)

//go:embed scripts/press.js
var pressSource string

var pressScript = &Script{Global: "chaperonePress", Source: pressSource}

// Press says which button a test wants pressed.
type Press struct {
	// Labels are tried in order.
	Labels []string
	// Without PageWaits only the page's sheets are searched: its dialogs, and the layers that cover it. With it, so is
	// the form that a tool has filled in, and the whole page if there is neither.
	PageWaits bool
	// Allows reports whether a document of that origin may be touched.
	Allows func(origin string) bool
}

// PressForTest presses the first button that fits with a real click, and gives its label. If there is none now, it
// gives the labels that the open sheets do have. This stands in for the person, so nothing that a model or an MCP
// client can reach may call it: the linter allows it in app/cli/press.go alone.
func (b *Browser) PressForTest(ctx context.Context, p Press) (pressed string, others []string) {
	for _, d := range b.documentsOf(p.Allows) {
		callPress := func(function string, args ...any) (value, error) {
			return b.await(ctx, func(then func(value, error)) { b.callScript(d, pressScript, then, function, args) })
		}
		found, _ := callPress("find", p.Labels, p.PageWaits) // A document that has gone has no button.
		for _, other := range found.Get("others").Array() {
			others = append(others, other.Str)
		}
		if !found.Get("label").Exists() {
			continue
		}
		x, y := b.frameOffset(ctx, d)
		mouse := func(step string) {
			_, _ = b.sendToTabAndWait(ctx, d.frame.tab.id, "Input.dispatchMouseEvent",
				object{"type": step, "x": x + found.Get("x").Num, "y": y + found.Get("y").Num, "button": "left", "clickCount": 1})
		}
		mouse("mousePressed")
		// A page drops input until it has been drawn, and a sheet may still be sliding in.
		touched, err := callPress("wasTouched")
		mouse("mouseReleased")
		if touched.Bool() || err != nil {
			return found.Get("label").Str, nil
		}
	}
	return "", others
}

// documentsOf lists the documents of allowed origins, in tabs whose own page is allowed too, the newest tab first.
func (b *Browser) documentsOf(allows func(origin string) bool) (documents []*document) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range slices.Backward(b.tabs) {
		for f := range t.top.all {
			if f.document.isWeb() && allows(f.document.origin) && allows(t.top.document.origin) {
				documents = append(documents, f.document)
			}
		}
	}
	return documents
}

// frameOffset gives the point of the tab at which a document's own coordinates begin.
func (b *Browser) frameOffset(ctx context.Context, d *document) (x, y float64) {
	type owner struct {
		frameID string
		session *session
	}
	// A box is measured from the top of its session, so only the frames at which a session begins add to it.
	var owners []owner
	_ = b.withTab(d.frame.tab.id, func(*tab) {
		for f := d.frame; f.parent != nil; f = f.parent {
			if above := f.parent.document.session; f == d.frame || above != f.document.session {
				owners = append(owners, owner{f.id, above})
			}
		}
	})
	for _, o := range owners {
		node, _ := b.sendAndWait(ctx, o.session, "DOM.getFrameOwner", object{"frameId": o.frameID})
		box, _ := b.sendAndWait(ctx, o.session, "DOM.getBoxModel", object{"backendNodeId": node.Get("backendNodeId").Int()})
		x, y = x+box.Get("model.content.0").Num, y+box.Get("model.content.1").Num
	}
	return x, y
}
