package model

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// fieldSchemas pairs the schema of a field with what the model is shown of it.
var fieldSchemas = [][2]string{
	{`{"type":"array"}`, `{"type":"array","items":{}}`},
	{`{"type":"object"}`, `{"type":"object","properties":{},"additionalProperties":true}`},
	{`{"type":"object","additionalProperties":false}`, `{"type":"object","properties":{}}`},
	{`{"type":"object","additionalProperties":{"type":"string"}}`, `{"type":"object","properties":{},"additionalProperties":{"type":"string"}}`},
	{`{"type":"object","patternProperties":{"^a":{"type":"number"}}}`, `{"type":"object","properties":{},"additionalProperties":{"type":"number"}}`},
	{`{"properties":{"a":{}},"additionalProperties":true}`, `{"type":"object","properties":{"a":{}},"additionalProperties":true}`},
	{`{"type":"array","items":{"type":"string"},"maxItems":1000}`, `{"type":"array","description":"(maxItems 1000)","items":{"type":"string"}}`},
	{`{"type":"string","description":"Zip","pattern":"\\d+","maxLength":2000}`, `{"type":"string","description":"Zip (pattern \\d+; maxLength 2000)"}`},
	{`{"type":["integer","null"],"minimum":1,"maximum":9007199254740991}`, `{"type":"integer","minimum":1}`},
	{`{"type":["string","number"]}`, `{"anyOf":[{"type":"string"},{"type":"number"}]}`},
	{`{"enum":[1,2]}`, `{"type":"number","description":"(one of 1, 2)"}`},
	{`{"oneOf":[{"const":"s","title":"Small"},{"const":"l","title":"Large"}]}`, `{"type":"string","description":"(s = Small; l = Large)","enum":["s","l"]}`},
	{`{"$ref":"#/$defs/a~1b"}`, `{"type":"boolean"}`},
	{`{"$ref":"#"}`, `{"type":"object","properties":{}}`},
	{`{"$ref":"other.json"}`, `{}`},
}

func withField(schema string) json.RawMessage {
	return json.RawMessage(`{"$defs":{"a/b":{"type":"boolean"}},"properties":{"f":` + schema + `}}`)
}

func TestSimplifyKeepsWhatProvidersTake(t *testing.T) {
	for _, pair := range fieldSchemas {
		if got := gjson.GetBytes(Simplify(withField(pair[0])), "properties.f").Raw; got != pair[1] {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, pair[1])
		}
	}
}

func TestSimplifyGivesAnObjectAtTheRoot(t *testing.T) {
	const empty = `{"type":"object","properties":{}}`
	for schema, want := range map[string]string{
		``: empty, `null`: empty, `{`: empty, `{"type":5}`: empty, `{"type":"string","enum":["a"]}`: empty,
		`{"oneOf":[{"properties":{"z":{},"a":{}},"required":["z","a"]},{"properties":{"z":{}},"required":["z"]}]}`: `{"type":"object","properties":{"z":{},"a":{}},"required":["z"]}`,
		`{"allOf":[{"properties":{"z":{}}},{"required":["z","gone"]}]}`:                                            `{"type":"object","properties":{"z":{}},"required":["z"]}`,
	} {
		if got := string(Simplify(json.RawMessage(schema))); got != want {
			t.Errorf("%s\n got %s\nwant %s", schema, got, want)
		}
	}
}

func TestSimplifyBoundsASchemaThatMultiplies(t *testing.T) {
	var defs []string
	for i := range 20 {
		defs = append(defs, strings.ReplaceAll(fmt.Sprintf(`"d%d":{"properties":{"a":R,"b":R,"c":R}}`, i), "R", fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, i+1)))
	}
	got := Simplify(json.RawMessage(`{"$ref":"#/$defs/d0","$defs":{` + strings.Join(defs, ",") + `}}`))
	if len(got) > maxSchema || !gjson.GetBytes(got, "properties.c.properties.c").Exists() {
		t.Errorf("%d bytes: %.200s", len(got), got)
	}
}

func FuzzSimplify(f *testing.F) {
	for _, pair := range fieldSchemas {
		f.Add([]byte(withField(pair[0])), false)
		f.Add([]byte(pair[0]), true)
	}
	f.Fuzz(func(t *testing.T, schema []byte, plain bool) {
		got := simplify(schema, plain)
		root := gjson.ParseBytes(got)
		if !json.Valid(got) || len(got) > maxSchema || root.Get("type").Str != "object" || root.Get("anyOf").Exists() {
			t.Fatalf("got %s", got)
		}
		checkShape(t, root)
	})
}

func checkShape(t *testing.T, schema gjson.Result) {
	keys := schema.Map()
	for key := range keys {
		if !slices.Contains([]string{"type", "description", "enum", "minimum", "maximum", "properties", "required", "additionalProperties", "items", "anyOf"}, key) {
			t.Errorf("%s is in %s", key, schema.Raw)
		}
	}
	if kind := keys["type"].Str; keys["items"].IsObject() != (kind == "array") || keys["properties"].IsObject() != (kind == "object") {
		t.Errorf("items or properties do not suit the type in %s", schema.Raw)
	}
	children := append(keys["anyOf"].Array(), keys["items"].Array()...)
	for _, field := range keys["properties"].Map() {
		children = append(children, field)
	}
	for _, child := range children {
		checkShape(t, child)
	}
}
