package policy

import (
	"chaperone/agent/core"
	"chaperone/agent/journal"
)

var onceOrForTask = []journal.Answer{journal.Allow, journal.ForTask, journal.Deny}

// DecideOpen judges the opening of an address, whose verdict the call has. madeUpQuery is set when the address has a
// query that neither the person nor a page has given.
func DecideOpen(c Call, madeUpQuery bool, s *State) Decision {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.access(c, true)
	switch {
	case c.Verdict.Class == core.Consequential:
		d.Card = consequentialCard(c, nil)
	case Exemptions(c.Caller).ChangeCards:
	case c.Verdict.Class == core.Change:
		d.Card = &Card{Kind: journal.KindChange, Answers: YesOrNo, Reason: c.Verdict.Reason}
	case !madeUpQuery, s.anySite, s.task.coversOwn(c.key()):
	case !s.mayUse(c.Origin): // The site card shows the address already.
	default:
		d.Card = &Card{Kind: journal.KindChange, Answers: onceOrForTask, Grant: "Open addresses with a query",
			Reason: "The assistant wrote this address itself, and what follows the “?” may change something."}
		if c.Caller == journal.ByReplay {
			d.Card.Reason = "This address comes from a recording, and what follows the “?” may change something."
		}
	}
	return d
}

// DecideRead judges the reading of a page. The call is Sensitive if one of the page's tools is.
func DecideRead(c Call, pageHasTools bool, s *State) Decision {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.access(c, false)
	switch {
	case c.Sensitive:
		d.Card = &Card{Kind: journal.KindSensitive, Answers: []journal.Answer{journal.Share, journal.Deny},
			Reason: "This page has private data, and the assistant would read all that it shows."}
	case pageHasTools && !Exemptions(c.Caller).ChangeCards && !s.task.coversOwn(c.key()):
		d.Card = &Card{Kind: journal.KindChange, Answers: onceOrForTask, Grant: "Read pages",
			Reason: "This page offers tools, and may show more than it means an assistant to see."}
	}
	return d
}
