package schema

import "testing"

func TestNullMeansLeftOutUnlessTheSchemaAllowsIt(t *testing.T) {
	const nullable = `{"properties":{"note":{"type":["string","null"]},"size":{"type":"string"}}}`
	for _, row := range [][3]string{
		{`{"properties":{"size":{"type":"string"}}}`, `{"q":"null","size":null}`, `{"q":"null"}`},
		{`{}`, `{"lines":[{"a.b":null,"n":1},null]}`, `{"lines":[{"n":1},null]}`},
		{nullable, `{"note":null,"size":null}`, `{"note":null}`},
	} {
		text := []byte(row[0])
		if got := string(new(Cache).Get(text).WithoutNulls(text, []byte(row[1]))); got != row[2] {
			t.Errorf("%s became %s, want %s", row[1], got, row[2])
		}
	}
}

func TestOnlyTheSitesOwnExamplesMayBreakItsSchema(t *testing.T) {
	text := []byte(`{"required":["from"],"properties":{
		"from":{"pattern":"^[A-Z]{3}$","description":"A city or airport (e.g. 'London', 'LHR')"},
		"day":{"pattern":"^\\d+$","examples":["next Monday"]},"size":{"enum":["S"]},"n":{"type":"integer"}}}`)
	for input, want := range map[string]bool{
		`{"from":"London"}`: true, `{"from":"LHR","day":"next Monday"}`: true, `{"from":"LHR","size":"Large"}`: true,
		`{"from":"LHR"}`: false, `{"from":"Paris"}`: false, `{"from":"Lond"}`: false, `{"from":"city"}`: false,
		`{"from":"London","n":"x"}`: false, `{"day":"next Monday"}`: false,
	} {
		if got := new(Cache).Get(text).RejectsOnlyExamples(text, "Give a size such as Large.", []byte(input)); got != want {
			t.Errorf("%s: got %t", input, got)
		}
	}
}
