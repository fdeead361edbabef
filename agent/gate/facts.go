package gate

import (
	"fmt"

	"chaperone/agent/core"
	"chaperone/agent/policy"
	"chaperone/storage"
)

func policyTool(t *Tool) policy.Tool {
	return policy.Tool{Origin: t.Origin, Name: t.Name, Title: t.Label(), Definition: t.Definition(), Verdict: t.Verdict, Sensitive: t.Sensitive}
}

// readFacts completes what the policy needs to know of a page tool's call. It asks the store each time, since another
// process may have set a rule.
func (g *Gate) readFacts(c *call) error {
	facts := &c.facts
	rules, err := g.cfg.Store.RulesFor(facts.Origin)
	if err != nil {
		return fmt.Errorf("the rules for this site cannot be read: %w", err)
	}
	facts.Sensitive, facts.RegisteredUnseen = facts.Sensitive || c.Sensitive, c.tool.Page.Unseen
	for _, r := range rules {
		switch {
		case r.Tool != facts.Name:
		case r.Action == storage.MarkSensitive:
			facts.Sensitive = true
		default:
			facts.Rule = policy.Rule{Block: r.Action == storage.Block, Ask: r.Action == storage.Ask, Allow: r.Action == storage.Allow, Definition: r.Definition}
		}
	}
	if facts.Verdict.Class != core.Read {
		if facts.OutcomeUnknown, err = g.cfg.Store.LeftUnknown(facts.Origin, facts.Name); err != nil {
			return fmt.Errorf("the history cannot be read: %w", err)
		}
		if facts.OutcomeUnknown && facts.Verdict.Spends && g.ledgerCovers(facts.Origin) {
			facts.OutcomeUnknown = false
		}
	}
	facts.InPrivateSession = g.cfg.Journal.Private()
	return g.readSecrets(c)
}

// markedSensitive gives the names of an origin's tools that the person has marked as sensitive.
func (g *Gate) markedSensitive(origin string) (tools []string) {
	rules, _ := g.cfg.Store.RulesFor(origin) // A call reads them again, and fails if it cannot.
	for _, r := range rules {
		if r.Action == storage.MarkSensitive {
			tools = append(tools, r.Tool)
		}
	}
	return tools
}
