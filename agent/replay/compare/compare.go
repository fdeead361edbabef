// Package compare says how one JSON value differs from an earlier one, by path. Every change counts, unless there is
// evidence that the site makes the value anew for each run: a time that has moved with the clock, a generated id, or a
// handle. It knows nothing of browsers, sessions or files.
package compare

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"chaperone/agent/journal"
)

const (
	// MaxDifferences is how many are listed for one comparison, of those that count and again of those that do not.
	MaxDifferences = 100
	// Below this depth a value is compared whole.
	maxDepth = 64
	// maxChanges bounds the memory of one comparison. With more places than this to judge, the two sides differ.
	maxChanges = 100_000
)

// The reasons for which a difference does not count.
const (
	ATime    = "a time"
	AnID     = "a generated id"
	ByShape  = "sealed, so compared by shape"
	AsAsked  = "ignored as asked"
	sameText = "the same"
)

// Part is one named value, as recorded and now. Either side may be missing.
type Part struct {
	Name          string
	Recorded, Now json.RawMessage
	// Sealed is set when only the shape is known.
	Sealed bool
}

// Options is what a comparison knows besides its parts.
type Options struct {
	Ignore []Pattern
	// Then and Now are when the two sides were taken.
	Then, Now journal.Period
	// Tool is the name of the tool that gave them.
	Tool string
	// Sent is the input that gave the recorded side. What it holds, the site did not make.
	Sent json.RawMessage
	// Carried has the ids and handles of earlier steps, and takes this one's. It may be nil.
	Carried *Carried
}

// Compare lists the differences, in the order of the recorded side.
func Compare(o Options, parts ...Part) []journal.Difference {
	if o.Carried == nil {
		o.Carried = &Carried{}
	}
	o.Carried.noteTimes(o.Then, o.Now)
	var w walker
	for _, part := range parts {
		w.walk(path{{key: part.Name}}, gjson.ParseBytes(part.Recorded), gjson.ParseBytes(part.Now), part.Sealed)
	}
	// A field that names an id explains the texts that mention it, wherever they stand.
	for i, c := range w.changes {
		w.changes[i].reason = o.byField(c)
	}
	var differences []journal.Difference
	listed := map[bool]int{}
	for _, c := range w.changes {
		if listed[true] == MaxDifferences && !strings.Contains(c.recorded.Raw, handleStart) {
			continue // The list is full, but later steps still need the handles.
		}
		if c.reason == "" {
			c.reason = o.byValue(c)
		}
		if c.reason == "" && slices.ContainsFunc(o.Ignore, func(p Pattern) bool { return p.isFor(o.Tool) && c.path.matches(p) }) {
			c.reason = AsAsked
		}
		if counts := c.reason == ""; c.reason != sameText && listed[counts] < MaxDifferences {
			listed[counts]++
			differences = append(differences, c.difference())
		}
	}
	if len(w.changes) > maxChanges && listed[true] == 0 {
		differences = append(differences, journal.Difference{Path: w.changes[maxChanges].path[:1].String(), Now: []byte(`"too many changes to compare"`)})
	}
	return differences
}

// Counted leaves out the differences that do not count.
func Counted(differences []journal.Difference) []journal.Difference {
	return slices.DeleteFunc(slices.Clone(differences), func(d journal.Difference) bool { return d.Ignored != "" })
}

// change is a place where the two sides are not plainly equal, or hold handles.
type change struct {
	path          path
	recorded, now gjson.Result
	sealed        bool
	reason        string
}

func (c change) difference() journal.Difference {
	d := journal.Difference{Path: c.path.String(), Ignored: c.reason}
	// A value that stands where a handle stood may be private, though the session does not know it yet.
	if c.reason != ByShape {
		d.Recorded, d.Now = excerpt(c.recorded), excerpt(c.now)
	}
	return d
}

func excerpt(value gjson.Result) json.RawMessage {
	const most = 2000
	if !value.Exists() {
		return nil
	}
	text := pretty.Ugly([]byte(value.Raw))
	if len(text) > most {
		text, _ = journal.Marshal(strings.ToValidUTF8(value.String()[:min(most, len(value.String()))], "") + "…")
	}
	return text
}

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
		w.arrays(at, a.Array(), b.Array(), sealed)
	default:
		w.changes = append(w.changes, change{path: slices.Clone(at), recorded: a, now: b, sealed: sealed})
	}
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

// arrays pairs items by position. Where the lengths differ, an equal end is set aside first, so that one item more or
// less is one difference.
func (w *walker) arrays(at path, a, b []gjson.Result, sealed bool) {
	for len(a) != len(b) && len(a) > 0 && len(b) > 0 && a[len(a)-1].Raw == b[len(b)-1].Raw && !strings.Contains(a[len(a)-1].Raw, handleStart) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range max(len(a), len(b)) {
		w.walk(at.with(step{index: i, isItem: true}), item(a, i), item(b, i), sealed)
	}
}

func item(list []gjson.Result, i int) gjson.Result {
	if i < len(list) {
		return list[i]
	}
	return gjson.Result{}
}
