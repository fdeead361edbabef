package guide

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// A size, a colour or a price limit is the person's to choose. This file keeps a small model to what they said.

var (
	sizes  = []struct{ letters, word string }{{"xs", "extra small"}, {"s", "small"}, {"m", "medium"}, {"l", "large"}, {"xl", "extra large"}}
	number = regexp.MustCompile(`\b\d+(?:\.\d+)?`)
	// namedSize matches the size in "in size 39" or "my size is M".
	namedSize = regexp.MustCompile(`(?i)\bsize (?:is )?(\d+(?:\.5)?|x{0,2}[sl]|m)\b`)
)

// withoutGuesses leaves out each optional size, colour or price limit that is neither in the task nor in known. The shop
// then asks for it, if it is needed. Nothing is left out once the person has answered a question, since the model may
// have had to put their answer in the shop's words.
func (g *Guide) withoutGuesses(t Tool, input, known string) string {
	role := t.role()
	// A tool that edits the cart picks a product only when the task asks for no edit, so that it is being used to add.
	picksProduct := role == adds || role == searches || role == editsCart && !editWords.MatchString(g.saidInLowerCase())
	if g.answered || !picksProduct {
		return input
	}
	words, required := g.saidInLowerCase()+"\n"+known, requiredFields(t.Schema)
	for _, v := range slices.Backward(inputValues(input)) {
		if choicePath.MatchString(v.path) && !slices.Contains(required, v.field) && !namesChoice(words, v.text) {
			input = withoutValue(input, v.path)
		}
	}
	return input
}

// withOtherSizeWord turns "large" into "L", or the other way, when the model repeats a size that the shop did not take.
func (g *Guide) withOtherSizeWord(t Tool, input string) string {
	last := g.last()
	if t.role() != adds || last.Name != t.Name || last.outcome == Worked || !slices.Equal(items(last.input), items(input)) {
		return input
	}
	for _, v := range inputValues(input) {
		if !strings.EqualFold(v.field, "size") {
			continue
		}
		for _, size := range sizes {
			switch strings.ToLower(v.text) {
			case size.letters:
				input = withValue(input, v.path, size.word)
			case size.word:
				input = withValue(input, v.path, strings.ToUpper(size.letters))
			}
		}
	}
	return input
}

// namesChoice reports whether the words hold a value, taking "M" and "medium" to be the same.
func namesChoice(words, choice string) bool {
	// The endings of "it's" and "I'm" would pass for the sizes S and M.
	words = strings.NewReplacer("'s", "", "'m", "", "’s", "", "’m", "").Replace(words)
	words += " " + strings.Join(number.FindAllString(strings.ReplaceAll(words, ",", ""), -1), " ") // as in "1,000EUR"
	for _, size := range sizes {
		if lower := strings.ToLower(choice); lower == size.letters || lower == size.word {
			return HasWord(words, size.letters) || HasWord(words, size.word)
		}
	}
	return HasWord(words, choice)
}

// withNamedSize gives the one product of a task the size that the task names.
func (g *Guide) withNamedSize(t Tool, input string) string {
	named := namedSize.FindAllStringSubmatch(g.Said(), -1)
	if t.role() != adds || len(named) != 1 || len(g.products()) > 1 || gjson.Get(input, "size").Exists() ||
		gjson.GetBytes(t.Schema, "properties.size.type").Str != "string" {
		return input
	}
	input = withValue(input, "size", strings.ToUpper(named[0][1]))
	return input
}

// withAnswer puts the person's choice in the field that the page has asked for.
func (g *Guide) withAnswer(t Tool, input string) string {
	field := gjson.Escape(g.last().data().Get("field").Str)
	if choice := g.chosen(); choice.Exists() && g.last().Name == t.Name && gjson.GetBytes(t.Schema, "properties."+field).Exists() {
		input, _ = sjson.SetRaw(input, field, choice.Raw) // It fails only for a malformed path.
	}
	return input
}

// chosen gives the page's choice that the person has named, in their answer or else in an earlier message.
func (g *Guide) chosen() gjson.Result {
	choices := g.last().data().Get("choices").Array()
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = choice.String()
	}
	if named := g.namedAmong(labels); named != "" && g.last().outcome == Answered {
		return choices[slices.Index(labels, named)]
	}
	return gjson.Result{}
}
