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
		w.changes[i].reason = o.reasonByField(c)
	}
	var differences []journal.Difference
	var counted, setAside int
	for _, c := range w.changes {
		if counted == MaxDifferences && !strings.Contains(c.recorded.Raw, handleStart) {
			continue // The list is full, but later steps still need the handles.
		}
		if c.reason == "" {
			c.reason = o.reasonByValue(c)
		}
		if c.reason == "" && slices.ContainsFunc(o.Ignore, func(p Pattern) bool { return p.isFor(o.Tool) && c.path.matches(p) }) {
			c.reason = AsAsked
		}
		switch {
		case c.reason == "" && counted < MaxDifferences:
			counted++
		case c.reason != "" && c.reason != sameText && setAside < MaxDifferences:
			setAside++
		default:
			continue
		}
		differences = append(differences, c.difference())
	}
	if len(w.changes) > maxChanges && counted == 0 {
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
		recorded, now := aroundTheChange(c.recorded, c.now)
		d.Recorded, d.Now = excerpt(recorded), excerpt(now)
	}
	return d
}

// aroundTheChange cuts two long texts down to the words in which they differ, and a few on each side. A text that
// holds a handle stays whole, since a private value that is cut in two would no longer be recognised.
func aroundTheChange(a, b gjson.Result) (gjson.Result, gjson.Result) {
	const long, context = 160, 6
	if min(len(a.Str), len(b.Str)) < long || hasHandle(a.Str+b.Str) {
		return a, b
	}
	x, y := strings.SplitAfter(a.Str, " "), strings.SplitAfter(b.Str, " ")
	start, end := 0, 0
	for start < min(len(x), len(y)) && x[start] == y[start] {
		start++
	}
	for start+end < min(len(x), len(y)) && x[len(x)-1-end] == y[len(y)-1-end] {
		end++
	}
	start, end = max(0, start-context), max(0, end-context)
	cut := func(words []string) gjson.Result {
		return text(strings.Repeat("…", min(start, 1)) + strings.Join(words[start:len(words)-end], "") + strings.Repeat("…", min(end, 1)))
	}
	return cut(x), cut(y)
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
