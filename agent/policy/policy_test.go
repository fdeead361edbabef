package policy

import (
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
)

const shop, elsewhere = "https://shop.example.com", "https://other.example.org"

func tool(name string, verdict classify.Verdict) Tool {
	return Tool{Origin: shop, Name: name, Title: name, Definition: "v1", Verdict: verdict}
}

var (
	search   = tool("search", classify.Verdict{Class: core.Read, Routine: true})
	add      = tool("add", classify.Verdict{Class: core.Change, Routine: true})
	coupon   = tool("coupon", classify.Verdict{Class: core.Change, Routine: true})
	shipIt   = tool("ship_it", classify.Verdict{Class: core.Change})
	checkout = tool("checkout", classify.Verdict{Class: core.Consequential, MayBuy: true})
	message  = tool("message", classify.Verdict{Class: core.Consequential})
)

func changed(t Tool, change func(*Tool)) Tool {
	change(&t)
	return t
}

func private(t Tool) Tool   { return changed(t, func(t *Tool) { t.Sensitive = true }) }
func redefined(t Tool) Tool { return changed(t, func(t *Tool) { t.Definition = "v2" }) }
func on(origin string, t Tool) Tool {
	return changed(t, func(t *Tool) { t.Origin = origin })
}

func grantTask(t Tool) func(*State) {
	return func(s *State) {
		s.NoteYes(t, Card{Kind: journal.KindChange}, journal.ForTask, CoveredWith(t, []Tool{search, add, shipIt, checkout}))
	}
}

func stateAfter(steps ...func(*State)) *State {
	s := NewState(false, nil)
	s.BeginTask(shop)
	for _, step := range steps {
		step(s)
	}
	return s
}

func summary(d Decision) string {
	if d.Refusal != "" {
		return "refuse"
	}
	if len(d.Access) == 0 && d.Card == nil {
		return "run"
	}
	var cards []string
	for _, card := range d.Access {
		cards = append(cards, string(card.Kind))
	}
	if card := d.Card; card != nil {
		cards = append(cards, string(card.Kind)+[]string{"", "+cart", "+purchase"}[card.Shows]+strings.Repeat("!", len(card.Warnings)))
	}
	return strings.Join(cards, " ")
}

func TestDecide(t *testing.T) {
	type steps = []func(*State)
	granted := steps{grantTask(add)}
	for name, row := range map[string]struct {
		before steps
		call   Call
		want   string
	}{
		"a read runs":                             {nil, Call{Tool: search}, "run"},
		"a change asks":                           {nil, Call{Tool: add}, "change"},
		"an unrecognised change shows the cart":   {nil, Call{Tool: shipIt}, "change+cart"},
		"a purchase shows the order":              {nil, Call{Tool: checkout}, "consequential+purchase"},
		"a message is no purchase":                {nil, Call{Tool: message}, "consequential"},
		"a private read asks":                     {granted, Call{Tool: private(search)}, "sensitive"},
		"a grant covers its tool":                 {granted, Call{Tool: add}, "run"},
		"a grant covers later routine tools":      {granted, Call{Tool: coupon}, "run"},
		"a grant covers no unrecognised tool":     {granted, Call{Tool: shipIt}, "change+cart"},
		"a grant covers no purchase":              {granted, Call{Tool: checkout}, "consequential+purchase"},
		"a grant covers no other site":            {granted, Call{Tool: on(elsewhere, add)}, "site change"},
		"a grant covers the tool on its card":     {steps{grantTask(shipIt)}, Call{Tool: shipIt}, "run"},
		"but not once it is redefined":            {steps{grantTask(shipIt)}, Call{Tool: redefined(shipIt)}, "change+cart"},
		"a grant ends with its task":              {steps{grantTask(add), (*State).EndTask}, Call{Tool: add}, "change"},
		"a revoked tool asks":                     {steps{grantTask(add), func(s *State) { s.Revoke(shop, "add") }}, Call{Tool: add}, "change"},
		"the page's refusal outweighs a grant":    {steps{grantTask(add), func(s *State) { s.NoteRefusedByPage(add) }}, Call{Tool: add}, "change!"},
		"an unknown outcome outweighs a grant":    {steps{grantTask(add), func(s *State) { s.NoteUnknownOutcome(add) }}, Call{Tool: add}, "change!"},
		"so does one from an earlier session":     {granted, Call{Tool: add, OutcomeUnknown: true}, "change!"},
		"a rule allows":                           {nil, Call{Tool: shipIt, Rule: Rule{Allow: true, Definition: "v1"}}, "run"},
		"always ends with the definition":         {nil, Call{Tool: redefined(add), Rule: Rule{Allow: true, Definition: "v1"}}, "change"},
		"no rule allows a purchase":               {nil, Call{Tool: checkout, Rule: Rule{Allow: true}}, "consequential+purchase"},
		"a rule asks before a read":               {nil, Call{Tool: search, Rule: Rule{Ask: true}}, "change"},
		"a rule blocks even the person":           {nil, Call{Caller: journal.ByHand, Tool: search, Rule: Rule{Block: true}}, "refuse"},
		"the person's own change runs anywhere":   {nil, Call{Caller: journal.ByHand, Tool: on(elsewhere, shipIt)}, "run"},
		"the person's own purchase asks":          {nil, Call{Caller: journal.ByHand, Tool: checkout}, "consequential+purchase"},
		"a replay's change asks":                  {nil, Call{Caller: journal.ByReplay, Tool: add}, "change"},
		"a named site needs no card":              {steps{func(s *State) { s.NoteUserText("try other.example.org") }}, Call{Tool: on(elsewhere, search)}, "run"},
		"starting on an unasked site allows none": {steps{func(s *State) { s.NoteUnaskedSite(elsewhere); s.BeginTask(elsewhere) }}, Call{Tool: on(elsewhere, search)}, "site"},
		"a private value asks to leave its site":  {nil, Call{Tool: search, Secrets: []Secret{{Origin: elsewhere}}}, "disclosure"},
		"it never goes to a frame with no origin": {nil, Call{Tool: on("null", search), Secrets: []Secret{{Origin: shop}}}, "refuse"},
	} {
		if got := summary(Decide(row.call, stateAfter(row.before...))); got != row.want {
			t.Errorf("%s: got %q, want %q", name, got, row.want)
		}
	}
}

func TestDecideOpen(t *testing.T) {
	for name, row := range map[string]struct {
		call        Call
		madeUpQuery bool
		want        string
	}{
		"an ordinary address":          {Call{Tool: search}, false, "run"},
		"a made-up query":              {Call{Tool: search}, true, "change"},
		"one that a site card shows":   {Call{Tool: on(elsewhere, search)}, true, "site"},
		"an address that acts":         {Call{Tool: add}, false, "change"},
		"a checkout's last step":       {Call{Caller: journal.ByHand, Tool: checkout}, false, "consequential+purchase"},
		"the site's own private value": {Call{Tool: search, Secrets: []Secret{{Origin: shop}}}, false, "disclosure"},
	} {
		if got := summary(DecideOpen(row.call, row.madeUpQuery, stateAfter())); got != row.want {
			t.Errorf("%s: got %q, want %q", name, got, row.want)
		}
	}
}

func TestWhichCartReadersTheGateMayCall(t *testing.T) {
	allowed := func(s *State) { s.NoteYes(private(search), Card{Kind: journal.KindSensitive}, journal.Allow, nil) }
	for name, row := range map[string]struct {
		state           *State
		call            Call
		onlyReads, want bool
	}{
		"one that is marked read-only":       {stateAfter(), Call{Tool: search}, false, true},
		"one that plainly only reads":        {stateAfter(), Call{Tool: add}, true, true},
		"one that may do more":               {stateAfter(), Call{Tool: add}, false, false},
		"one that a rule asks about":         {stateAfter(), Call{Tool: search, Rule: Rule{Ask: true}}, true, false},
		"a private one":                      {stateAfter(), Call{Tool: private(search)}, true, false},
		"a private one that was allowed":     {stateAfter(allowed), Call{Tool: private(search)}, true, true},
		"one allowed in an earlier task":     {stateAfter(allowed, (*State).EndTask), Call{Tool: private(search)}, true, false},
		"one redefined since it was allowed": {stateAfter(allowed), Call{Tool: redefined(private(search))}, true, false},
	} {
		if got := MayReadCart(row.call, row.onlyReads, row.state); got != row.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
