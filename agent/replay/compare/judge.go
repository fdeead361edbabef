package compare

import (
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

// noID is what a script writes where an id is missing.
var noID = []string{"", "undefined", "null", "NaN"}

// byField gives the reason for which a spot does not count, if its field's name is one.
func (o Options) byField(s spot) string {
	a, b := s.recorded, s.now
	if a.Type != b.Type || a.Type != gjson.String && a.Type != gjson.Number || equal(a, b) || strings.Contains(a.Raw+b.Raw, handleStart) {
		return ""
	}
	field, owner := s.path.field()
	was, is := scalar(a), scalar(b)
	switch {
	case isTimeField(field, a, b):
		return ATime
	case !isIDField(field) && (a.Type != gjson.String || !numbered(field, was, is)), isCatalogue(field, owner):
		return ""
	case strings.ContainsAny(was+is, " \n") || slices.Contains(noID, was) || slices.Contains(noID, is):
		return ""
	case s.inList() && !generated(was, is) && !o.Carried.knows(was, is):
		return "" // another thing in this place, more likely than the same under a new id
	case !o.isNewID(was, is):
		return ""
	}
	o.Carried.learn(field, was, is)
	return AnID
}

// inList reports whether the spot names an item of a list by a bare "id".
func (s spot) inList() bool {
	field, owner := s.path.field()
	return len(words(field)) == 1 && slices.ContainsFunc(s.path, func(s step) bool { return s.isItem }) &&
		!slices.ContainsFunc(words(owner), madeBySite.has)
}

// isNewID is false for an id that the caller chose, and for one that an earlier step has paired with another.
func (o Options) isNewID(was, is string) bool {
	if o.Carried.knows(was, is) {
		return true
	}
	return len(was) < longID || o.Carried.ids[was] == "" && !slices.Contains(token.FindAllString(string(o.Sent), -1), was)
}

// byValue gives the reason for which a spot does not count, going by its two values.
func (o Options) byValue(s spot) string {
	a, b := s.recorded, s.now
	switch {
	case !a.Exists() || !b.Exists():
		if last := s.path[len(s.path)-1]; s.sealed && (last.isItem || hasHandle(last.key)) {
			return ByShape
		}
		return ""
	case strings.Contains(a.Str, handleStart) || strings.Contains(b.Str, handleStart):
		return o.sealedTexts(s)
	case equal(a, b):
		return sameText
	case s.sealed && a.IsBool() && b.IsBool():
		return ByShape
	case a.Type == gjson.Number && b.Type == gjson.Number && o.areClockReadings(a.Num, b.Num):
		return ATime
	case a.Type == gjson.String && b.Type == gjson.String:
		return o.texts(a.Str, b.Str, !isCatalogue(s.path.field()))
	}
	return ""
}

// sealedTexts lets a handle stand for any text or number, and notes what stands for it now.
func (o Options) sealedTexts(s spot) string {
	a, b := s.recorded, s.now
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
		if reason := o.texts(markHandles(was), markHandles(is), true); reason == sameText {
			return sameText
		} else if reason != "" {
			return ByShape
		}
	}
	if s.sealed || fits(was, is) || fits(is, was) {
		return ByShape
	}
	return ""
}

// fits reports whether a text is another with something in place of each of its handles.
func fits(withHandles, other string) bool {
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

// texts compares two texts word by word, without their times. It learns their ids only if nothing else differs.
func (o Options) texts(a, b string, mayHoldIDs bool) string {
	if a == b {
		return sameText
	}
	if a, b = o.withoutTimes(a, b); a == b {
		return ATime
	}
	wordsA, wordsB := token.FindAllString(a, -1), token.FindAllString(b, -1)
	if len(wordsA) != len(wordsB) || !slices.Equal(token.Split(a, -1), token.Split(b, -1)) {
		return ""
	}
	var pairs [][2]string
	for i, was := range wordsA {
		is := wordsB[i]
		switch {
		case was == is, o.Carried.knows(was, is) && (len(was) >= longID || i > 0 && numbered(wordsA[i-1], was, is)):
		case mayHoldIDs && (generated(was, is) || o.stamped(was, is) || i > 0 && numbered(wordsA[i-1], was, is)) && o.isNewID(was, is):
			pairs = append(pairs, [2]string{was, is})
		default:
			return ""
		}
	}
	for _, pair := range pairs {
		o.Carried.learn("", pair[0], pair[1])
	}
	return AnID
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
