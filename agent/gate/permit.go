package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/storage"
)

// permit returns nil once the call may be sent, and asks for each yes that this takes.
func (g *Gate) permit(ctx context.Context, c *call) error {
	t := c.tool
	if err := g.readRules(c); err != nil {
		return err
	}
	if c.rule.Action == storage.Block {
		return denied("the user has blocked this tool on %s", t.Origin)
	}
	if err := g.permitSite(ctx, c, t.Origin); err != nil {
		return err
	}
	if err := g.permitDisclosure(ctx, c, t.Origin, string(c.shownInput), false); err != nil {
		return err
	}
	if c.filled {
		if err := g.checkSchema(c); err != nil {
			return err
		}
	}
	warnings, err := g.warnings(c)
	switch {
	case err != nil:
		return err
	case t.Class == core.Consequential:
		return g.permitConsequential(ctx, c, warnings)
	case c.sensitive:
		return g.permitSensitive(ctx, c, warnings)
	case len(warnings) == 0 && g.needsNoCard(c):
		return nil
	}
	return g.permitChange(ctx, c, warnings)
}

// readRules asks the store at each call, since another process may have set a rule.
func (g *Gate) readRules(c *call) error {
	rules, err := g.cfg.Store.RulesFor(c.tool.Origin)
	if err != nil {
		return fmt.Errorf("the rules for this site cannot be read: %w", err)
	}
	rule, marked := ruleFor(rules, c.tool.Name)
	c.rule, c.sensitive = rule, c.tool.Sensitive || marked || c.Sensitive
	return nil
}

// warnings are the reasons for which a call needs a fresh card, whatever was granted.
func (g *Gate) warnings(c *call) (warnings []string, err error) {
	t := c.tool
	inDoubt := locked(g, func() bool {
		return g.doubts[doubtAbout(t, nil)] || len(g.doubts) > 0 && g.doubts[doubtAbout(t, c.shownInput)]
	})
	if !inDoubt && t.Class != core.Read {
		if inDoubt, err = g.cfg.Store.LeftUnknown(t.Origin, t.Name); err != nil {
			return nil, fmt.Errorf("the history cannot be read: %w", err)
		}
	}
	if inDoubt {
		warnings = append(warnings, "An earlier call of this tool was cut off. Its outcome is unknown: it may have happened, so check the site before you repeat it.")
	}
	if c.Caller != journal.ByHand && locked(g, func() bool { return g.task.refused[grantKey{t.Origin, t.Name}] }) {
		warnings = append(warnings, "This tool was turned down earlier in this task, by you or by the site.")
	}
	return warnings, nil
}

func (g *Gate) needsNoCard(c *call) bool {
	t := c.tool
	switch {
	case c.Caller == journal.ByHand:
		return true
	case c.rule.Action == storage.Ask:
		return false
	case t.Class == core.Read:
		return true
	case c.filled:
		return false
	case c.rule.Action == storage.Allow && (c.rule.Definition == "" || c.rule.Definition == t.definition()):
		return true
	}
	return locked(g, func() bool { return g.task.covers(t) })
}

func (g *Gate) permitChange(ctx context.Context, c *call, warnings []string) error {
	t := c.tool
	card := c.card(journal.KindChange, t.Origin, t.ClassReason)
	card.Warnings = warnings
	var covered []*Tool
	switch {
	case c.rule.Action == storage.Ask:
		card.Reason = "Your rule says to ask before this tool runs."
	case c.filled:
		card.Reason = "It gives the site private data that the assistant has not seen."
	case t.Class == core.Change && t.Origin != opaque:
		card.Answers = []journal.Answer{journal.Allow, journal.ForTask, journal.Always, journal.Deny}
		covered = coveredWith(t, g.Tools())
		for _, other := range covered {
			card.Covers = append(card.Covers, other.label())
		}
		card.Covers = append(card.Covers, "and later tools that browse or edit the cart")
	}
	d, err := g.askAbout(ctx, c, card)
	switch d.answer {
	case journal.ForTask:
		g.update(func() { g.task.grantAll(covered) })
	case journal.Always:
		err = g.cfg.Store.SetRule(storage.Rule{Origin: t.Origin, Tool: t.Name, Action: storage.Allow, Definition: t.definition()})
	}
	return err
}

func (g *Gate) permitSensitive(ctx context.Context, c *call, warnings []string) error {
	t := c.tool
	card := c.card(journal.KindSensitive, t.Origin, "It gives private data, which is kept from the assistant and from the history.")
	if t.Page.Unseen {
		card.Reason = "It was there before Chaperone joined the page, so what it gives counts as private."
	}
	if card.Warnings = warnings; t.Class == core.Change {
		card.Warnings = append(card.Warnings, t.ClassReason)
	}
	if c.Caller != journal.ByHand && c.Caller != journal.ByReplay {
		card.Answers = []journal.Answer{journal.Allow, journal.Share, journal.Deny}
	}
	d, err := g.askAbout(ctx, c, card)
	if d.answer == journal.Share {
		g.share(c, t.Origin)
	}
	return err
}

// share cuts the session down before the values exist, since the model may put them into other words.
func (g *Gate) share(c *call, origin string) {
	c.shared = true
	if !g.cfg.Journal.Reduced() {
		g.cfg.Journal.Record(journal.SessionReduced{Cause: journal.ReducedByShare, Origin: origin, Tool: c.name()})
	}
}

// permitDisclosure asks before a value in the scrubbed text goes to an origin that it did not come from. In an
// address every value asks, since addresses end up in logs and in other sites' hands.
func (g *Gate) permitDisclosure(ctx context.Context, c *call, origin, text string, inAddress bool) error {
	uses, err := g.cfg.Vault.Uses(text)
	if err != nil {
		return invalid("%v", err)
	}
	var sources []string
	for _, use := range uses {
		if origin == opaque {
			return denied("private data cannot go to a frame that has no origin")
		}
		if use.Origin != origin || inAddress {
			sources = append(sources, strings.Replace(use.Origin, opaque, "a frame with no origin", 1))
		}
	}
	if len(sources) == 0 {
		return nil
	}
	slices.Sort(sources)
	if sources = slices.Compact(sources); sources[0] == "" {
		sources[0] = "this conversation"
	}
	reason := fmt.Sprintf("This sends private data from %s to %s.", strings.Join(sources, " and "), origin)
	if inAddress {
		reason += " It goes in the address, which the site may log."
	}
	_, err = g.askAbout(ctx, c, c.card(journal.KindDisclosure, origin, reason))
	return err
}
