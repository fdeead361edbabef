package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// WithoutNulls leaves out the fields that are null, as models write for an input that they do not use. A null stays
// where the schema may mean something by it, such as clearing a note. text is the schema's own, and input valid JSON.
func (s Schema) WithoutNulls(text, input json.RawMessage) json.RawMessage {
	if !bytes.Contains(input, []byte("null")) {
		return input
	}
	paths := nullFields(gjson.ParseBytes(input), "")
	if bytes.Contains(text, []byte(`"null"`)) {
		rejected := s.rejectedPaths(input)
		paths = slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(rejected, path) })
	}
	for _, path := range paths {
		if without, err := sjson.DeleteBytes(input, path); err == nil {
			input = without
		}
	}
	return input
}

func nullFields(value gjson.Result, prefix string) (paths []string) {
	for key, child := range value.ForEach {
		switch path := prefix + gjson.Escape(key.String()); {
		case child.Type == gjson.Null && value.IsObject():
			paths = append(paths, path)
		case child.Type == gjson.JSON:
			paths = append(paths, nullFields(child, path+".")...)
		}
	}
	return paths
}

// RejectsOnlyExamples reports whether all that is wrong with an input is texts that the site itself gives as examples,
// in the schema (whose own text is text) or in the tool's description. The schema is then the likelier to be mistaken.
func (s Schema) RejectsOnlyExamples(text json.RawMessage, description string, input json.RawMessage) bool {
	descriptions := []string{description}
	for _, d := range gjson.GetBytes(text, "@dig:description").Array() {
		descriptions = append(descriptions, d.Str)
	}
	listed := gjson.GetBytes(text, "@dig:examples|@flatten").Array()
	rejected := s.rejectedPaths(input)
	for _, path := range rejected {
		value := gjson.GetBytes(input, path).Str
		if value == "" {
			return false
		}
		asExample, err := regexp.Compile(`(?i:\be\.?g\b|example|such as|\blike\b).*(?:^|[^\pL\pN])` + regexp.QuoteMeta(value) + `(?:$|[^\pL\pN])`)
		if !slices.ContainsFunc(listed, func(e gjson.Result) bool { return e.Str == value }) &&
			(err != nil || !slices.ContainsFunc(descriptions, asExample.MatchString)) {
			return false
		}
	}
	return len(rejected) > 0
}

// rejectedPaths gives the place of each violation, as a path of gjson's. That of the whole value is empty.
func (s Schema) rejectedPaths(value json.RawMessage) (paths []string) {
	root, ok := errors.AsType[*jsonschema.ValidationError](s.validate(value))
	if !ok {
		return nil
	}
	for _, e := range leaves(root) {
		parts := make([]string, len(e.InstanceLocation))
		for i, part := range e.InstanceLocation {
			parts[i] = gjson.Escape(part)
		}
		paths = append(paths, strings.Join(parts, "."))
	}
	return paths
}
