package guide

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

var (
	idField = regexp.MustCompile(`(?i:^(product|item|variant)$|(^|[_-])(id|sku|handle)s?$)|[a-z](Id|ID|Sku)s?$`)
	// choicePath matches the place of a value that is the person's to choose.
	choicePath = regexp.MustCompile(`(?i)(^|\.)(size|colou?r)$|(^|\.)options\.|price`)
	listIndex  = regexp.MustCompile(`properties\.\d+\b`)
)

// A value is a text or a number in an input, with its path and the name of the field that holds it or its list.
type value struct{ path, field, text string }

// inputValues gives every text and number in a call's input, in order.
func inputValues(input string) []value { return values(gjson.Parse(input), "", "") }

// values gives every text and number at or below a place in JSON, whose path and field are given.
func values(input gjson.Result, path, field string) (found []value) {
	if input.Type == gjson.String || input.Type == gjson.Number {
		return []value{{path, field, input.String()}}
	}
	if input.Type != gjson.JSON {
		return nil
	}
	for key, child := range input.ForEach {
		if input.IsObject() {
			field = key.Str
		}
		found = append(found, values(child, strings.TrimPrefix(path+"."+gjson.Escape(key.String()), "."), field)...)
	}
	return found
}

// withValue gives the input with a value set at path.
func withValue(input, path string, value any) string {
	changed, _ := sjson.Set(input, path, value) // It fails only for a malformed path.
	return changed
}

// withoutValue gives the input without what is at path.
func withoutValue(input, path string) string {
	changed, _ := sjson.Delete(input, path) // It fails only for a malformed path.
	return changed
}

// requiredFields gives the names that a schema requires, at any depth.
func requiredFields(schema json.RawMessage) (names []string) {
	for _, name := range gjson.GetBytes(schema, "@dig:required|@flatten").Array() {
		names = append(names, name.Str)
	}
	return names
}

func needsID(schema json.RawMessage) bool {
	return slices.ContainsFunc(requiredFields(schema), idField.MatchString)
}

// items gives each product in an input as its id, followed by what was chosen for it.
func items(input string) (found []string) {
	for _, v := range inputValues(input) {
		if idField.MatchString(v.field) {
			found = append(found, v.text)
		} else if len(found) > 0 && choicePath.MatchString(v.path) {
			found[len(found)-1] += " " + v.text
		}
	}
	return found
}

// placeInInput gives the path at which an input takes what a result has at path, or "". An input may wrap it in one
// more object, as {"checkout": …} does.
func placeInInput(schema json.RawMessage, path string) string {
	paths := []string{path}
	for _, wrapper := range gjson.GetBytes(schema, "properties.@keys").Array() {
		paths = append(paths, gjson.Escape(wrapper.Str)+"."+path)
	}
	for _, candidate := range paths {
		inSchema := listIndex.ReplaceAllString("properties."+strings.ReplaceAll(candidate, ".", ".properties."), "items")
		if gjson.GetBytes(schema, inSchema).Exists() {
			return candidate
		}
	}
	return ""
}
