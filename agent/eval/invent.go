package eval

import (
	"encoding/json"
	"math"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	schemas "chaperone/agent/schema"

	"chaperone/agent/journal"
)

// inputFor gives an input that meets the arguments, and reports whether any of it had to be made up. Fields that the
// schema requires and the suite leaves open are filled in.
func inputFor(arguments *matcher, schema gjson.Result) (input json.RawMessage, invented bool) {
	if arguments == nil {
		arguments = &matcher{written: gjson.Parse("{}")}
	}
	m := inputMaker{root: schema}
	input = encode(m.value(arguments, schema, "", 0))
	return input, m.invented
}

type inputMaker struct {
	root     gjson.Result
	invented bool
}

func (m *inputMaker) value(w *matcher, schema gjson.Result, name string, depth int) any {
	if i := slices.IndexFunc(w.conditions, func(c condition) bool { return c.operator == recordedKey }); i >= 0 {
		return json.RawMessage(w.conditions[i].operand.Raw)
	}
	if ref := schema.Get(`\$ref`).Str; ref != "" {
		schema = schemas.Resolve(m.root, ref)
	}
	switch {
	case w.conditions != nil || !w.written.Exists():
		m.invented = true
		return m.valueMeeting(w, schema, name, depth)
	case w.written.IsArray():
		items := []any{}
		for _, member := range w.members {
			items = append(items, m.value(member, schema.Get("items"), name, depth+1))
		}
		return items
	case !w.written.IsObject():
		return json.RawMessage(w.written.Raw)
	}
	fields, properties := map[string]any{}, schema.Get("properties").Map()
	for i, key := range w.keys {
		fields[key] = m.value(w.members[i], properties[key], key, depth+1)
	}
	for _, key := range schema.Get("required").Array() {
		const deepest = 4 // A schema may require itself.
		if _, given := fields[key.Str]; !given && depth < deepest {
			fields[key.Str] = m.value(&matcher{}, properties[key.Str], key.Str, depth+1)
		}
	}
	return fields
}

// valueMeeting picks the first candidate for which all conditions hold: what the schema offers, then what they suggest.
func (m *inputMaker) valueMeeting(w *matcher, schema gjson.Result, name string, depth int) any {
	var candidates []any
	for _, path := range []string{"[const]", "[default]", "enum", "oneOf.#.const", "anyOf.#.const", "examples"} {
		for _, offered := range schema.Get(path).Array() {
			if offered.String() != "" {
				candidates = append(candidates, json.RawMessage(offered.Raw))
			}
		}
	}
	candidates = append(candidates, suggestedValues(w.conditions)...)
	byType := map[string]any{"string": textFor(schema, name), "number": 1, "integer": 1, "boolean": true, "array": []any{}, "object": map[string]any{}}
	if least := schema.Get("minimum"); least.Num > 1 {
		byType["number"], byType["integer"] = least.Num, least.Num
	}
	if kind := schema.Get("type").Str; kind == "object" {
		candidates = append(candidates, m.value(&matcher{written: gjson.Parse("{}")}, schema, name, depth))
	} else if kind != "" {
		candidates = append(candidates, byType[kind])
	}
	for _, kind := range types {
		candidates = append(candidates, byType[kind])
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(candidate any) bool {
		value := gjson.ParseBytes(encode(candidate))
		return !slices.ContainsFunc(w.conditions, func(c condition) bool { return !c.holds(value) })
	}))]
}

func suggestedValues(conditions []condition) (values []any) {
	var (
		texts  []string
		bounds []float64
	)
	for _, c := range conditions {
		switch c.operator {
		case "$contains":
			texts = append(texts, c.operand.Str)
		case "$pattern":
			texts = append(texts, textMatching(c.operand.Str))
		case "$gt", "$gte", "$lt", "$lte":
			bounds = append(bounds, c.operand.Num)
			values = append(values, c.operand.Num, math.Floor(c.operand.Num)+1, math.Ceil(c.operand.Num)-1)
		}
	}
	if len(bounds) > 1 {
		values = append(values, slices.Min(bounds)/2+slices.Max(bounds)/2)
	}
	if len(texts) > 0 {
		values = append(values, texts[0], texts[len(texts)-1], strings.Join(texts, " "))
		slices.Reverse(texts)
		values = append(values, strings.Join(texts, " "))
	}
	return values
}

func textFor(schema gjson.Result, name string) string {
	tomorrow := time.Now().AddDate(0, 0, 1)
	switch format, name := schema.Get("format").Str, strings.ToLower(name); {
	case format == "date-time":
		return tomorrow.Format(time.RFC3339)
	case format == "date" || strings.Contains(name, "date"):
		return tomorrow.Format(time.DateOnly)
	case schema.Get("pattern").Exists():
		return textMatching(schema.Get("pattern").Str)
	case format == "email" || strings.Contains(name, "email"):
		return "sample@example.com"
	}
	return "sample"
}

// textMatching gives a short text that a pattern matches. For one that Go cannot parse, such as a lookahead, it gives the
// pattern itself.
func textMatching(pattern string) string {
	_, source := splitFlags(pattern)
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return source
	}
	text := shortestMatch(tree)
	if compiled, err := compilePattern(pattern); err == nil {
		if matches, _ := compiled.MatchString(strings.TrimSpace(text)); matches {
			return strings.TrimSpace(text)
		}
	}
	return text
}

func shortestMatch(r *syntax.Regexp) (text string) {
	switch r.Op {
	case syntax.OpLiteral:
		return string(r.Rune)
	case syntax.OpCharClass:
		for _, plain := range "a1A " {
			for pair := range slices.Chunk(r.Rune, 2) {
				if pair[0] <= plain && plain <= pair[1] {
					return string(plain)
				}
			}
		}
		return string(r.Rune[:min(1, len(r.Rune))])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpStar:
		if r.Sub[0].Op == syntax.OpAnyCharNotNL {
			return " " // "Bob.*Smith" most likely means two words
		}
	case syntax.OpPlus, syntax.OpCapture, syntax.OpAlternate:
		return shortestMatch(r.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(shortestMatch(r.Sub[0]), r.Min)
	case syntax.OpConcat:
		for _, sub := range r.Sub {
			text += shortestMatch(sub)
		}
	}
	return text
}

// encode is for values that came from JSON.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
