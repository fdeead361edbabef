package gate

import (
	"context"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/site"
	"chaperone/agent/vault"
)

func (g *Gate) readPage(ctx context.Context, c *call) Result {
	g.pages.RulesChanged()
	now, tab := g.pages.Current(), g.pages.Tab()
	if !site.IsWeb(now.URL) {
		return failed(invalid("no web page is open; use open_page first"))
	}
	c.facts.Origin, c.facts.Sensitive = now.Origin, now.HasSensitiveTool()
	if err := g.permit(ctx, c, policy.DecideRead(c.facts, len(now.Tools) > 0, g.policy)); err != nil {
		return failed(err)
	}
	g.cfg.Journal.Append(journal.CallSent{Call: c.id})
	page, err := g.pages.Browser().ReadPage(ctx, tab, g.policy.MayUse)
	if err != nil {
		return failed(err)
	}
	// The yes was for that document, with the tools that it had.
	g.pages.Sync()
	if after := g.pages.Current(); after.Document != now.Document || !c.shared && after.HasSensitiveTool() {
		return failed(errGone)
	}
	g.given.addLinks(page.Links)
	text := vault.DefuseText(page.Text)
	if !c.shared {
		text = g.cfg.Vault.SealPage(now.Origin, text)
	}
	r := done(text)
	r.Origin, r.Untrusted = now.Origin, true
	if len(page.Skipped) > 0 {
		r.Notes = append(r.Notes, "Frames of other sites were left out: "+core.Clip(strings.Join(page.Skipped, ", "), core.MaxSentence))
	}
	return r
}
