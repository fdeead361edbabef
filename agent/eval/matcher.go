package eval

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/tidwall/gjson"
)

const patternTimeout = time.Second

// recordedKey holds the value that a session sent where its export accepts any. It is no condition.
const recordedKey = "$recorded"

// matcher says what a value should be: a literal, a list or object of matchers, or a set of conditions.
type matcher struct {
	written    gjson.Result
	keys       []string
	members    []*matcher
	conditions []condition
}

type condition struct {
	operator string
	operand  gjson.Result
	holds    func(gjson.Result) bool
}

var (
	operators = []string{"$pattern", "$contains", "$gt", "$gte", "$lt", "$lte", "$type", "$any", recordedKey}
	types     = []string{"string", "number", "boolean", "array", "object", "null"}
	// comparisons has, for each comparison, the results of cmp.Compare that meet it.
	comparisons = map[string][]int{"$gt": {1}, "$gte": {0, 1}, "$lt": {-1}, "$lte": {-1, 0}}
)

func readMatcher(p located) (w *matcher, err error) {
	w = &matcher{written: p.Result}
	if p.Type != gjson.JSON {
		return w, nil
	}
	keys, values := p.members()
	if slices.ContainsFunc(keys, func(key string) bool { return !strings.HasPrefix(key, "$") }) {
		if i := slices.IndexFunc(keys, func(key string) bool { return slices.Contains(operators, key) }); i >= 0 {
			return nil, values[i].fault("an operator cannot stand beside plain keys")
		}
		w.keys = keys
		w.members, err = readEach(p, readMatcher)
		return w, err
	}
	for i, key := range keys {
		holds, err := readCondition(key, values[i])
		if err != nil {
			return nil, err
		}
		w.conditions = append(w.conditions, condition{key, values[i].Result, holds})
	}
	return w, nil
}

func readCondition(operator string, operand located) (func(gjson.Result) bool, error) {
	switch operator {
	case recordedKey:
		return func(gjson.Result) bool { return true }, nil
	case "$any":
		return gjson.Result.Exists, nil
	case "$type":
		if !slices.Contains(types, operand.Str) {
			return nil, operand.fault("the types are %s", strings.Join(types, ", "))
		}
		return func(v gjson.Result) bool { return typeOf(v) == operand.Str }, nil
	case "$gt", "$gte", "$lt", "$lte":
		if operand.Type != gjson.Number {
			return nil, operand.fault("this must be a number")
		}
		return func(v gjson.Result) bool {
			return v.Type == gjson.Number && slices.Contains(comparisons[operator], cmp.Compare(v.Num, operand.Num))
		}, nil
	case "$contains", "$pattern":
	default:
		return nil, operand.fault("unknown operator %s; write the value itself, or use %s", operator, strings.Join(operators, ", "))
	}
	if operand.Type != gjson.String {
		return nil, operand.fault("this must be a text")
	}
	if operator == "$contains" {
		return func(v gjson.Result) bool { return v.Type == gjson.String && strings.Contains(v.Str, operand.Str) }, nil
	}
	pattern, err := compilePattern(operand.Str)
	if err != nil {
		return nil, operand.fault("%v", err)
	}
	return func(v gjson.Result) bool {
		matches, _ := pattern.MatchString(v.Str) // A pattern that takes too long does not match.
		return v.Type == gjson.String && matches
	}, nil
}

var leadingFlags = regexp.MustCompile(`^\(\?([dgimsuvy]+)\)`)

func splitFlags(pattern string) (flags, source string) {
	if match := leadingFlags.FindStringSubmatch(pattern); match != nil {
		return match[1], pattern[len(match[0]):]
	}
	return "", pattern
}

// compilePattern reads a regular expression as JavaScript does.
func compilePattern(pattern string) (*regexp2.Regexp, error) {
	flags, source := splitFlags(pattern)
	options := regexp2.ECMAScript
	for _, flag := range flags {
		options |= map[rune]regexp2.RegexOptions{
			'i': regexp2.IgnoreCase, 'm': regexp2.Multiline, 's': regexp2.Singleline, 'u': regexp2.Unicode, 'v': regexp2.Unicode,
		}[flag]
	}
	if strings.Contains(flags, "y") {
		source = `(?<![\s\S])(?:` + source + `)`
	}
	compiled, err := regexp2.Compile(source, options)
	if err == nil {
		compiled.MatchTimeout = patternTimeout
	}
	return compiled, err
}

func typeOf(v gjson.Result) string {
	switch {
	case !v.Exists():
		return ""
	case v.IsBool():
		return "boolean"
	case v.IsArray():
		return "array"
	case v.IsObject():
		return "object"
	}
	return strings.ToLower(v.Type.String())
}

// mismatch names the first place below path at which a value does not match, or gives "". A nil matcher accepts anything.
func (w *matcher) mismatch(got gjson.Result, path string) string {
	switch {
	case w == nil:
		return ""
	case !got.Exists():
		return path + " is missing"
	case w.conditions != nil:
		if !slices.ContainsFunc(w.conditions, func(c condition) bool { return !c.holds(got) }) {
			return ""
		}
	case typeOf(got) != typeOf(w.written):
	case got.IsObject():
		fields := got.Map()
		for i, key := range w.keys {
			if wrong := w.members[i].mismatch(fields[key], path+"."+key); wrong != "" {
				return wrong
			}
		}
		return ""
	case got.IsArray():
		items := got.Array()
		if len(items) != len(w.members) {
			return fmt.Sprintf("%s has a length of %d, not %d", path, len(items), len(w.members))
		}
		for i, item := range items {
			if wrong := w.members[i].mismatch(item, fmt.Sprintf("%s[%d]", path, i)); wrong != "" {
				return wrong
			}
		}
		return ""
	case got.Value() == w.written.Value():
		return ""
	}
	return path + " is not " + w.String()
}

// String gives the matcher as it is written, on one line.
func (w *matcher) String() string {
	if w == nil {
		return ""
	}
	return w.written.Get("@ugly").Raw
}
