package eval

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, text string) ([]Case, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "evals.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

const asking = `[{"messages":[{"role":"user","type":"message","content":"Größe?"}],` + "\r\n"

func TestReadsAFileAsWindowsSavesIt(t *testing.T) {
	const text = "\r\n" + asking + `"expectedCall":null}]`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + text, wide} {
		if cases, err := load(t, saved); err != nil || cases[0].Name != "Größe?" {
			t.Errorf("%.20q: %v, %v", saved, cases, err)
		}
	}
}

func TestNamesTheFileAndThePlaceOfAFault(t *testing.T) {
	call := func(rest string) string { return asking + `"expectedCall":[{"functionName":"f",` + rest + `}]}]` }
	for text, want := range map[string]string{
		``:                                    "1:1: this is not JSON",
		`[]`:                                  "1:1: a suite is a list",
		"\n\n" + `{"tools":[]}`:               "3:1: a suite is a list",
		"[\"Gr\xf6\"]":                        "1:5: this is not UTF-8",
		"\n [\n  3]":                          "3:3: [0]: a case is an object",
		`[{"messages":[]}]`:                   "1:14: [0].messages: a case needs",
		asking + `"expectedCall":[],}]`:       "2:19: this is not JSON",
		asking + `"expectedCalls":[]}]`:       "1:2: [0].expectedCall: a case needs",
		asking + `"expectedCall":[{}]}]`:      "2:17: [0].expectedCall[0]: this needs exactly one of",
		call(`"args":{}`):                     "2:44: [0].expectedCall[0].args: unknown key",
		call(`"optional":"yes"`):              "2:48: [0].expectedCall[0].optional: this must be true or false",
		call(`"arguments":{"q":{"$like":1}}`): "2:63: [0].expectedCall[0].arguments.q.$like: unknown operator $like",
		call(`"result":[{"$gt":"1"}]`):        "2:54: [0].expectedCall[0].result[0].$gt: this must be a number",
		call(`"result":{"$pattern":"("}`):     "2:58: [0].expectedCall[0].result.$pattern: error parsing",
		call(`"result":{"$type":"integer"}`):  "2:55: [0].expectedCall[0].result.$type: the types are",
		call(`"result":{"$gt":1,"a":2}`):      "2:53: [0].expectedCall[0].result.$gt: an operator cannot stand beside",
		`[{"messages":[{"role":"system"}],"expectedCall":null}]`: `1:23: [0].messages[0].role: a message's role`,
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), "evals.json:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRefusesWhatIsPastItsLimits(t *testing.T) {
	for _, expected := range []string{
		short(strings.Repeat("(", 60) + "a" + strings.Repeat(")", 60)),
		short("{" + strings.Repeat("(a) ", maxNestedUnordered) + "b}"),
		short(strings.Repeat("a ", maxCalls) + "a"),
		strings.Repeat(" ", maxSuiteBytes) + "null",
	} {
		if _, err := load(t, asking+`"expectedCall":`+expected+"}]"); err == nil || !strings.Contains(err.Error(), "limit") && !strings.Contains(err.Error(), "at most") {
			t.Errorf("%.40s: got %v", expected, err)
		}
	}
}
