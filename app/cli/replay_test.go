package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/model/modeltest"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
)

const purchaseRecording = "../tour/tour.jsonl"

// stall is a page whose cart has that price, a new id and the time. It greets whoever has its cookie.
func stall(price int) string {
	return browsertest.Page("",
		browsertest.Tool{Name: "get_cart", Hints: readOnly, Execute: fmt.Sprintf(
			`() => ({ cartId: globalThis.id = crypto.randomUUID(), total: %d, at: new Date(), who: document.cookie + (localStorage.who ?? '') })`, price)},
		browsertest.Tool{Name: "get_terms", Hints: readOnly, Execute: `({ cartId }) => cartId === globalThis.id`},
		browsertest.Tool{Name: "add_to_cart"})
}

// recordStall runs a task at the site, and gives the session's id and its file.
func (m *machine) recordStall(site *browsertest.Site) (id, file string) {
	m.t.Helper()
	m.model.Add(modeltest.Call("get_cart", nil), modeltest.Func(func(r modeltest.Request) modeltest.Step {
		return modeltest.Call("get_terms", "{"+regexp.MustCompile(`"cartId":"[^"]*"`).FindString(r.LastResult())+"}")
	}), modeltest.Call("add_to_cart", `{"sku":"a"}`), modeltest.Say("Added."))
	out, _ := m.run(0, "", "run", "Buy a <b>tent</b>", "--url", site.URL, "--headless", "--json", "--auto-approve", "127.0.0.1")
	id = gjson.Get(out, "session").Str
	out, _ = m.run(0, "", "sessions", "export", id)
	return id, m.write("Zelt für zwei.jsonl", out)
}

func (m *machine) write(name, content string) string {
	path := filepath.Join(filepath.Dir(m.home), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		m.t.Fatal(err)
	}
	return path
}

func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func TestADifferenceIsReportedIgnoredAndUpdated(t *testing.T) {
	m, site, staging := newMachine(t), browsertest.Serve(t, stall(249)), browsertest.Serve(t, stall(899))
	id, file := m.recordStall(site)
	before, report := contentOf(file), m.write("report.xml", "")
	replay := func(status int, args ...string) (string, string) {
		return m.run(status, "", append([]string{"replay", "--headless", "--origin", site.URL + "=" + staging.URL}, args...)...)
	}

	out, errOut := replay(1, id, file, "--jobs", "2", "--junit", report)
	holds(t, out, "on "+staging.URL+", in place of "+site.URL, "1 difference\n       result.total: 249 → 899\n       (a generated id) result.cartId: \"",
		"(a time) result.at: \"", "  3  get_terms                same: id carried\n", "2 same, 1 different, 1 could not run")
	holds(t, errOut, "step 2, get_cart: 1 difference; result.total: 249 → 899", "2 of 2 recordings failed")
	holds(t, contentOf(report), `name="step 2: get_cart"`, "249 → 899", "nobody is there to give it", "Zelt für zwei.jsonl")
	_, errOut = replay(1, file, "--update")
	holds(t, errOut, "the file is as it was")
	if contentOf(file) != before || len(staging.Ran("add_to_cart")) > 0 {
		t.Error("a run that was refused changed the file or the cart")
	}

	replay(0, file, "--update", "--auto-approve", "127.0.0.1")
	if after := contentOf(file); strings.Count(after, "\n") != strings.Count(before, "\n") || strings.Contains(after, staging.URL) {
		t.Errorf("the update added lines or moved the recording:\n%s", after)
	}
	replay(0, file, "--auto-approve", "127.0.0.1")
	replay(0, id, "--ignore", "get_cart:total", "--until", "3")
	for kind, modes := range map[string]string{"own": "task", "tests": "replay"} {
		out, _ = m.run(0, "", "sessions", "list", "--kind", kind, "--json")
		if listed := gjson.Get(out, "#.mode").Array(); len(listed) == 0 || slices.ContainsFunc(listed, func(r gjson.Result) bool { return r.Str != modes }) {
			t.Errorf("--kind %s lists %v", kind, listed)
		}
	}
	out, _ = m.run(0, "", "sessions", "list", "--json")
	out, _ = m.run(0, "", "sessions", "show", gjson.Get(out, "0.id").Str)
	holds(t, out, "Against its recording: 3 same.")
	if len(site.Ran("get_cart")) != 1 {
		t.Error("a call went to the recorded site")
	}
}

func TestAReplayIsSteppedEditedAndLeftToTheModel(t *testing.T) {
	m, site := newMachine(t), browsertest.Serve(t, stall(249))
	id, _ := m.recordStall(site)
	out, _ := m.run(1, "\n\n{\"cartId\":\"other\"}\nq\n", "replay", id, "--headless", "--step")
	holds(t, out, "result: true → false", "2 same, 1 different, 1 not reached")

	m.model.Add(modeltest.Say("The cart has b."))
	out, _ = m.run(0, "", "replay", id, "--headless", "--auto-approve", "127.0.0.1", "--input", `4={"sku":"b"}`, "--continue")
	holds(t, out, "same: input edited", "The cart has b.")
	holds(t, m.model.Requests()[4].Body, `{\"sku\":\"b\"}`, "tent")
	holds(t, strings.Join(site.Ran("add_to_cart"), ""), `{"sku":"a"}{"sku":"b"}`)
}

func TestCookiesSignInAndNameOnlyTheirOwnSites(t *testing.T) {
	m, site := newMachine(t), browsertest.Serve(t, stall(249))
	_, file := m.recordStall(site)
	state := m.write("state.json", "\ufeff"+`{"cookies":[{"name":"who","value":"me","domain":"127.0.0.1","path":"/","expires":-1}],
		"origins":[{"origin":"`+site.URL+`","localStorage":[{"name":"who","value":"!"}]}]}`)
	out, _ := m.run(1, "", "replay", file, "--headless", "--cookies", state, "--until", "2")
	holds(t, out, `result.who: "" → "who=me!"`)

	before := len(site.Requests())
	elsewhere := m.write("elsewhere.jsonl", strings.ReplaceAll(contentOf(file), "127.0.0.1", "localhost"))
	for _, signedIn := range [][]string{{"--cookies", state}, {"--profile"}} {
		// Its input stays open and says nothing, as in some CI runners.
		p := m.start(nil, append([]string{"replay", elsewhere, "--headless", "--json", "--timeout", "1"}, signedIn...)...)
		if p.status() != 1 || len(site.Requests()) > before {
			t.Errorf("with %s the site got %v", signedIn[0], site.Requests()[before:])
		}
		holds(t, p.printed(), `"kind":"site"`, `"by":"nobody"`)
	}
}

func TestReplayRefusesWrongUseBeforeItOpensAnything(t *testing.T) {
	m := newMachine(t)
	m.run(0, "", "sessions", "import", purchaseRecording)
	id := gjson.Get(contentOf(purchaseRecording), "session").Str
	for want, args := range map[string][]string{
		"neither a file nor a session": {"missing.jsonl"},
		"line 1":                       {m.write("notes.txt", "hello")},
		"was not recorded":             {id, "--origin", "shop.example=localhost:3000"},
		"not two origins":              {id, "--origin", "localhost:3000"},
		"is not a path":                {id, "--ignore", "a["},
		"has no step 40":               {id, "--until", "40"},
		"a step's number":              {id, "--input", "3=[]"},
		"never rewritten":              {id, "--update"},
		"--jobs cannot":                {id, "--jobs", "2", "--profile"},
		"must be your own":             {id, "--continue", "--profile"},
		"line 2":                       {id, "--cookies", purchaseRecording},
		"would overwrite":              {m.write("a.jsonl", contentOf(purchaseRecording)), "--junit", m.write("a.jsonl", contentOf(purchaseRecording))},
	} {
		_, errOut := m.run(2, "", append([]string{"replay", "--headless"}, args...)...)
		holds(t, errOut, want)
	}
}

func TestARecordingIsImportedWholeOrNotAtAllAndShown(t *testing.T) {
	m, recording := newMachine(t), strings.ReplaceAll(contentOf(purchaseRecording), "\r", "")
	id := gjson.Get(recording, "session").Str
	_, errOut := m.run(1, recording[:len(recording)-9], "sessions", "import", "-")
	holds(t, errOut, fmt.Sprintf("line %d:", strings.Count(recording, "\n")))
	m.run(1, "", "sessions", "show", id)

	m.run(0, recording, "sessions", "import", "-")
	exported, _ := m.run(0, "", "sessions", "export", id)
	if added, whole := strings.CutPrefix(exported, recording); !whole || strings.Count(added, "\n") != 1 || !strings.Contains(added, `"state":"placed"`) {
		t.Errorf("the export is not the file of format 1 followed by its order: %.300s", added)
	}
	_, errOut = m.run(1, recording, "sessions", "import", "-")
	holds(t, errOut, "in the history already")
	out, _ := m.run(0, "", "sessions", "show", id)
	holds(t, out, ", imported", "  5  hand_over                needs a person: Press", "It can be replayed to its end.")
	out, _ = m.run(0, "", "sessions", "export", id, "--format", "decisions")
	holds(t, out, "checkout", "253.90")
	m.run(2, "", "sessions", "export", id, "--format", "pdf")

	cut, _, _ := strings.Cut(strings.ReplaceAll(recording, id, "cut"), `"type":"call.ended"`)
	m.run(0, cut[:strings.LastIndex(cut, "\n")], "sessions", "import", "-")
	out, _ = m.run(0, "", "sessions", "show", "cut")
	holds(t, out, "It cannot be replayed from step 2: the recording ends before this step does.")
}

func TestAnExportedEvalRunsAndAnExportedPageIsOnlyText(t *testing.T) {
	m, site := newMachine(t), browsertest.Serve(t, stall(249))
	id, _ := m.recordStall(site)
	suite, _ := m.run(0, "", "sessions", "export", id, "--format", "evals")
	holds(t, suite, `"content": "Buy a <b>tent</b>"`, `"$any": true`, `"sku": "a"`)
	m.model.Add(modeltest.Call("get_cart", nil), modeltest.Call("get_terms", `{"cartId":"new"}`), modeltest.Call("add_to_cart", `{"sku":"a"}`))
	evalOf := []string{"eval", m.write("evals.json", suite), "--url", site.URL, "--headless", "--auto-approve", "127.0.0.1"}
	m.run(0, "", evalOf...)
	out, _ := m.run(0, "", append(evalOf, "--smoke", "--json")...)
	holds(t, out, `"tool":"get_terms","outcome":"ok","result":true`)

	page, _ := m.run(0, "", "sessions", "export", id, "--format", "html")
	holds(t, page, "Buy a &lt;b&gt;tent&lt;/b&gt;", "default-src 'none'", `src="data:image/jpeg;base64,`, "add_to_cart", "auto-approve")
	if found := regexp.MustCompile(`<script|<b>tent|(?:src|href)="http`).FindString(page); found != "" {
		t.Errorf("the page has %s", found)
	}
}

func practiceShop(t *testing.T) (shops *demo.Shops, origins string) {
	shops, err := demo.Start(demo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = shops.Close() })
	return shops, regexp.MustCompile(`http://[\d.:]+`).FindString(contentOf(purchaseRecording)) + "=" + shops.Main
}

func TestAStepThatNeedsAPersonEndsAsSuch(t *testing.T) {
	m := newMachine(t)
	_, origins := practiceShop(t)
	out, _ := m.run(1, "", "replay", purchaseRecording, "--headless", "--origin", origins, "--auto-approve", "127.0.0.1")
	holds(t, out, "hand_over                could not run: needs a person", "4 not reached")
}

func TestPlaywrightPlaysThePersonInAWholePurchase(t *testing.T) {
	m := newMachine(t)
	shops, origins := practiceShop(t)
	playwright := exec.CommandContext(t.Context(), "node", "testdata/playwright/purchase.test.mjs", os.Args[0], purchaseRecording, origins)
	playwright.Env = m.env
	out, err := playwright.CombinedOutput()
	if orders := shops.MainShop.State().Orders; err != nil || len(orders) != 1 || orders[0].Address.City != "Rotterdam" {
		t.Fatalf("%v, with the orders %+v. If the shop has changed, record the tour anew: go test ./app/tour -record\n%s", err, orders, out)
	}
	holds(t, string(out), "5 hand_over same", "7 get_addresses same", "9 checkout same")
}

// BenchmarkReplayOf50Calls times the whole command, in turn with a replay that only starts the browser and loads the page.
func BenchmarkReplayOf50Calls(b *testing.B) {
	m := newMachine(b)
	// The tools answer at once, so that the time is Chaperone's and not the site's.
	site := browsertest.Serve(b, browsertest.Page(`<script>
		const execute = () => ({ cartId: crypto.randomUUID(), total: 249, at: new Date() });
		document.modelContext.registerTool({ name: 'get_cart', description: 'Read.', annotations: { readOnlyHint: true }, execute });
		document.modelContext.registerTool({ name: 'add_to_cart', description: 'Add.', execute });
	</script>`))
	calls := []string{"call", site.URL, "--headless", "--json", "--auto-approve", "127.0.0.1"}
	for range 25 {
		calls = append(calls, "get_cart", "{}", "add_to_cart", `{"sku":"a"}`)
	}
	out, _ := m.run(0, "", calls...)
	var took [2]time.Duration
	for b.Loop() {
		for i, until := range []string{"1", "51"} {
			began := time.Now()
			m.run(0, "", "replay", gjson.Get(out, "session").Str, "--headless", "--auto-approve", "127.0.0.1", "--until", until)
			took[i] += time.Since(began)
		}
	}
	b.ReportMetric(took[0].Seconds()/float64(b.N), "s/start-and-load")
	b.ReportMetric((took[1]-took[0]).Seconds()/float64(b.N), "s/50-calls-more")
}
