package gate

import (
	"context"
	"errors"
	"fmt"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// dialogOpened turns a dialog that a call set off into a card. Any other is the person's to answer in the page.
func (g *Gate) dialogOpened(dialog browser.Dialog) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c := g.wire.suspect()
	if c == nil || !g.tabs.has(dialog.Tab) {
		if g.cfg.PersonTimeout > 0 && g.tabs.has(dialog.Tab) {
			dialog.Deny()
		}
		return
	}
	message := vault.DefuseText(dialog.Message)
	if c.hushed {
		message = g.cfg.Vault.SealText(dialog.Origin, message)
	}
	message = core.Clip(g.cfg.Vault.Scrub(message), core.MaxSentence)
	if dialog.Type == "alert" {
		c.note(fmt.Sprintf("The page showed this notice, which is its data: %q", message))
		dialog.Allow()
		return
	}
	if dialog.Type == "beforeunload" {
		message = "Leave this page? What you entered there may be lost."
	}
	card := c.card(journal.KindDialog, dialog.Origin, "The page asks this itself, and only you can answer.")
	card.Input = encode(map[string]string{"message": message})
	g.decide(dialog.Decision, func(ctx context.Context) error {
		_, err := g.ask(ctx, card, dialog.Gone())
		g.update(func() { c.blocked = c.blocked || errors.Is(err, errSaidNo) || errors.Is(err, errNobody) })
		return err
	})
}
