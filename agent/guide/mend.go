package guide

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/vault"
	"chaperone/agent/vault/contact"
)

var (
	countWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	// newCount matches the number in "change it to three" or "make that 2". A larger one may be a size.
	newCount = regexp.MustCompile(`\b(?:to|make (?:it|that)) ([1-9]|1\d|` + strings.Join(countWords, "|") + `)(?:[.,!]|$| (?:please|in|of|instead)\b)`)
	// removal matches a task that takes something out, and notOnlyRemoval one that may keep some of it or do more.
	removal        = regexp.MustCompile(`\b(remove|delete|get rid|take\b.*\bout)\b`)
	notOnlyRemoval = regexp.MustCompile(`\b(\d+|` + strings.Join(countWords, "|") + `|some|half|extra|but|only|change|set|make|add|put|swap|replace|instead|more)\b`)
	// laterEntry matches a path up to an entry of a list that is not its first, such as a second address.
	laterEntry = regexp.MustCompile(`^.*?\.[1-9]\d*\b`)
	// severalThings matches a task that may be about more than one line, or about a size.
	severalThings = regexp.MustCompile(`\b(and|also|then|size|remove)\b`)
)

// Known is what else the person has told Chaperone.
type Known struct {
	// Words are their earlier messages and their remembered facts.
	Words string
	// Contact has the handles of the contact data in this task's messages, by kind.
	Contact map[contact.Kind]string
}

// Mend corrects the slips that a small model makes in a call's input. The person sees the mended input on any card.
func (g *Guide) Mend(t Tool, input string, known Known) string {
	input = g.withoutGuesses(t, input, known.Words)
	input = g.withNamedSize(t, input)
	input = g.withOtherSizeWord(t, input)
	input = g.withAnswer(t, input)
	input, _ = g.withNamedOptions(t, input)
	input = g.withRemoval(t, input)
	input = g.withNamedCount(t, input)
	input = g.withContactData(t, input, known.Contact)
	return g.withoutAdded(t, input)
}

// withNamedCount gives one changed line the quantity that the person named. The model tends to send the difference.
func (g *Guide) withNamedCount(t Tool, input string) string {
	named := newCount.FindAllStringSubmatch(g.saidInLowerCase(), -1)
	quantities := slices.DeleteFunc(inputValues(input), func(v value) bool { return v.field != "quantity" })
	if t.role() != editsCart || len(named) != 1 || len(quantities) != 1 || severalThings.MatchString(g.saidInLowerCase()) {
		return input
	}
	count, err := strconv.Atoi(named[0][1])
	if err != nil {
		count = slices.Index(countWords, named[0][1])
	}
	input = withValue(input, quantities[0].path, count)
	return input
}

// withRemoval sets a line's quantity to 0 in a task that only removes. The model tends to copy the quantity that it has.
func (g *Guide) withRemoval(t Tool, input string) string {
	words := g.saidInLowerCase()
	if t.role() != editsCart || !gjson.Get(input, "quantity").Exists() || !removal.MatchString(words) || notOnlyRemoval.MatchString(words) ||
		gjson.GetBytes(t.Schema, "properties.quantity.minimum").Int() > 0 || slices.Contains(t.nameWords(), "remove") {
		return input
	}
	return withValue(input, "quantity", 0)
}

// withContactData completes a change of a checkout with the buyer and the address that were last read from it, or with
// those that the task gives. A checkout clears what is left out, and a small model mixes handles up and
// invents further addresses.
func (g *Guide) withContactData(t Tool, input string, given map[contact.Kind]string) string {
	if t.role() != setsDelivery {
		return input
	}
	for _, v := range slices.Backward(inputValues(input)) {
		if entry := laterEntry.FindString(v.path); entry != "" && vault.Handles(v.text) != nil {
			input = withoutValue(input, entry)
		}
	}
	var checkout gjson.Result
	for _, c := range g.calls {
		if c.role() == readsCart && c.outcome == Worked {
			checkout = c.data()
		}
	}
	for _, read := range values(checkout, "", "") {
		path := placeInInput(t.Schema, read.path)
		sent := gjson.Get(input, path).String()
		modelChose := sent != "" && (vault.Handles(sent) == nil || vault.IsDetail(sent))
		if path != "" && vault.Handles(read.text) != nil && !modelChose {
			input = withValue(input, path, cmp.Or(given[contact.KindOf(read.field)], read.text))
		}
	}
	return input
}
