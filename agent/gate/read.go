package gate

import (
	"context"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

func (g *Gate) readPage(ctx context.Context, c *call) Result {
	g.RulesChanged()
	now, tab := locked(g, func() shown { return g.shown }), g.currentTab()
	origin := now.page.Origin
	if !isWeb(now.page.URL) {
		return failed(invalid("no web page is open; use open_page first"))
	}
	if err := g.permitSite(ctx, c, origin); err != nil {
		return failed(err)
	}
	if err := g.permitReading(ctx, c, now); err != nil {
		return failed(err)
	}
	g.cfg.Journal.Append(journal.CallSent{Call: c.id})
	page, err := g.cfg.Browser.ReadPage(ctx, tab, g.mayUse)
	if err != nil {
		return failed(err)
	}
	// The yes was for that document, with the tools that it had.
	g.sync()
	if after := locked(g, func() shown { return g.shown }); after.document != now.document || !c.shared && hasSensitive(after.tools) {
		return failed(errGone)
	}
	r := done(vault.DefuseText(page.Text))
	r.Origin, r.Untrusted = origin, true
	if len(page.Skipped) > 0 {
		r.Notes = append(r.Notes, "Frames of other sites were left out: "+core.Clip(strings.Join(page.Skipped, ", "), core.MaxSentence))
	}
	return r
}

func hasSensitive(tools []*Tool) bool {
	return slices.ContainsFunc(tools, func(t *Tool) bool { return t.Sensitive })
}

func (g *Gate) permitReading(ctx context.Context, c *call, now shown) error {
	origin := now.page.Origin
	switch {
	case hasSensitive(now.tools):
		card := c.card(journal.KindSensitive, origin, "This page has private data, and the assistant would read all that it shows.")
		card.Answers = []journal.Answer{journal.Share, journal.Deny}
		_, err := g.askAbout(ctx, c, card)
		if err == nil {
			g.endPictures()
			g.share(c, origin)
		}
		return err
	case len(now.tools) == 0 || c.Caller == journal.ByHand || locked(g, func() bool { return g.task.grantsOwn(grantKey{origin, ReadPage}) }):
		return nil
	}
	return g.permitOwn(ctx, c, c.card(journal.KindChange, origin, "This page offers tools, and may show more than it means an assistant to see."), "Read pages")
}
