package browser

import (
	"context"
	_ "embed" // the script
	"errors"
	"fmt"
)

//go:embed scripts/links.js
var linksSource string

var linksScript = &Script{Global: "chaperoneLinks", Source: linksSource}

var (
	// ErrNoLink says that a page has no plain link to an address, so nothing was done.
	ErrNoLink = errors.New("the page has no such link")
	// ErrStayed says that a page handled a link itself and went nowhere, as it does to open a menu or a drawer.
	// FollowLink then no longer finds that link.
	ErrStayed = errors.New("the page handled the link itself and stayed at its address")
)

// LinkTexts returns the texts of the links to an address in a tab's top document, each once.
func (b *Browser) LinkTexts(ctx context.Context, in Tab, url string) (texts []string, err error) {
	err = b.RunScript(ctx, in, linksScript, "texts", &texts, url)
	return texts, err
}

// FollowLink opens an address through the page's own link with that text. A single-page app then keeps its document,
// and the cart that it holds in memory, which Navigate would lose. Settle then waits for the tools.
func (b *Browser) FollowLink(ctx context.Context, in Tab, url, text string) error {
	var top *frame
	if err := b.withTab(in.ID, func(t *tab) { top = t.top }); err != nil {
		return err
	}
	var clicked bool
	err := b.RunScript(ctx, in, linksScript, "follow", &clicked, url, text)
	if now, _ := b.Tab(in.ID); err != nil && now.Document == in.Document {
		return err // Otherwise the next document came before the script's answer.
	}
	if err == nil && !clicked {
		return ErrNoLink
	}
	moved := func() bool { return top.document.id != in.Document || top.document.url != in.URL || url == in.URL }
	underWay := func() bool { return !top.requested.IsZero() || !top.navigating.IsZero() }
	if err := b.waitUntilTrue(ctx, requestWait, func() bool { return moved() || underWay() }); err != nil {
		return err
	}
	if err := b.waitUntilTrue(ctx, commitWait, func() bool { return !underWay() }); err != nil {
		return err
	}
	var arrived, failed, stuck bool
	err = b.withTab(in.ID, func(t *tab) {
		arrived, failed, stuck = moved(), top.document.failed, underWay()
		if stuck {
			b.send(t.session, "Page.stopLoading", nil, nil)
		} else if top.document.id == in.Document {
			b.awaitReaction(top.document) // A router draws the new view, and registers its tools, after it has changed the address.
		}
	})
	switch {
	case err != nil:
		return err
	case stuck:
		return fmt.Errorf("cannot open %s: %s", url, whyUnreachable("TIMED_OUT"))
	case failed:
		return fmt.Errorf("cannot open %s: the site sent no page; check the address, and that the site is running", url)
	case !arrived:
		_ = b.RunScript(ctx, in, linksScript, "giveUp", nil, url) // If this fails, the link is only tried once more.
		return ErrStayed
	}
	return nil
}
