package browser

import "context"

var reloadScript = &Script{Global: "chaperoneReload", Source: `globalThis.chaperoneReload = { now: () => location.reload() }`}

// Reload loads a tab's page again, and returns when the new document has come or the page has stayed. It reloads from
// inside the page, since the protocol's own command would send a form again without asking.
func (b *Browser) Reload(ctx context.Context, in Tab) error {
	_ = b.RunScript(ctx, in, reloadScript, "now", nil) // The document may go before it answers.
	return b.waitUntilTrue(ctx, requestWait+frameWait, func() bool {
		t := b.tab(in.ID)
		return t == nil || t.top.document.id != in.Document
	})
}
