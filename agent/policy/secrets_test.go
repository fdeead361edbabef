package policy

import (
	"slices"
	"testing"

	"chaperone/agent/journal"
)

func TestWherePrivateValuesMayGo(t *testing.T) {
	type steps = []func(*State)
	shops := Secret{Handle: "1", Origin: shop, IsContact: true, OwnKind: true}
	typed := Secret{Handle: "2", IsContact: true, OwnKind: true}
	email := Secret{Handle: "my.email", IsDetail: true, IsContact: true, OwnKind: true}
	phone := Secret{Handle: "my.tel", IsDetail: true, IsContact: true, OwnKind: true}
	card := Secret{Handle: "3", OwnKind: true}
	misplaced := func(v Secret) Secret {
		v.OwnKind = false
		return v
	}
	with := func(t Tool, values ...Secret) Call { return Call{Tool: t, Secrets: values, FillsSecrets: true} }
	grant := grantTask(add)
	disclose := func(s *State) { s.NoteYes(add, Decide(with(add, email), s).Access[0], journal.Allow, nil) }
	allowElsewhere := func(s *State) { s.AllowSite(elsewhere) }
	for name, row := range map[string]struct {
		before steps
		call   Call
		want   string
	}{
		"back into its own kind of field":       {steps{grant}, with(add, shops), "run"},
		"not without a grant":                   {nil, with(add, shops), "change"},
		"not into another field":                {steps{grant}, with(add, shops, misplaced(typed)), "disclosure"},
		"nor the shop's own value":              {steps{grant}, with(add, misplaced(shops)), "change"},
		"not to another site":                   {steps{allowElsewhere}, with(on(elsewhere, add), shops), "disclosure change"},
		"a typed value goes to the task's site": {steps{grant}, with(add, typed), "run"},
		"but not to one that the model chose":   {steps{allowElsewhere}, with(on(elsewhere, search), typed), "disclosure"},
		"and a typed card number never does":    {steps{grant}, with(add, card), "disclosure"},
		"a detail costs one card":               {nil, with(add, email), "disclosure"},
		"which covers no purchase":              {nil, with(checkout, email), "disclosure consequential+purchase"},
		"and is not asked again in the task":    {steps{grant, disclose}, with(add, email), "run"},
		"but for a detail that it did not list": {steps{grant, disclose}, with(add, email, phone), "disclosure"},
		"or for another kind of field":          {steps{grant, disclose}, with(add, misplaced(email)), "disclosure"},
		"or for another site":                   {steps{disclose, allowElsewhere}, with(on(elsewhere, search), email), "disclosure"},
		"or in the next task":                   {steps{disclose, (*State).EndTask}, with(search, email), "disclosure"},
	} {
		if got := summary(Decide(row.call, stateAfter(row.before...))); got != row.want {
			t.Errorf("%s: got %q, want %q", name, got, row.want)
		}
	}
}

func TestAPrivateSessionOffersNoRule(t *testing.T) {
	if answers := Decide(Call{Tool: add, InPrivateSession: true}, stateAfter()).Card.Answers; !slices.Equal(answers, onceOrForTask) {
		t.Errorf("the answers are %v", answers)
	}
}
