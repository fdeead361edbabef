package compare

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

// walker goes through two values side by side, and gathers the places where they differ.
type walker struct{ changes []change }

func (w *walker) walk(at path, a, b gjson.Result, sealed bool) {
	if len(w.changes) > maxChanges || a.Raw == b.Raw && !strings.Contains(a.Raw, handleStart) {
		return
	}
	if innerA, innerB := embedded(a), embedded(b); innerA.Exists() && innerB.Exists() {
		a, b = innerA, innerB
	}
	switch {
	case len(at) < maxDepth && a.IsObject() && b.IsObject():
		w.objects(at, a, b, sealed)
	case len(at) < maxDepth && a.IsArray() && b.IsArray():
		w.arrays(at, a.Array(), b.Array(), sealed, func(i int) step { return step{index: i, isItem: true} })
	case isMultiline(a) && isMultiline(b) && len(vault.Handles(a.Str)) == len(vault.Handles(b.Str)):
		w.arrays(at, lines(a.Str), lines(b.Str), sealed, func(i int) step { return step{index: i, isLine: true} })
	default:
		w.changes = append(w.changes, change{path: slices.Clone(at), recorded: a, now: b, sealed: sealed})
	}
}

func isMultiline(value gjson.Result) bool { return strings.Contains(value.Str, "\n") }

// lines cuts a text up, so that a change in a long one, such as a menu in Markdown, is named by its line.
func lines(whole string) (list []gjson.Result) {
	for line := range strings.SplitSeq(whole, "\n") {
		list = append(list, text(line))
	}
	return list
}

// embedded gives the JSON that a text holds, as the text of an MCP result often does.
func embedded(value gjson.Result) gjson.Result {
	if text := strings.TrimSpace(value.Str); len(text) > 1 && strings.ContainsRune("{[", rune(text[0])) && json.Valid([]byte(text)) {
		return gjson.Parse(text)
	}
	return gjson.Result{}
}

type member struct {
	key   string
	value gjson.Result
}

func members(object gjson.Result) (list []member, byKey map[string]gjson.Result) {
	byKey = map[string]gjson.Result{}
	object.ForEach(func(key, value gjson.Result) bool {
		list, byKey[key.Str] = append(list, member{key.Str, value}), value
		return true
	})
	return list, byKey
}

// objects pairs members by key, and then in order those whose keys are handles or generated ids.
func (w *walker) objects(at path, a, b gjson.Result, sealed bool) {
	listA, inA := members(a)
	listB, inB := members(b)
	stable := func(key string, other map[string]gjson.Result) bool {
		return other[key].Exists() && !hasHandle(key)
	}
	added := slices.DeleteFunc(listB, func(m member) bool { return stable(m.key, inA) })
	for _, m := range listA {
		here := at.with(step{key: m.key})
		switch {
		case stable(m.key, inB):
			w.walk(here, m.value, inB[m.key], sealed)
		case len(added) > 0 && renamed(m.key, added[0].key):
			w.walk(here.with(step{key: "(key)"}), text(m.key), text(added[0].key), sealed)
			w.walk(at.with(step{key: m.key}), m.value, added[0].value, sealed)
			added = added[1:]
		default:
			w.walk(here, m.value, gjson.Result{}, sealed)
		}
	}
	for _, m := range added {
		w.walk(at.with(step{key: m.key}), gjson.Result{}, m.value, sealed)
	}
}

func renamed(a, b string) bool {
	return hasHandle(a) && hasHandle(b) || lookRandom(a, b)
}

func text(s string) gjson.Result {
	raw, _ := journal.Marshal(s)
	return gjson.ParseBytes(raw)
}

// arrays pairs items or lines by position. Where the lengths differ, an equal end is set aside first, so that one item more or
// less is one difference.
func (w *walker) arrays(at path, a, b []gjson.Result, sealed bool, place func(int) step) {
	for len(a) != len(b) && len(a) > 0 && len(b) > 0 && a[len(a)-1].Raw == b[len(b)-1].Raw && !strings.Contains(a[len(a)-1].Raw, handleStart) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range max(len(a), len(b)) {
		w.walk(at.with(place(i)), item(a, i), item(b, i), sealed)
	}
}

func item(list []gjson.Result, i int) gjson.Result {
	if i < len(list) {
		return list[i]
	}
	return gjson.Result{}
}
