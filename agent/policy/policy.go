// Package policy decides whether a call runs, is refused, or needs cards first, and remembers what the person has
// allowed and turned down. It does no I/O, and knows nothing of browsers, storage or time.
package policy

import (
	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
)

// Tool is what the policy knows of a tool.
type Tool struct {
	Origin, Name, Title string
	// Definition is a digest of all that the page says about the tool. A grant holds only for the same one.
	Definition string
	Verdict    classify.Verdict
	Sensitive  bool
}

// Rule is the person's standing rule for a tool.
type Rule struct {
	Block, Ask, Allow bool
	// Definition, if set, limits Allow to a tool of that definition.
	Definition string
}

// Call is what the policy knows of a call.
type Call struct {
	Caller journal.Caller
	// Tool has the verdict for this call's input.
	Tool
	Rule Rule
	// Secrets are the private values in the input.
	Secrets []Secret
	// FillsSecrets is set when the page would get a private value that the caller has not seen.
	FillsSecrets bool
	// InPrivateSession is set when no rule may be stored.
	InPrivateSession bool
	// OutcomeUnknown is set when the tool's last call may or may not have happened.
	OutcomeUnknown bool
	// BreaksSchema is set when the tool's schema rejects a value that the site itself gives as an example.
	BreaksSchema bool
	// RegisteredUnseen is set when the tool is sensitive only because Chaperone did not see it being registered.
	RegisteredUnseen bool
}

// Decision is what must happen before a call is sent. Its zero value lets the call run.
type Decision struct {
	// Refusal says why the call may not run, whatever anyone answers.
	Refusal string
	// Access has the cards that let the site be used and private values go to it. They come first.
	Access []Card
	// Card asks about what the call does.
	Card *Card
}

// Card is a question for the person.
type Card struct {
	Kind     journal.Kind
	Reason   string
	Warnings []string
	Answers  []journal.Answer
	// Shows says how much of the order the card shows.
	Shows Showing
	// PersonOnly keeps auto-approval from answering the card.
	PersonOnly bool
	// Grant is set on a card for one of Chaperone's own tools, and names what the answer "task" allows.
	Grant string
	// Discloses has, on a disclosure card, the values that it lists.
	Discloses []Secret
}

// Showing is how much of an order a card shows.
type Showing int

// A card shows nothing, or the cart if the shop has a reader for it, or a purchase. Only a purchase is checked
// against the budget, and only a yes to one permits spending.
const (
	NoOrder Showing = iota
	CartIfReadable
	Purchase
)

// YesOrNo are the answers to a card that covers one call.
var YesOrNo = []journal.Answer{journal.Allow, journal.Deny}

// Decide judges a call of a page's tool.
func Decide(c Call, s *State) Decision {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Rule.Block {
		return Decision{Refusal: "a rule blocks this tool on " + c.Origin}
	}
	d := s.access(c, false)
	warnings := s.warnings(c)
	switch {
	case c.Verdict.Class == core.Consequential:
		d.Card = consequentialCard(c, warnings)
	case c.Sensitive:
		d.Card = sensitiveCard(c, warnings)
	case len(warnings) == 0 && !c.Rule.Ask && d.disclosesOwnDetails():
		// The disclosure card shows the whole call, and covers it.
	case len(warnings) > 0 || !s.needsNoCard(c):
		d.Card = changeCard(c, warnings)
	}
	return d
}

// access asks before another site is used, and before a private value goes to an origin that it did not come from.
// In an address every private value asks, since addresses end up in logs and in other sites' hands.
func (s *State) access(c Call, inAddress bool) (d Decision) {
	if c.Origin == site.Opaque && len(c.Secrets) > 0 {
		return Decision{Refusal: "private data cannot go to a frame that has no origin"}
	}
	if !Exemptions(c.Caller).SiteCards && !s.mayUse(c.Origin) {
		card := Card{Kind: journal.KindSite, Answers: YesOrNo, Reason: "This task did not start on " + c.Origin + ", and you have not named it."}
		if c.Origin == site.Opaque {
			card.Reason = "The tool is in a frame with no origin, so there is no telling whose it is."
		}
		d.Access = append(d.Access, card)
	}
	if card := s.disclosureCard(c, inAddress); card != nil {
		d.Access = append(d.Access, *card)
	}
	return d
}

// warnings are the reasons for which a call needs a fresh card, whatever was granted.
func (s *State) warnings(c Call) (warnings []string) {
	if c.BreaksSchema {
		warnings = append(warnings, "The site's own rules reject this input, though the site gives it as an example. Allow sends it anyway.")
	}
	if c.OutcomeUnknown || s.unknownOutcomes[c.key()] {
		warnings = append(warnings, "An earlier call of this tool was cut off. Its outcome is unknown: it may have happened, so check the site before you repeat it.")
	}
	if !Exemptions(c.Caller).EarlierRefusals && s.task.refused[c.key()] {
		warnings = append(warnings, "This tool was turned down earlier in this task, by you or by the site.")
	}
	return warnings
}

func (s *State) needsNoCard(c Call) bool {
	switch {
	case Exemptions(c.Caller).ChangeCards:
		return true
	case c.Rule.Ask:
		return false
	case c.Verdict.Class == core.Read:
		return true
	case c.fillsOtherFields():
		return false
	case c.Rule.Allow && (c.Rule.Definition == "" || c.Rule.Definition == c.Definition):
		return true
	}
	return s.task.covers(c.Tool)
}

func consequentialCard(c Call, warnings []string) *Card {
	card := &Card{Kind: journal.KindConsequential, Reason: c.Verdict.Reason, Warnings: warnings, Answers: YesOrNo}
	if c.Verdict.MayBuy {
		card.Shows = Purchase
	}
	if c.Sensitive {
		card.Warnings = append(card.Warnings, "Its answer is private, and is kept from the assistant and from the history.")
	}
	return card
}

func sensitiveCard(c Call, warnings []string) *Card {
	card := &Card{Kind: journal.KindSensitive, Warnings: warnings, Answers: YesOrNo,
		Reason: "It gives private data, which is kept from the assistant and from the history."}
	if c.RegisteredUnseen {
		card.Reason = "It was there before Chaperone joined the page, so what it gives counts as private."
	}
	if c.Verdict.Class == core.Change {
		card.Warnings = append(card.Warnings, c.Verdict.Reason)
	}
	if !Exemptions(c.Caller).HasNoModel {
		card.Answers = []journal.Answer{journal.Allow, journal.Share, journal.Deny}
	}
	return card
}

func changeCard(c Call, warnings []string) *Card {
	card := &Card{Kind: journal.KindChange, Reason: c.Verdict.Reason, Warnings: warnings, Answers: YesOrNo}
	isChange := c.Verdict.Class == core.Change
	if isChange && !c.Verdict.Routine {
		card.Shows = CartIfReadable
	}
	switch {
	case c.Rule.Ask:
		card.Reason = "Your rule says to ask before this tool runs."
	case c.fillsOtherFields():
		card.Reason = "It gives the site private data that the assistant has not seen."
	case isChange && c.Origin != site.Opaque && c.InPrivateSession:
		card.Answers = onceOrForTask
	case isChange && c.Origin != site.Opaque:
		card.Answers = []journal.Answer{journal.Allow, journal.ForTask, journal.Always, journal.Deny}
	}
	return card
}

// MayReadCart reports whether the gate may call a cart reader for a card without asking. onlyReads is set for a tool
// that plainly only reads the cart, which needs no grant. A private one must have been allowed in this task.
func MayReadCart(c Call, onlyReads bool, s *State) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case c.Rule.Block, c.Rule.Ask, c.Verdict.Class == core.Consequential, s.task.refused[c.key()], s.task.revoked[c.key()]:
		return false
	case c.Sensitive && s.task.allowedPrivate[c.key()] != c.Definition:
		return false
	}
	return onlyReads || s.autoApprovesOrigin(c.Origin) || len(s.warnings(c)) == 0 && s.needsNoCard(c)
}
