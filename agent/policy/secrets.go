package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/site"
)

// Secret is a private value in a call's input.
type Secret struct {
	Handle, Label string
	// Origin is the site that it came from. It is empty for one of the person's details, and for a value from the conversation.
	Origin   string
	IsDetail bool
	// IsContact is set for a name, an address, an e-mail address or a phone number.
	IsContact bool
	// OwnKind is set if it goes only into fields that ask for such a value.
	OwnKind bool
}

// isPersons reports whether the person gave the value themselves, in their details or in a message.
func (v Secret) isPersons() bool { return v.IsDetail || v.Origin == "" && v.IsContact }

func (v Secret) source() string {
	switch {
	case v.IsDetail:
		return "My details"
	case v.Origin == "":
		return "this conversation"
	case v.Origin == site.Opaque:
		return "a frame with no origin"
	}
	return v.Origin
}

type disclosure struct{ origin, handle string }

// FillsOwnKinds reports whether the call has private values, and each goes into a field that asks for such a value.
func (c Call) FillsOwnKinds() bool {
	return len(c.Secrets) > 0 && !slices.ContainsFunc(c.Secrets, func(v Secret) bool { return !v.OwnKind })
}

// fillsOtherFields is true for a call that no grant covers, because it may put an address into a review or a message.
func (c Call) fillsOtherFields() bool { return c.FillsSecrets && !c.FillsOwnKinds() }

// mayHave reports whether an origin may get a value without a disclosure card: the value came from it, or the person
// has let it have this detail in this task, or they wrote the value for a site that they chose.
func (s *State) mayHave(origin string, v Secret) bool {
	if !v.isPersons() {
		return v.Origin == origin
	}
	writtenForSite := !v.IsDetail && s.chosen[site.Of(origin)]
	return v.OwnKind && (writtenForSite || s.task.disclosed[disclosure{origin, v.Handle}])
}

// disclosureCard lists the values that may not go to the call's origin unasked, or is nil if there are none.
func (s *State) disclosureCard(c Call, inAddress bool) *Card {
	card := &Card{Kind: journal.KindDisclosure, Answers: YesOrNo}
	var sources, labels []string
	for _, v := range c.Secrets {
		if inAddress || !s.mayHave(c.Origin, v) {
			card.Discloses = append(card.Discloses, v)
			sources, labels = append(sources, v.source()), append(labels, cmp.Or(v.Label, "a private value"))
		}
	}
	if len(card.Discloses) == 0 {
		return nil
	}
	slices.Sort(sources)
	slices.Sort(labels)
	card.Reason = fmt.Sprintf("This sends private data from %s to %s: %s.",
		strings.Join(slices.Compact(sources), " and "), c.Origin, strings.Join(slices.Compact(labels), ", "))
	if inAddress {
		card.Reason += " It goes in the address, which the site may log."
	} else if c.fillsOtherFields() {
		card.Warnings = []string{"Some of it goes into a field that does not ask for such data."}
	}
	return card
}

// disclosesOwnDetails reports whether there is a disclosure card, and it lists only what the person gave themselves.
func (d Decision) disclosesOwnDetails() bool {
	return slices.ContainsFunc(d.Access, func(card Card) bool {
		return len(card.Discloses) > 0 && !slices.ContainsFunc(card.Discloses, func(v Secret) bool { return !v.isPersons() })
	})
}

func (s *State) noteDisclosed(origin string, values []Secret) {
	for _, v := range values {
		s.task.disclosed[disclosure{origin, v.Handle}] = true
	}
}
