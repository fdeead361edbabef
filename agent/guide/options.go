package guide

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/shop"
)

// A derived add_to_cart that lacks an option fails with a list such as "Color: Blue, Red; Size: Large, Small". A small
// model then asks the person for what their task has said already.

// refusedForOptions gives the newest addition if it failed with such a list, and the list.
func (g *Guide) refusedForOptions() (refused call, list string) {
	for _, c := range slices.Backward(g.calls) {
		if c.role() == adds {
			if _, list, found := strings.Cut(c.result, shop.OptionsLead); found && c.outcome == Failed {
				return c, list
			}
			break
		}
	}
	return call{}, ""
}

// withNamedOptions sets each listed option of the refused product for which the person has named a choice.
// hasAll reports whether they have named one for every option.
func (g *Guide) withNamedOptions(t Tool, input string) (mended string, hasAll bool) {
	refused, list := g.refusedForOptions()
	if list == "" || refused.Name != t.Name || gjson.Get(refused.input, "product").String() != gjson.Get(input, "product").String() {
		return input, false
	}
	hasAll = true
	for option := range strings.SplitSeq(list, "; ") {
		label, choices, _ := strings.Cut(option, ": ")
		if choice := g.namedAmong(strings.Split(choices, ", ")); choice != "" {
			input = withValue(input, "options."+gjson.Escape(label), choice)
		} else {
			hasAll = false
		}
	}
	return input, hasAll
}

// toolToRepeat names the tool that must be called again because the person has said all that it lacked, or gives "".
func (g *Guide) toolToRepeat() string {
	refused, _ := g.refusedForOptions()
	if mended, hasAll := g.withNamedOptions(refused.Tool, refused.input); hasAll && mended != refused.input {
		return refused.Name
	}
	return ""
}

// namedAmong gives the choice that the person has named, in their newest message that names any. It gives "" if that
// message names several.
func (g *Guide) namedAmong(choices []string) string {
	for _, message := range slices.Backward(g.said) {
		named := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !namesChoice(message, choice) })
		if len(named) == 1 {
			return named[0]
		}
		if len(named) > 1 {
			break
		}
	}
	return ""
}
