package builtin

import (
	"context"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/site"
	"chaperone/agent/vault"
)

func (t *Tools) readPage(ctx context.Context, c Call) (Output, error) {
	t.Pages.RulesChanged()
	now, tab := t.Pages.Current(), t.Pages.Tab()
	if !site.IsWeb(now.URL) {
		return Output{}, ending.Invalid("no web page is open; use open_page first")
	}
	decide := func(facts policy.Call) policy.Decision { return policy.DecideRead(facts, len(now.Tools) > 0, t.Policy) }
	shared, err := c.Permit(ctx, policy.Tool{Origin: now.Origin, Sensitive: now.HasSensitiveTool()}, decide)
	if err != nil {
		return Output{}, err
	}
	t.Journal.Append(journal.CallSent{Call: c.ID})
	page, err := t.Pages.Browser().ReadPage(ctx, tab, t.Policy.MayUse)
	if err == nil && !shared {
		err = t.Pages.LearnFromMarkup(ctx)
	}
	if err != nil {
		return Output{}, err
	}
	// The yes was for that document, with the tools that it had.
	t.Pages.Sync()
	if after := t.Pages.Current(); after.Document != now.Document || !shared && after.HasSensitiveTool() {
		return Output{}, ending.Gone
	}
	t.given.addLinks(page.Links)
	text := vault.DefuseText(page.Text)
	if !shared {
		text = t.Vault.SealPage(now.Origin, text)
	}
	r := Output{Value: text, Origin: now.Origin, Untrusted: true}
	if len(page.Skipped) > 0 {
		r.Notes = append(r.Notes, "Frames of other sites were left out: "+core.Clip(strings.Join(page.Skipped, ", "), core.MaxSentence))
	}
	return r, nil
}
