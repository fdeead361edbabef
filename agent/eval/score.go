package eval

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"chaperone/agent/toolresult"

	"github.com/tidwall/gjson"
)

// madeCall is a call that was made. Its input and result hold values in place of handles, so they are never reported.
type madeCall struct {
	Call
	input, result json.RawMessage
}

func (e *expectedCall) String() string { return e.name + " " + cmp.Or(e.arguments.String(), "{}") }

// mismatch says why a call is not the expected one, or gives "".
func (e *expectedCall) mismatch(m madeCall) string {
	if m.Tool != e.name {
		return "another tool was called"
	}
	if wrong := e.arguments.mismatch(gjson.ParseBytes(m.input), "arguments"); wrong != "" || e.result == nil {
		return wrong
	}
	if m.result == nil {
		return "the call gave no result"
	}
	if slices.ContainsFunc(resultForms(m.result), func(r gjson.Result) bool { return e.result.mismatch(r, "result") == "" }) {
		return ""
	}
	return e.result.mismatch(gjson.ParseBytes(m.result), "result")
}

// resultForms are the ways in which a suite may write a result: as it came, as its text, or as the JSON in that text.
func resultForms(result json.RawMessage) []gjson.Result {
	all, text := []gjson.Result{gjson.ParseBytes(result)}, toolresult.Text(result)
	if string(result) == "null" {
		text = "Success" // webmcp-evals reports this for a tool that returns nothing.
	}
	if text != string(result) {
		all = append(all, gjson.Result{Type: gjson.String, Str: text})
		if gjson.Valid(text) {
			all = append(all, gjson.Parse(text))
		}
	}
	return all
}

// pair is an expected call and the index of the call that was made in its place. Either may be absent: nil, or -1.
type pair struct {
	expected *expectedCall
	made     int
}

// alignment lays expected calls against a stretch of those that were made.
type alignment struct {
	pairs  []pair
	faults int
}

func (a alignment) then(b alignment) alignment {
	return alignment{slices.Concat(a.pairs, b.pairs), a.faults + b.faults}
}

// alignments has, for each index at which a stretch can end, the alignment with the fewest faults.
type alignments map[int]alignment

func (w alignments) offer(end int, a alignment) {
	if best, ok := w[end]; !ok || a.faults < best.faults {
		w[end] = a
	}
}

// scorer matches by position: a required call uses up one that was made, right or wrong, and an optional one only a
// right one. Where optional calls and unordered groups leave a choice, it finds the best.
type scorer struct {
	made    []madeCall
	fits    map[pair]bool
	aligned map[startOf]alignments
}

type startOf struct {
	node  *node
	start int
}

// score pairs the calls up. Those that are left over come last, with nothing expected.
func score(expected node, calls []madeCall) []pair {
	s := scorer{calls, map[pair]bool{}, map[startOf]alignments{}}
	whole := alignments{}
	for end, a := range s.align(&expected, 0).inOrder {
		for extra := end; extra < len(calls); extra++ {
			a = a.then(alignment{[]pair{{nil, extra}}, 1})
		}
		whole.offer(0, a)
	}
	return whole[0].pairs
}

// inOrder makes the choice between equally good alignments the same in each run.
func (w alignments) inOrder(yield func(int, alignment) bool) {
	for _, end := range slices.Sorted(maps.Keys(w)) {
		if !yield(end, w[end]) {
			return
		}
	}
}

func (s *scorer) fit(p pair) bool {
	fits, known := s.fits[p]
	if !known {
		fits = p.made >= 0 && p.expected.mismatch(s.made[p.made]) == ""
		s.fits[p] = fits
	}
	return fits
}

func (s *scorer) align(n *node, start int) (w alignments) {
	if known, ok := s.aligned[startOf{n, start}]; ok {
		return known
	}
	switch {
	case n.call != nil:
		w = s.anyOrder([]*expectedCall{n.call}, start)
	case n.unordered && n.isFlat():
		w = s.anyOrder(n.calls(), start)
	case n.unordered:
		w = s.everyOrder(n.members, start)
	default:
		w = alignments{start: {}}
		for i := range n.members {
			next := alignments{}
			s.extend(w, &n.members[i], next)
			w = next
		}
	}
	s.aligned[startOf{n, start}] = w
	return w
}

func (s *scorer) extend(from alignments, n *node, into alignments) {
	for start, before := range from.inOrder {
		for end, after := range s.align(n, start).inOrder {
			if best, ok := into[end]; !ok || before.faults+after.faults < best.faults {
				into[end] = before.then(after)
			}
		}
	}
}

// everyOrder tries every order, by growing each subset of the members by one more.
func (s *scorer) everyOrder(members []node, start int) alignments {
	subsets := make([]alignments, 1<<len(members))
	subsets[0] = alignments{start: {}}
	for set := 1; set < len(subsets); set++ {
		subsets[set] = alignments{}
		for i := len(members) - 1; i >= 0; i-- {
			if last := 1 << i; set&last != 0 {
				s.extend(subsets[set^last], &members[i], subsets[set])
			}
		}
	}
	return subsets[len(subsets)-1]
}

// anyOrder gives an alignment for each number of optional calls that can have been made.
func (s *scorer) anyOrder(expected []*expectedCall, start int) alignments {
	var required, optional []*expectedCall
	for _, e := range expected {
		if e.optional {
			optional = append(optional, e)
		} else {
			required = append(required, e)
		}
	}
	w := alignments{}
	for end := min(start+len(required), len(s.made)); end <= min(start+len(expected), len(s.made)); end++ {
		if a, ok := s.assign(required, optional, start, end); ok {
			w[end] = a
		}
	}
	return w
}

// assign matches the calls from start to end one to one, by augmenting paths. The required come first, since such a
// path never takes a match away. It fails if a call that was made is left over, and no required one is unmatched to
// pair it with.
func (s *scorer) assign(required, optional []*expectedCall, start, end int) (a alignment, ok bool) {
	owners := make([]*expectedCall, end-start)
	var match func(e *expectedCall, tried []bool) bool
	match = func(e *expectedCall, tried []bool) bool {
		for i := range owners {
			if tried[i] || !s.fit(pair{e, start + i}) {
				continue
			}
			tried[i] = true
			if owners[i] == nil || match(owners[i], tried) {
				owners[i] = e
				return true
			}
		}
		return false
	}
	var unmet []*expectedCall
	for _, e := range slices.Concat(required, optional) {
		if !match(e, make([]bool, len(owners))) && !e.optional {
			unmet = append(unmet, e)
		}
	}
	a.faults = len(unmet)
	for i, owner := range owners {
		if owner == nil {
			if len(unmet) == 0 {
				return a, false
			}
			nearest := max(0, slices.IndexFunc(unmet, func(e *expectedCall) bool { return e.name == s.made[start+i].Tool }))
			owner, unmet = unmet[nearest], slices.Concat(unmet[:nearest], unmet[nearest+1:])
		}
		a.pairs = append(a.pairs, pair{owner, start + i})
	}
	for _, e := range unmet {
		a.pairs = append(a.pairs, pair{e, -1})
	}
	return a, true
}

// reportSteps turns the pairs into a report's steps. scrub keeps a sensitive value that is written in the suite out
// of the reports.
func reportSteps(pairs []pair, calls []madeCall, scrub func(string) string) (all []Step) {
	for _, p := range pairs {
		step := Step{Problem: "no call was made"}
		if p.made >= 0 {
			step.Call, step.Problem = &calls[p.made].Call, "no further call was expected"
		}
		if e := p.expected; e != nil {
			step.Expected = scrub(e.String())
			if p.made >= 0 {
				step.Problem = scrub(e.mismatch(calls[p.made]))
			}
		}
		all = append(all, step)
	}
	return all
}
