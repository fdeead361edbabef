package eval

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func caseExpecting(t testing.TB, expected string) Case {
	t.Helper()
	cases, err := parse(`[{"messages":[{"role":"user","type":"message","content":"Go."}],"expectedCall":` + expected + `}]`)
	if err != nil {
		t.Fatal(err)
	}
	return cases[0]
}

func wanting(t testing.TB, value string) *expectedCall {
	t.Helper()
	return caseExpecting(t, `[{"functionName":"f","arguments":{"v":`+value+`},"result":`+value+`}]`).expected.calls()[0]
}

func TestMatchesValues(t *testing.T) {
	for _, c := range []struct{ want, fits, misses string }{
		{`1`, `1.0`, `"1"`},
		{`null`, `null`, `false`},
		{`"é"`, `"\u00e9"`, `"É"`},
		{`{}`, `{"a":1}`, `[]`},
		{`{"a.b":{"c":1}}`, `{"a.b":{"c":1,"d":2}}`, `{"a":{"b":{"c":1}}}`},
		{`{"$ref":"x","id":1}`, `{"$ref":"x","id":1}`, `{"id":1}`},
		{`[]`, `[]`, `[1]`},
		{`[1,{"$type":"boolean"}]`, `[1,false]`, `[false,1]`},
		{`{"$pattern":"(?i)^TENT"}`, `"tents"`, `"a tent"`},
		{`{"$pattern":"(?s)a.b"}`, `"a\nb"`, `"ab"`},
		{`{"$pattern":"(?gy)b"}`, `"ba"`, `"ab"`},
		{`{"$pattern":"^(?!red)\\d*$"}`, `""`, `12`},
		{`{"$contains":"ball"}`, `"football"`, `["ball"]`},
		{`{"$gt":1,"$lte":2}`, `2`, `1`},
		{`{"$gte":1,"$lt":2}`, `1`, `"1"`},
		{`{"$type":"object"}`, `{}`, `null`},
		{`{"a":{"$any":true}}`, `{"a":null}`, `{}`},
	} {
		w := wanting(t, c.want).result
		if wrong := w.mismatch(gjson.Parse(c.fits), "v"); wrong != "" {
			t.Errorf("%s refuses %s: %s", c.want, c.fits, wrong)
		}
		if w.mismatch(gjson.Parse(c.misses), "v") == "" {
			t.Errorf("%s accepts %s", c.want, c.misses)
		}
	}
}

func TestReadsAResultThroughItsWrapping(t *testing.T) {
	for result, fits := range map[string]bool{
		`{"total":3}`: true, `"{\"total\":3}"`: true, `{"content":[{"type":"text","text":"{\"total\":3}"}]}`: true, `{"total":4}`: false,
	} {
		call := madeCall{Call{Tool: "f"}, []byte(`{"v":{"total":3}}`), []byte(result)}
		if wrong := wanting(t, `{"total":3}`).mismatch(call); (wrong == "") != fits {
			t.Errorf("%s: %q", result, wrong)
		}
	}
}

// short spells expected calls briefly: a letter is a call, "?" makes it optional, (…) is ordered and {…} unordered.
func short(nodes string) string {
	pairs := []string{" ", ",", "(", `{"ordered":[`, ")", "]}", "{", `{"unordered":[`, "}", "]}", "1", `{"functionName":"a","arguments":{"n":1}}`}
	for _, name := range "abcd" {
		pairs = append(pairs, string(name)+"?", fmt.Sprintf(`{"functionName":"%c","optional":true}`, name), string(name), fmt.Sprintf(`{"functionName":"%c"}`, name))
	}
	return "[" + strings.NewReplacer(pairs...).Replace(nodes) + "]"
}

func TestScoresEachStepByItsPlace(t *testing.T) {
	for _, c := range []struct{ expected, made, steps string }{
		{"", "", ""},
		{"", "a", "x"},
		{"a b", "ab", ".."},
		{"a b", "ba", "xx"},
		{"a b", "cb", "x."},
		{"a b", "a", ".x"},
		{"a b", "abb", "..x"},
		{"a? b", "b", "."},
		{"a? b", "ab", ".."},
		{"a? a", "a", "."},
		{"a?", "b", "x"},
		{"{a b} c", "bac", "..."},
		{"{a b} c", "bbc", ".x."},
		{"{a a}", "a", ".x"},
		{"{a 1}", "1a", ".."},
		{"{a b? c} d", "cad", "..."},
		{"{(a b) c} d", "cabd", "...."},
		{"{(a b) c}", "acb", ".xx"},
		{"{(a) (b) (c) (d) (a) (b) (c) (d) (a) (b) (c) (d)}", "ddccbbaaabcd", "............"},
	} {
		var calls []madeCall
		for _, name := range c.made {
			if name == '1' {
				calls = append(calls, madeCall{Call: Call{Tool: "a"}, input: []byte(`{"n":1}`)})
			} else {
				calls = append(calls, madeCall{Call: Call{Tool: string(name)}, input: []byte(`{}`)})
			}
		}
		got := ""
		for _, step := range reportSteps(score(caseExpecting(t, short(c.expected)).expected, calls), calls, strings.Clone) {
			got += map[bool]string{true: ".", false: "x"}[step.Problem == ""]
		}
		if got != c.steps {
			t.Errorf("%q against %q: got %q, want %q", c.made, c.expected, got, c.steps)
		}
	}
}

func TestMakesUpValuesThatMeetTheConditions(t *testing.T) {
	for _, c := range []struct{ want, schema, made string }{
		{`12345678901234567890`, `{}`, `12345678901234567890`},
		{`{"$pattern":"Bob.*Smith"}`, `{}`, `"Bob Smith"`},
		{`{"$pattern":"(?i)^TENT"}`, `{}`, `"TENT"`},
		{`{"$pattern":"^\\d{3}-[A-Z]+$"}`, `{}`, `"111-A"`},
		{`{"$pattern":"[Hh]at"}`, `{"enum":["Coat","hat"]}`, `"hat"`},
		{`{"$contains":"red","$pattern":"^tent"}`, `{}`, `"tent red"`},
		{`{"$gt":3}`, `{}`, `4`},
		{`{"$gt":0,"$lt":1}`, `{}`, `0.5`},
		{`{"$type":"number"}`, `{"type":"integer","minimum":5}`, `5`},
		{`{"$any":true}`, `{"$ref":"#/$defs/size"}`, `"S"`},
		{`{"a":1}`, `{"required":["b"],"properties":{"b":{"type":"boolean"}}}`, `{"a":1,"b":true}`},
	} {
		input, _ := inputFor(wanting(t, c.want).arguments, gjson.Parse(`{"$defs":{"size":{"enum":["S"]}},"properties":{"v":`+c.schema+`}}`))
		if got := gjson.GetBytes(input, "v").Raw; got != c.made {
			t.Errorf("%s: got %s, want %s", c.want, got, c.made)
		}
	}
}
