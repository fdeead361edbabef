package compare

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"chaperone/agent/vault"

	"github.com/tidwall/gjson"
)

const handleStart = "{{secret:"

// handleMark stands for any handle where two texts are compared.
const handleMark = "\x00"

func hasHandle(text string) bool { return vault.Handles(text) != nil }

func markHandles(text string) string {
	return vault.ReplaceHandles(text, func(string) string { return handleMark })
}

// reasonByField gives the reason for which a change does not count, if its field's name is the evidence.
func (o Options) reasonByField(c change) string {
	a, b := c.recorded, c.now
	if a.Type != b.Type || a.Type != gjson.String && a.Type != gjson.Number || equal(a, b) || strings.Contains(a.Raw+b.Raw, handleStart) {
		return ""
	}
	field, owner := c.path.field()
	was, is := scalar(a), scalar(b)
	switch {
	case a.Type == gjson.Number && o.areMeasured(field, a.Num, b.Num):
		return ATime
	case isCatalogue(field, owner) || a.Type == gjson.Number && strings.Contains(was+is, "."):
		return ""
	case isIDField(field) && o.Carried.knowsIn(field, was, is):
		return AnID
	case o.fieldHoldsNewID(c, was, is) && sameScheme(was, is) && o.isNewID(was, is):
		o.Carried.learn(field, was, is)
		return AnID
	}
	return ""
}

// fieldHoldsNewID reports whether a field's name, or the thing that it belongs to, says that the site makes its value.
func (o Options) fieldHoldsNewID(c change, was, is string) bool {
	field, owner := c.path.field()
	name := words(field)
	thing, isID := idOf(name)
	switch {
	case namesNewID(name):
		return true
	case !isID:
		return len(name) > 0 && madeBySite.has(name[len(name)-1]) && (isSerialNumber(was) || isSerialNumber(is))
	case thing == "" && slices.ContainsFunc(words(owner), madeBySite.has):
		return true
	case c.path.inList():
		return false // Another thing in this place is more likely than the same thing under a new id.
	}
	// What is left is an id that the tool's name accounts for: noteId from add_note, or a bare id from get_cart.
	tool := words(o.Tool)
	thing = cmp.Or(thing, strings.ToLower(owner))
	if thing == "" && slices.ContainsFunc(tool, madeBySite.has) && !slices.Contains(tool, "to") {
		return true
	}
	creates := len(tool) > 1 && creatingVerbs[tool[0]] && !slices.ContainsFunc(tool, catalogue.has) && !slices.Contains(tool, "to")
	return creates && (thing == "" || slices.Contains(tool, thing))
}

// isNewID is false for an id that the caller chose, and for one that an earlier step has paired with another.
func (o Options) isNewID(was, is string) bool {
	switch {
	case o.Carried.knows(was, is):
		return true
	case len(was) >= longID:
		return o.Carried.ids[was] == "" && !slices.Contains(token.FindAllString(string(o.Sent), -1), was)
	}
	// A short id may be a quantity as well, so only the input's own ids count.
	sent := false
	gjson.ParseBytes(o.Sent).ForEach(func(field, value gjson.Result) bool {
		sent = isIDField(field.Str) && scalar(value) == was && o.Carried.ids[was] == ""
		return !sent
	})
	return !sent
}

// reasonByValue gives the reason for which a change does not count, if its two values are the evidence.
func (o Options) reasonByValue(c change) string {
	a, b := c.recorded, c.now
	switch {
	case !a.Exists() || !b.Exists():
		last := c.path[len(c.path)-1]
		if c.sealed && (last.isItem && strings.Contains(a.Raw+b.Raw, handleStart) || hasHandle(last.key)) {
			return ByShape
		}
		return ""
	case strings.Contains(a.Str, handleStart) || strings.Contains(b.Str, handleStart):
		return o.compareSealedTexts(c)
	case equal(a, b):
		return sameText
	case c.sealed && a.IsBool() && b.IsBool() && c.path.inList():
		return ByShape // The flag belongs to a private record, which may be another person's now.
	case a.Type == gjson.Number && b.Type == gjson.Number && o.areClockReadings(a.Num, b.Num):
		return ATime
	case a.Type == gjson.String && b.Type == gjson.String:
		return o.compareTexts(a.Str, b.Str, !isCatalogue(c.path.field()))
	}
	return ""
}

// compareSealedTexts lets a handle stand for any text or number, and notes which handle stands in its place now.
// The text around the handles must be the same.
func (o Options) compareSealedTexts(c change) string {
	a, b := c.recorded, c.now
	for _, side := range []gjson.Result{a, b} {
		if side.Type != gjson.String && side.Type != gjson.Number {
			return ""
		}
	}
	was, is := scalar(a), scalar(b)
	old, fresh := vault.Handles(was), vault.Handles(is)
	if len(old) == len(fresh) {
		for i := range old {
			o.Carried.learnHandle(old[i], fresh[i])
		}
		return o.compareTexts(markHandles(was), markHandles(is), true)
	}
	if fillsHandles(was, is) || fillsHandles(is, was) {
		return ByShape
	}
	return ""
}

// fillsHandles reports whether a text is another with something in place of each of its handles.
func fillsHandles(withHandles, other string) bool {
	parts := strings.Split(markHandles(withHandles), handleMark)
	if len(parts) == 1 {
		return false
	}
	rest, ok := strings.CutPrefix(other, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

func scalar(value gjson.Result) string {
	if value.Type == gjson.String {
		return value.Str
	}
	return value.Raw
}

// equal takes 249 and 249.00 for the same, and tells apart integers that a float would not.
func equal(a, b gjson.Result) bool {
	switch {
	case a.Type != b.Type:
		return false
	case a.Type == gjson.Number && a.Num == b.Num:
		x, okX := new(big.Int).SetString(a.Raw, 10)
		y, okY := new(big.Int).SetString(b.Raw, 10)
		return !okX || !okY || x.Cmp(y) == 0
	case a.Type == gjson.String:
		return a.Str == b.Str
	}
	return a.Raw == b.Raw
}
