package schema

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSchemas(t *testing.T) {
	file := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(file, []byte(`{"const":1}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ schema, input, wrong, fault string }{
		"a type":         {schema: `{"properties":{"n":{"type":"integer"}}}`, input: `{"n":"x"}`, wrong: "n: got string, want integer"},
		"its own part":   {schema: `{"$defs":{"a":{"minimum":2}},"properties":{"n":{"$ref":"#/$defs/a"}}}`, input: `{"n":1}`, wrong: "n: minimum"},
		"a lookahead":    {schema: `{"properties":{"s":{"pattern":"^(?!x)\\p{L}\\u0041$"}}}`, input: `{"s":"éA"}`},
		"a loose escape": {schema: `{"properties":{"s":{"pattern":"^\\d\\-\\d\\_$"}}}`, input: `{"s":"1-2"}`, wrong: "does not match"},
		"a slow pattern": {schema: `{"properties":{"s":{"pattern":"^(a+)+$"}}}`, input: `{"s":"` + strings.Repeat("a", 60) + `!"}`, wrong: "does not match"},
		"draft 7":        {schema: `{"$schema":"http://json-schema.org/draft-07/schema#","required":["a"]}`, input: `{}`, wrong: "missing property 'a'"},
		"a file":         {schema: `{"$ref":"file://` + file + `"}`, input: `{}`, fault: "only to its own parts"},
		"a broken one":   {schema: `{"type":5}`, input: `{}`, fault: "type"},
		"a deep one":     {schema: strings.Repeat(`{"not":`, 200) + `{}` + strings.Repeat(`}`, 200), input: `{}`, fault: "nested"},
	} {
		s := new(Cache).Get([]byte(c.schema))
		wrong := s.Check([]byte(c.input), false)
		if !strings.Contains(wrong, c.wrong) || (wrong == "") != (c.wrong == "") || !strings.Contains(s.Fault, c.fault) || (s.Fault == "") != (c.fault == "") {
			t.Errorf("%s: wrong %q, fault %q", name, wrong, s.Fault)
		}
	}
}

func TestAViolationNeverQuotesASecret(t *testing.T) {
	s := new(Cache).Get([]byte(`{"properties":{"pin":{"pattern":"^a"},"n":{"maximum":1}}}`))
	if wrong := s.Check([]byte(`{"pin":"4821","n":977}`), true); wrong == "" || strings.Contains(wrong, "4821") || strings.Contains(wrong, "977") {
		t.Errorf("got %q", wrong)
	}
}

func TestACheckThatWouldTakeForEverEndsAtItsLimit(t *testing.T) {
	definitions := `"d60":{"type":"string"}`
	for i := range 60 {
		definitions += fmt.Sprintf(`,"d%d":{"anyOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i+1)
	}
	s := new(Cache).Get([]byte(`{"$defs":{` + definitions + `},"not":{"$ref":"#/$defs/d0"}}`))
	s.compiled().timeout = 20 * time.Millisecond
	if wrong := s.Check([]byte(`{}`), false); wrong != "checking it took over 20ms" {
		t.Errorf("got %q", wrong)
	}
}
