package vault

import (
	"reflect"
	"regexp"
	"strings"
	"testing"
)

const shop = "https://shop.example"

var fromShop = Source{Origin: shop}

func sealSensitive(v *Vault, result []byte) []byte { return v.Seal(fromShop, result, Sensitive) }

func sealText(v *Vault, text string) string { return v.SealError(fromShop, text, Sensitive) }

var anyHandle = regexp.MustCompile(`\{\{secret:(\d+)\}\}`)

// brief writes {{secret:1}} as #1.
func brief[T ~string | ~[]byte](text T) string {
	return anyHandle.ReplaceAllString(string(text), "#$1")
}

func TestSealingLeavesOnlyTheShape(t *testing.T) {
	for result, want := range map[string]string{
		`{"street":"4 Quay Lane","floor":3,"default":true,"note":"","fax":null}`: `{"street":"#1","floor":"#2","default":true,"note":"","fax":null}`,
		`{"status":"ok","state":"ok","a":["x","y","x"]}`:                         `{"status":"ok","state":"#1","a":["#2","#3","#2"]}`,
		`{"status":"diabetic"}`: `{"status":"#1"}`,
		`{"a@b.example":{"PostalCode":1},"Ada Quill":2,"0171555":3}`: `{"#1":{"PostalCode":"#2"},"#3":"#4","#5":"#6"}`,
		`"4 Quay Lane"`:         `"#1"`,
		`not JSON at all`:       `"#1"`,
		`"{\"city\":\"Bonn\"}"`: `"{\"city\":\"#1\"}"`,
		`{"isError":true,"content":[{"type":"text","text":"No card for Ada"}]}`: `{"isError":true,"content":[{"type":"text","text":"#1"}]}`,
		`{"content":[{"type":"text","text":"{\"pin\":1234}"}]}`:                 `{"content":[{"type":"text","text":"{\"pin\":\"#1\"}"}]}`,
		strings.Repeat("[", 200) + `"x"` + strings.Repeat("]", 200):             strings.Repeat("[", deepestShape) + `"#1"` + strings.Repeat("]", deepestShape),
	} {
		if got := brief(sealSensitive(New(1), []byte(result))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", result, got, want)
		}
	}
}

func TestEveryMarkInASchemaSealsItsField(t *testing.T) {
	const result = `{"plan":"gold","x":"Tr0ub4dor"}`
	for _, schema := range []string{
		`{"properties":{"x":{"sensitiveHint":true}}}`,
		`{"properties":{"x":{"secretHint":true}}}`,
		`{"properties":{"x":{"annotations":{"privateHint":true}}}}`,
		`{"properties":{"x":{"x-sensitive":true},"plan":{"x-sensitive":false}}}`,
		`{"properties":{"x":{"writeOnly":true,"maximum":1e999}}}`,
		`{"properties":{"x":{"format":"password"}}}`,
		`{"properties":{"x":{"$ref":"#/$defs/a~1b"}},"$defs":{"a/b":{"writeOnly":true}}}`,
		`{"oneOf":[{"$ref":"#"},{"properties":{"x":{"anyOf":[{"type":"null"},{"writeOnly":true}]}}}]}`,
		`{"patternProperties":{"^x":{"writeOnly":true}}}`,
		`{"properties":{"plan":{}},"additionalProperties":{"writeOnly":true}}`,
	} {
		v := New(1)
		if got := brief(v.SealMarked(shop, []byte(result), []byte(schema))); got != `{"plan":"gold","x":"#1"}` {
			t.Errorf("%s: %s", schema, got)
		}
		wrapped := `{"content":[{"type":"text","text":` + quote(result) + `}],"structuredContent":` + result + `}`
		if got := New(1).SealMarked(shop, []byte(wrapped), []byte(schema)); strings.Contains(string(got), "Tr0ub4dor") {
			t.Errorf("%s in MCP's envelope: %s", schema, got)
		}
		if !v.Holds("my Tr0ub4dor") {
			t.Errorf("%s: the value is not known", schema)
		}
	}
}

func TestMarksReachIntoListsAndReferences(t *testing.T) {
	for _, c := range []struct{ schema, result, want string }{
		{`{"items":{"properties":{"id":{"writeOnly":true}}}}`, `[{"id":7,"n":1},{"id":8}]`, `[{"id":"#1","n":1},{"id":"#2"}]`},
		{`{"prefixItems":[{},{"writeOnly":true}]}`, `[1,2,3]`, `[1,"#1",3]`},
		{`{"properties":{"a":{"x-sensitive":true},"b":{"x-sensitive":true}}}`, `{"a":{"city":"Bonn"},"b":true}`, `{"a":{"city":"#1"},"b":"#2"}`},
		{``, `{"content":[{"type":"text","text":"Hi"},{"type":"secret_reference","label":"API key","id":"k_91x"}]}`,
			`{"content":[{"type":"text","text":"Hi"},{"type":"secret_reference","label":"API key","id":"#1"}]}`},
		{``, `{"key":{"type":"secret\u005freference","id":"k_91x"}}`, `{"key":{"type":"secret\u005freference","id":"#1"}}`},
		{``, `{"pan":4111111111111111,"n":1.50}`, `{"pan":"#1","n":1.50}`},
	} {
		if got := brief(New(1).SealMarked(shop, []byte(c.result), []byte(c.schema))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.result, got, c.want)
		}
	}
}

func TestSecretInputsAreLeftOutOfTheSchema(t *testing.T) {
	schema := []byte(`{"properties":{"user":{},"otp":{},"login":{"properties":{"pw":{"format":"password"}},"required":["pw"]},` +
		`"cards":{"items":{"$ref":"#/$defs/card"}}},"required":["user","otp"],"$defs":{"card":{"properties":{"cvc":{"writeOnly":true},"next":{"$ref":"#/$defs/card"}}}}}`)
	if got := SecretInputs(schema); !reflect.DeepEqual(got, []string{"cards[].cvc", "login.pw"}) {
		t.Errorf("got %q", got)
	}
	want := `{"properties":{"user":{},"login":{"properties":{},"required":[]},` +
		`"cards":{"items":{"$ref":"#/$defs/card"}}},"required":["user"],"$defs":{"card":{"properties":{"next":{"$ref":"#/$defs/card"}}}}}`
	if got := WithoutSecretInputs(schema, []string{"otp"}); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestAnEchoedResultTeachesNothing(t *testing.T) {
	v := New(1)
	if got := brief(v.Seal(fromShop, []byte(`{"item":"Ridge 2 tent"}`), AllValues)); got != `{"item":"#1"}` || v.Holds("Ridge 2 tent") {
		t.Errorf("got %s, known: %t", got, v.Holds("Ridge 2 tent"))
	}
}
