package gate

import (
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
)

// readSecrets looks at the scrubbed input, which also has a handle where a known value was written out.
func (g *Gate) readSecrets(c *call) error {
	uses, err := g.cfg.Vault.Uses(string(c.shownInput))
	if err != nil {
		return ending.Invalid("%v", err)
	}
	for _, use := range uses {
		secret := policy.Secret{Handle: use.Handle, Label: use.Label, IsContact: use.IsContact, OwnKind: use.OwnKind}
		if use.Origin == vault.FromDetails {
			secret.IsDetail, secret.Label = true, vault.DetailInWords(use.Label)
		} else {
			secret.Origin = use.Origin
		}
		c.facts.Secrets = append(c.facts.Secrets, secret)
	}
	c.facts.FillsSecrets = c.filled
	return nil
}

func (c *call) source() vault.Source {
	return vault.Source{Origin: c.tool.Origin, Tool: c.tool.Name, Schema: c.tool.OutputSchema}
}

// sealingExtent says how much of a call's answer is sealed. A tool that gets a private value may give it back in any
// shape, reversed or as coordinates. So its answer stays readable only as far as the call is plainly a step of a
// checkout: it changes something, and each value goes into a field that asks for it.
func (c *call) sealingExtent() vault.Extent {
	switch {
	case c.facts.Sensitive:
		return vault.Sensitive
	case !c.filled:
		return vault.PrivateParts
	case c.Caller == journal.ByPage || c.tool == nil:
		return vault.AllValues
	}
	verdict := c.facts.Verdict
	changes := c.mayChange()
	switch ownKinds := c.facts.FillsOwnKinds(); {
	case ownKinds && changes:
		return vault.AllButOrderAndMessages
	case ownKinds, changes && (verdict.Routine || verdict.MayBuy):
		return vault.AllButOrder
	}
	return vault.AllValues
}

// sealError seals what a tool threw. A stack repeats the message, and is kept only if that holds nothing private.
func (g *Gate) sealError(c *call, r *Result) {
	extent := c.sealingExtent()
	sealed := g.cfg.Vault.SealError(c.source(), r.Error, extent)
	if sealed != r.Error || extent > vault.PrivateParts {
		r.Error, r.Stack, r.Sealed = sealed, "", extent >= vault.AllButOrder
	}
}
