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
	sizeWords = [][]string{{"xs", "extra small"}, {"s", "small"}, {"m", "medium"}, {"l", "large"}, {"xl", "extra large"}}
	// namedSize matches the size in "in size 39" or "my size is M".
	namedSize = regexp.MustCompile(`(?i)\bsize (?:is )?(\d+(?:\.5)?|x{0,2}[sl]|m)\b`)
)

// withoutGuesses leaves out each optional size, colour or price limit that is neither in the task nor in known. The shop
// then asks for it, if it is needed. Once the person has answered, the model may have had to translate their words.
func (g *Guide) withoutGuesses(t Tool, input, known string) string {
	role := t.role()
	if g.answered || role != adds && role != searches && (role != editsCart || editWords.MatchString(g.words())) {
		return input
	}
	words, required := g.words()+"\n"+known, requiredFields(t.Schema)
	for _, v := range slices.Backward(values(gjson.Parse(input), "", "")) {
		if choicePath.MatchString(v.path) && !slices.Contains(required, v.field) && !namesChoice(words, v.text) {
			input, _ = sjson.Delete(input, v.path) // It fails only for a malformed path.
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
	for _, v := range values(gjson.Parse(input), "", "") {
		for _, same := range sizeWords {
			if i := slices.Index(same, strings.ToLower(v.text)); i >= 0 && strings.EqualFold(v.field, "size") {
				input, _ = sjson.Set(input, v.path, []string{same[1], strings.ToUpper(same[0])}[i]) // It fails only for a malformed path.
			}
		}
	}
	return input
}

// namesChoice reports whether the words hold a value, taking "M" and "medium" to be the same.
func namesChoice(words, choice string) bool {
	words = strings.NewReplacer("'s", "", "'m", "", "’s", "", "’m", "").Replace(words)
	for _, same := range sizeWords {
		if slices.Contains(same, strings.ToLower(choice)) {
			return HasWord(words, same[0]) || HasWord(words, same[1])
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
	input, _ = sjson.Set(input, "size", strings.ToUpper(named[0][1])) // It fails only for a malformed path.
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

// chosen gives the one of the page's choices that the person's answer names, or else an earlier message of theirs.
func (g *Guide) chosen() gjson.Result {
	if g.last().outcome != Answered {
		return gjson.Result{}
	}
	for _, message := range slices.Backward(g.said) {
		named := slices.DeleteFunc(g.last().data().Get("choices").Array(), func(choice gjson.Result) bool {
			return !namesChoice(message, choice.String())
		})
		if len(named) == 1 {
			return named[0]
		}
		if len(named) > 1 {
			break
		}
	}
	return gjson.Result{}
}
