package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
)

// evalOf writes a suite, and gives the command that runs it and a function that reads a report.
func evalOf(t *testing.T, site *browsertest.Site, suite string) (args []string, read func(name string) string) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	if err := os.WriteFile(in("evals.json"), []byte(suite), 0o600); err != nil {
		t.Fatal(err)
	}
	args = []string{"eval", in("evals.json"), "--url", site.URL, "--headless", "--auto-approve", "127.0.0.1", "--report", in("json"), "--junit", in("xml")}
	return args, func(name string) string {
		text, _ := os.ReadFile(in(name))
		return string(text)
	}
}

func TestEvalGivesPassRatesOverRuns(t *testing.T) {
	m := newMachine(t)
	args, read := evalOf(t, notesSite(t), `[{"name": "A second note", "messages": [
		{"role": "user", "type": "message", "content": "Note milk"},
		{"role": "model", "type": "functioncall", "name": "add_note", "arguments": {"text": "milk"}},
		{"role": "user", "type": "functionresponse", "name": "add_note", "response": {"result": "noted earlier"}},
		{"role": "model", "type": "message", "content": "Anything else?"},
		{"role": "user", "type": "message", "content": "Eggs"}],
		"expectedCall": [{"functionName": "add_note", "arguments": {"text": "eggs"}, "result": {"$contains": "eggs"}}]}]`)
	m.model.Add(
		modeltest.Call("ask_user", `{"question":"How many?"}`), modeltest.Call("add_note", `{"text":"eggs"}`), modeltest.Say("Noted."),
		modeltest.Call("add_note", `{"text":"ham"}`), modeltest.Say("Noted."),
		modeltest.Fail(400, "out of order"),
	)
	out, _ := m.run(1, "", append(args, "--runs", "3")...)
	holds(t, out, "[1/3] passed", "[2/3] failed", `arguments.text is not "eggs"`, "[3/3] error", "1 of 3 runs passed (33%)")
	holds(t, m.model.Requests()[0].Body, "Note milk", "noted earlier", "Anything else?", "Eggs")
	holds(t, gjson.Get(read("json"), "cases.0.runs.#.status").Raw, `["passed","failed","error"]`)
	holds(t, read("xml"), `tests="3" failures="1" errors="1"`, "out of order")
}

func TestASmokeRunLeavesFormsUnsentAndSecretsOutOfReports(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Page(`<form toolname="book_table" tooldescription="Books." action="/book"><input name="guest"><button>Book</button></form>`,
		browsertest.Tool{Name: "get_account", Hints: readOnly + ", sensitiveHint: true", Execute: `() => ({ street: '14 Quillfeather Lane' })`},
		browsertest.Tool{Name: "add_note", Execute: `() => ({ success: false })`},
	))
	const asked = `{"messages": [{"role": "user", "type": "message", "content": "Go"}], "expectedCall": `
	args, read := evalOf(t, site, `[`+asked+`[
		{"functionName": "book_table", "arguments": {"guest": "Bob"}, "result": "pending form submission"},
		{"functionName": "gone", "optional": true},
		{"functionName": "get_account", "result": {"street": "14 Quillfeather Lane"}},
		{"functionName": "add_note", "arguments": {"text": "14 Quillfeather Lane"}, "result": {"success": true}}]},`+asked+`null}]`)
	out, _ := newMachine(t).run(1, "", append(args, "--smoke")...)
	holds(t, out, "step 3: result.success is not true", "[2/2] skipped", "2 of 3 steps")
	if all := out + read("json") + read("xml"); strings.Contains(all, "Quillfeather") || strings.Contains(strings.Join(site.Requests(), " "), "/book") {
		t.Errorf("a secret was reported, or the form was sent:\n%s", all)
	}
}

func TestEvalRefusesWrongUseBeforeItRuns(t *testing.T) {
	const suite = `[{"messages": [{"role": "user", "type": "message", "content": "Go"}], "expectedCall": null}]`
	m, site := newMachine(t), notesSite(t)
	args, read := evalOf(t, site, suite)
	for _, wrong := range [][]string{{"--runs", "0"}, {"--pass-rate", "101"}, {"--report", args[1]}, {"--junit", "/no/such/folder/xml"}} {
		m.run(2, "", append(args, wrong...)...)
	}
	if len(site.Requests()) > 0 || read("evals.json") != suite {
		t.Error("the site was opened, or the suite overwritten")
	}
}
