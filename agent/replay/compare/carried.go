package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

// Carried pairs a recording's ids and handles with those of the run that repeats it. Its zero value is ready,
// and a nil one carries nothing.
type Carried struct {
	// ids has the latest pair for each id. byField has it for each field that held one, since short ids recur.
	ids     map[string]string
	byField map[[2]string]string
	handles map[string]string
	// elapsed has, for each of the latest steps, how much later it ran than its recording.
	elapsed []elapsed
}

func (c *Carried) noteTimes(then, now journal.Period) {
	const latest = 200
	if !then.To.IsZero() {
		c.elapsed = append(c.elapsed[max(0, len(c.elapsed)-latest):], elapsed{now.From.Sub(then.To), now.To.Sub(then.From)})
	}
}

func fieldKey(field, id string) [2]string { return [2]string{strings.Join(words(field), ""), id} }

func (c *Carried) learn(field, was, is string) {
	if c.ids == nil {
		c.ids, c.byField = map[string]string{}, map[[2]string]string{}
	}
	c.ids[was], c.byField[fieldKey(field, was)] = is, is
}

func (c *Carried) learnHandle(was, is string) {
	if c.handles == nil {
		c.handles = map[string]string{}
	}
	c.handles[was] = is
}

func (c *Carried) knows(was, is string) bool { return is != "" && c.ids[was] == is }

// knowsIn is knows for a field, in which a short id must have been seen before.
func (c *Carried) knowsIn(field, was, is string) bool {
	return is != "" && c.byField[fieldKey(field, was)] == is || len(was) >= longID && c.knows(was, is)
}

// Learn pairs the ids and handles in a tool's recorded result with those in its new one. sent is the recorded input.
func (c *Carried) Learn(tool string, sent, recorded, now json.RawMessage) {
	Compare(Options{Tool: tool, Sent: sent, Carried: c}, Part{Name: "result", Recorded: recorded, Now: now})
}

// Into gives a recorded input with this run's ids and handles. A handle that this run has no value for is an error,
// since its number may stand for another value now.
func (c *Carried) Into(input json.RawMessage) (json.RawMessage, error) {
	if c == nil || !json.Valid(input) {
		return input, nil // The gate will say what is wrong with an input that is no JSON.
	}
	r := rewriter{Carried: c}
	carried := rewrite(gjson.ParseBytes(input), "", "", 0, r.scalar)
	return json.RawMessage(carried), r.err
}

// rewrite gives a value with each key and scalar replaced. change gets the nearest key, and the one above it.
func rewrite(v gjson.Result, field, owner string, depth int, change func(v gjson.Result, field, owner string, isKey bool) string) string {
	var parts []string
	switch {
	case depth > 4*maxDepth:
		return "null" // No page takes an input of this depth.
	case v.IsArray():
		for _, item := range v.Array() {
			parts = append(parts, rewrite(item, field, owner, depth+1, change))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.IsObject():
		v.ForEach(func(key, value gjson.Result) bool {
			parts = append(parts, change(key, "", "", true)+":"+rewrite(value, key.Str, field, depth+1, change))
			return true
		})
		return "{" + strings.Join(parts, ",") + "}"
	}
	return change(v, field, owner, false)
}

type rewriter struct {
	*Carried
	err error
}

func (r *rewriter) scalar(v gjson.Result, field, owner string, _ bool) string {
	was := scalar(v)
	is := r.carriedID(was, field, owner)
	switch {
	case v.Type == gjson.Number && gjson.Parse(is).Type == gjson.Number && gjson.Valid(is):
		return is
	case v.Type != gjson.String:
		return v.Raw
	case is == "":
		is = r.carryInText(was)
	}
	if is == was {
		return v.Raw
	}
	raw, _ := journal.Marshal(is)
	return string(raw)
}

// carriedID gives the id of this run for a value that is a recorded id, or "". A short one, such as 2, counts only
// in a field for ids.
func (r *rewriter) carriedID(was, field, owner string) string {
	if len(was) >= longID || isIDField(field) && !isCatalogue(field, owner) || madeBySite.has(strings.ToLower(field)) {
		return cmp.Or(r.byField[fieldKey(field, was)], r.ids[was])
	}
	return ""
}

// carryInText replaces the ids and handles inside a text or an address.
func (r *rewriter) carryInText(text string) string {
	s := split(text)
	var out strings.Builder
	for i, word := range s.words {
		if is := r.ids[word]; is != "" && (len(word) >= longID || s.mentionsID(i)) {
			word = is
		}
		out.WriteString(s.gaps[i] + word)
	}
	return vault.ReplaceHandles(out.String()+s.gaps[len(s.words)], r.handleNow)
}

// handleNow gives this run's handle for a recorded one. One of the person's details has the same handle in every run.
func (r *rewriter) handleNow(recorded string) string {
	if vault.IsDetail(recorded) {
		return recorded
	}
	if r.handles[recorded] == "" {
		r.err = fmt.Errorf("its input holds the private value %s, which no earlier step has fetched", recorded)
	}
	return r.handles[recorded]
}

// ReplaceGenerated replaces each value of an input that another run would not repeat: a handle, and an id that one
// of the earlier results gave. replace gets the value as JSON, and gives JSON.
func ReplaceGenerated(input json.RawMessage, earlier func(id string) bool, replace func(value string) string) json.RawMessage {
	return json.RawMessage(rewrite(gjson.ParseBytes(input), "", "", 0, func(v gjson.Result, field, owner string, isKey bool) string {
		isID := (isIDField(field) || hexRun.MatchString(v.Str)) && !isCatalogue(field, owner)
		if !isKey && (hasHandle(v.Str) || isID && digits.MatchString(scalar(v)) && earlier(scalar(v))) {
			return replace(v.Raw)
		}
		return v.Raw
	}))
}
