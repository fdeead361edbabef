package guide

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

var (
	idField = regexp.MustCompile(`(?i:^(product|item|variant)$|(^|[_-])(id|sku|handle)s?$)|[a-z](Id|ID|Sku)s?$`)
	// choicePath matches the place of a value that is the person's to choose.
	choicePath = regexp.MustCompile(`(?i)(^|\.)(size|colou?r)$|(^|\.)options\.|price`)
	sizeWords  = [][]string{{"xs", "extra small"}, {"s", "small"}, {"m", "medium"}, {"l", "large"}, {"xl", "extra large"}}
)

// UnaskedPurchase reports whether a call that spends money is to be held back, because the person spoke only of the
// cart. It is true once in a task, for any model: one that insists may have understood better, and gets the card.
func (g *Guide) UnaskedPurchase() bool {
	hold := g.intent == onlyCart && !g.heldBack
	g.heldBack = g.heldBack || hold
	return hold
}

// Objection says why a small model's call should not run, or gives "". seen reports whether the model was told an id.
func (g *Guide) Objection(t Tool, input string, seen func(id string) bool) string {
	for _, c := range g.calls {
		if t.role() != adds || c.Name != t.Name || c.outcome != Worked {
			continue
		}
		for _, item := range items(input) {
			if slices.Contains(items(c.input), item) {
				g.Avoid(t.Name)
				return "you have added " + item + " already, and it worked."
			}
		}
	}
	for _, v := range values(gjson.Parse(input), "", "") {
		if idField.MatchString(v.field) && !seen(v.text) {
			g.Avoid(t.Name)
			return fmt.Sprintf("no result has given the %s %q. Search for the product first, and copy it from the result.", v.field, v.text)
		}
	}
	return ""
}

// items gives each product in an input as its id, followed by what was chosen for it.
func items(input string) (found []string) {
	for _, v := range values(gjson.Parse(input), "", "") {
		if idField.MatchString(v.field) {
			found = append(found, v.text)
		} else if len(found) > 0 && choicePath.MatchString(v.path) {
			found[len(found)-1] += " " + v.text
		}
	}
	return found
}

// WithoutGuesses leaves out each optional size, colour or price limit that is neither in the task nor in known. The shop
// then asks for it, if it is needed. Once the person has answered, the model may have had to translate their words.
func (g *Guide) WithoutGuesses(t Tool, input, known string) string {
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

// WithOtherSizeWord turns "large" into "L", or the other way, when the model repeats a size that the shop did not take.
func (g *Guide) WithOtherSizeWord(t Tool, input string) string {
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

// A value is a text or a number in an input, with its path and the name of the field that holds it or its list.
type value struct{ path, field, text string }

func values(input gjson.Result, path, field string) (found []value) {
	if input.Type == gjson.String || input.Type == gjson.Number {
		return []value{{path, field, input.String()}}
	}
	if input.Type != gjson.JSON {
		return nil
	}
	for key, child := range input.ForEach {
		if input.IsObject() {
			field = key.Str
		}
		found = append(found, values(child, strings.TrimPrefix(path+"."+gjson.Escape(key.String()), "."), field)...)
	}
	return found
}

// requiredFields gives the names that a schema requires, at any depth.
func requiredFields(schema json.RawMessage) (names []string) {
	for _, name := range gjson.GetBytes(schema, "@dig:required|@flatten").Array() {
		names = append(names, name.Str)
	}
	return names
}

func needsID(schema json.RawMessage) bool {
	return slices.ContainsFunc(requiredFields(schema), idField.MatchString)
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

// HasWord reports whether text holds word, in any case, and not as a part of a longer word or id.
func HasWord(text, word string) bool {
	pattern, err := regexp.Compile(`(?i)(^|[^\pL\pN_-])` + regexp.QuoteMeta(word) + `($|[^\pL\pN_-])`)
	return word != "" && err == nil && pattern.MatchString(text)
}
