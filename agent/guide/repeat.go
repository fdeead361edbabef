package guide

import (
	"regexp"
	"slices"

	"github.com/tidwall/gjson"
)

// linePath matches the part of a value's path that leads to its entry in a list, such as "cart.lines.2".
var linePath = regexp.MustCompile(`^.*\.\d+\b`)

// repetition objects to a search or an addition that has been made already. A small model that has added all that was
// asked for starts again from the top, so going back to a product that it has dealt with also sets g.allAdded.
func (g *Guide) repetition(t Tool, input string) string {
	var objection string
	var dealtWith bool
	switch t.role() {
	case searches:
		earlier := slices.IndexFunc(g.calls, func(c call) bool {
			return c.Name == t.Name && c.outcome == Worked && slices.Equal(inputValues(c.input), inputValues(input))
		})
		if earlier < 0 {
			return ""
		}
		objection, dealtWith = "you have that search's result above.", len(added(g.calls[earlier:])) > 0
	case adds:
		if !g.hasAdded(input) {
			return ""
		}
		objection, dealtWith = "you have added that already, and it worked.", true
	}
	if dealtWith {
		// The second time counts even if the list seems longer, since words can be mistaken for products.
		g.allAdded, g.wentBack = g.listIsAdded() || g.wentBack, true
	}
	return objection
}

// withoutAdded leaves out the products that have been added already, from an addition that also has new ones.
func (g *Guide) withoutAdded(t Tool, input string) string {
	if t.role() != adds || g.hasAdded(input) {
		return input
	}
	for _, v := range slices.Backward(inputValues(input)) {
		if line := linePath.FindString(v.path); idField.MatchString(v.field) && line != "" && g.hasAdded(gjson.Get(input, line).Raw) {
			input = withoutValue(input, line)
		}
	}
	return input
}

// hasAdded reports whether an input has products, all of which have been added since the person last asked for more.
func (g *Guide) hasAdded(input string) bool {
	wanted, have := items(input), added(g.calls[g.callsBeforeRequest:])
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(item string) bool { return !slices.Contains(have, item) })
}

// added gives the products that the calls have put in the cart.
func added(calls []call) (products []string) {
	for _, c := range calls {
		if c.outcome == Worked && c.role() == adds {
			products = append(products, items(c.input)...)
		}
	}
	return products
}
