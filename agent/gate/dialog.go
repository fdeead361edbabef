package gate

import (
	"context"
	"errors"
	"fmt"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// dialogOpened turns a dialog that a call set off into a card. Any other is the person's to answer in the page.
func (g *Gate) dialogOpened(dialog browser.Dialog) {
	c, ours := g.tripwire.Suspect(), g.pages.Owns(dialog.Tab)
	if c == nil || !ours {
		if g.cfg.PersonTimeout > 0 && ours {
			dialog.Deny()
		}
		return
	}
	message := g.cfg.Vault.SealError(vault.Source{Origin: dialog.Origin}, vault.DefuseText(dialog.Message), c.sealingExtent())
	message = core.Clip(g.cfg.Vault.Scrub(message), core.MaxSentence)
	if dialog.Type == "alert" {
		c.effects.note(fmt.Sprintf("The page showed this notice, which is its data: %q", message))
		dialog.Allow()
		return
	}
	if dialog.Type == "beforeunload" {
		message = "Leave this page? What you entered there may be lost."
	}
	asked := c.card(policy.Card{Kind: journal.KindDialog, Answers: policy.YesOrNo, Reason: "The page asks this itself, and only you can answer."})
	asked.Origin, asked.Input = dialog.Origin, encode(map[string]string{"message": message})
	g.tripwire.Decide(g.stopContext(), c.Caller, dialog.Decision, func(ctx context.Context) error {
		_, err := g.person.Ask(ctx, prompt.Card{ApprovalAsked: asked, Gone: dialog.Gone()})
		if errors.Is(err, ending.SaidNo) || errors.Is(err, ending.NobodyToAsk) {
			c.effects.update(func(seen *seenEffects) { seen.blocked = true })
		}
		return err
	})
}
