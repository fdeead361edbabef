package money

import (
	"fmt"
	"regexp"
	"strings"

	"chaperone/agent/core"
)

// ParseBudget reads a budget as people type it: "300 EUR", "€300", "1.299,50 €". A bare $ means US dollars here, since
// the person is shown what was understood.
func ParseBudget(text string) (core.Money, error) {
	m, marks, ok := parse(text, "")
	if ok && m.Currency == "" && len(marks) == 1 && (marks[0] == "$" || strings.HasPrefix(strings.ToLower(marks[0]), "dollar")) {
		m, ok = newMoney(m.Amount, "USD")
	}
	switch {
	case !ok:
		return core.Money{}, fmt.Errorf("cannot read the budget %.40q: write an amount and a currency, such as \"300 EUR\"", text)
	case strings.HasPrefix(m.Amount, "-"):
		return core.Money{}, fmt.Errorf("the budget %q is negative: write the most that the task may spend", text)
	case m.Currency == "":
		return core.Money{}, fmt.Errorf("the budget %q does not say which currency: add its three-letter code, as in \"%s EUR\"", text, m.Amount)
	}
	return m, nil
}

var (
	ceiling = regexp.MustCompile(`(?i)(?:^|\PL)(?:under|below|less than|(?:no|not|n't)(?: \pL+){0,2} (?:more than|over|above)|at most|up to|max\pL*|budget|within|limit|spend|cheaper than|` +
		`unter|bis|höchstens|nicht mehr als|moins de|jusqu'à|pas plus de|menos de|hasta|máximo|meno di|sotto|massimo|até|onder|högst|poniżej)\.?(?::| \pL+){0,2} ?$|< ?$`)
	floor   = regexp.MustCompile(`(?i)(?:^|\PL)(?:over|above|more than|at least|min\pL*|from|über|ab|mindestens|plus de|más de|più di)\.? ?$`)
	perUnit = regexp.MustCompile(`(?i)^ ?(?:/|(?:each|apiece|per|a night|a month|pro|par|por|off)\b)`)
	weight  = regexp.MustCompile(`(?i)^[\d., ]+pounds? (?:of|in weight)\b`)
	// priceRange is "€100-150", whose sign belongs to the upper end too.
	priceRange = regexp.MustCompile(`(\p{Sc}) ?\d[\d.,]*(?:-| to )(\d)`)
)

// BudgetIn returns the limit that a task's text sets, as in "a tent under 300 EUR", or its highest amount if it names
// no limit. Lower bounds and prices per piece are no budget. It returns nil if the text has none, or several limits.
func BudgetIn(task string) *core.Money {
	const longest, reach = 20_000, 48
	text := priceRange.ReplaceAllString(tidy(task[:min(len(task), longest)]), "$1$2")
	var limits []core.Money
	var highest *core.Money
	for _, found := range mentions(text) {
		m, err := ParseBudget(found.text)
		before := text[max(0, found.from-reach):found.from]
		switch {
		case err != nil || perUnit.MatchString(text[found.to:]) || weight.MatchString(text[found.from:]):
		case ceiling.MatchString(before):
			limits = append(limits, m)
		case floor.MatchString(before):
		case highest == nil || compare(m.Amount, highest.Amount) > 0:
			highest = &m
		}
	}
	switch len(limits) {
	case 0:
		return highest
	case 1:
		return &limits[0]
	}
	return nil
}
