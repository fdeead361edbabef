package policy

import "chaperone/agent/journal"

// Exempt is what a caller may skip. No caller skips a blocking rule, a sensitive or consequential card, the budget or
// the tripwire.
type Exempt struct {
	// SiteCards and ChangeCards are skipped by the person, for whom making the call is the yes.
	SiteCards, ChangeCards bool
	// EarlierRefusals lets the caller ask again for what was turned down.
	EarlierRefusals bool
	// SchemaCheck lets the caller ask for an input to be sent although it breaks the tool's schema.
	SchemaCheck bool
	// DebuggingTools lets the caller use the tools that a page offers to developers alone.
	DebuggingTools bool
	// HasNoModel is set when there is no model to share a private result with.
	HasNoModel bool
	// UncheckedPurchases lets auto-approval answer a purchase that the budget cannot check, or that follows an order of
	// unknown state.
	UncheckedPurchases bool
}

var exemptions = map[journal.Caller]Exempt{
	journal.ByHand:   {SiteCards: true, ChangeCards: true, EarlierRefusals: true, SchemaCheck: true, DebuggingTools: true, HasNoModel: true, UncheckedPurchases: true},
	journal.ByReplay: {SchemaCheck: true, DebuggingTools: true, HasNoModel: true, UncheckedPurchases: true},
	journal.ByEval:   {UncheckedPurchases: true},
}

// Exemptions gives what a caller may skip. The model and an MCP client skip nothing.
func Exemptions(caller journal.Caller) Exempt { return exemptions[caller] }
