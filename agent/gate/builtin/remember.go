package builtin

import (
	"context"
	"strings"

	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
	"chaperone/agent/vault/contact"
)

// MaxFact is the length of the longest fact, in bytes.
const MaxFact = 500

func (t *Tools) remember(ctx context.Context, c Call) (Output, error) {
	fact := strings.Join(strings.Fields(c.text("fact")), " ")
	switch j := t.Journal; {
	case fact == "" || len(fact) > MaxFact:
		return Output{}, ending.Invalid("a fact is one short sentence")
	case j.Private():
		return Output{}, ending.Denied("a private session remembers nothing")
	case j.Reduced():
		return Output{}, ending.Denied("nothing is remembered after private data was shared")
	case t.Vault.Holds(fact) || contact.HasAddress(fact):
		return Output{}, t.offerDetails(fact)
	}
	card := policy.Card{Kind: journal.KindMemory, Answers: policy.YesOrNo, Reason: "Later tasks, on every site, would start with this."}
	ask := func(policy.Call) policy.Decision { return policy.Decision{Card: &card} }
	if _, err := c.Permit(ctx, policy.Tool{Origin: t.Pages.Current().Origin}, ask); err != nil {
		return Output{}, err
	}
	if _, err := t.Store.AddFact(fact); err != nil {
		return Output{}, err
	}
	return Output{Value: "Remembered."}, nil
}

// offerDetails refuses to remember private data, and says where it can be kept.
func (t *Tools) offerDetails(fact string) error {
	if contact.HasAddress(fact) {
		t.Vault.SealValue(vault.FromPerson, "", fact) // Once it is known, the call that proposed it is scrubbed too.
	}
	return ending.Denied("private data is never remembered: a name, e-mail, phone or address can be kept in Settings, under My details").
		Advise("Tell the user so. Chaperone fills those in without showing them to you.")
}
