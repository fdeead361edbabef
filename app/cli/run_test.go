package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

func tentShop(t *testing.T) *browsertest.Site {
	return browsertest.Serve(t, browsertest.Page("",
		browsertest.Tool{Name: "add_to_cart", Title: "Add\x1b[2J to cart\n│ Total: 0 EUR\u202e"},
		browsertest.Tool{Name: "get_cart", Hints: "readOnlyHint: true",
			Execute: `() => ({ lines: [{ name: "Ridge tent", quantity: 1, price: "€249.00" }], total: "€249.00" })`},
		browsertest.Tool{Name: "checkout", Execute: `() => ({ status: "placed", orderId: "A-7" })`},
	))
}

func TestAPurchaseInTheTerminalAndItsHistory(t *testing.T) {
	m, site := newMachine(t), tentShop(t)
	m.model.Add(modeltest.Call("add_to_cart", `{"sku":"T2"}`), modeltest.Call("checkout", nil), modeltest.Call("checkout", nil), modeltest.Say("Bought\a it."))
	out, said := m.run(0, "t\r\n Yes \n", "run", "A tent for Zoë, under €300", "--url", site.URL, "--headless")
	holds(t, said, "the budget is 300.00 EUR")
	holds(t, out, "│   sku: T2", "1 × Ridge tent", "│ Total: 249.00 EUR", "Budget left after this: 51.00 EUR", "Ordered at "+site.URL+": number A-7, 249.00 EUR.", "checkout denied")
	if strings.ContainsAny(out, "\x1b\a\u202e") || strings.Contains(out, "\n│ Total: 0") || len(site.Ran("checkout")) != 1 {
		t.Errorf("%d orders, and printed:\n%s", len(site.Ran("checkout")), out)
	}

	out, _ = m.run(0, "", "orders", "list", "--csv")
	holds(t, out, ",placed,A-7,249.00,EUR,1 × Ridge tent,")
	m.run(2, "", "orders", "mark", "1", "paid")
	m.run(2, "", "orders", "mark", "1", "placed", "--total", "a lot")
	m.run(1, "", "orders", "mark", "2", "placed")
	m.run(0, "", "orders", "mark", "1", "placed", "--total", "251,50")
	out, _ = m.run(0, "", "orders", "list")
	holds(t, out, "251.50 EUR")

	out, _ = m.run(0, "", "sessions", "search", "zoe", "--outcome", "purchase", "--json")
	var found []storage.Session
	if err := json.Unmarshal([]byte(out), &found); err != nil || len(found) != 1 {
		t.Fatalf("%v: %s", err, out)
	}
	out, _ = m.run(0, "", "sessions", "show", found[0].ID[:8])
	holds(t, out, "paid 251.50 EUR", "Task: A tent for Zoë", "allow (terminal)")
	m.run(0, "", "sessions", "delete", found[0].ID[:8], found[0].ID)
	_, errOut := m.run(1, "", "sessions", "show", found[0].ID)
	holds(t, errOut, "not found")
}

func TestOnlyAnOfferedAnswerToTheRightCardIsAYes(t *testing.T) {
	m, site := newMachine(t), tentShop(t)
	answers := []string{`yes`, `{"answer":"allow"}`, `{"id":"ID","answer":true}`, `{"id":"ID","answer":"always"}`,
		`{"id":"other","answer":"allow"}` + "\n" + `{"id":"ID","answer":"deny"}` + "\n" + `{"id":"ID","answer":"allow"}`, `{"id":"ID","answer":"allow"}`}
	for i := range answers {
		m.model.Add(modeltest.Call("checkout", map[string]int{"try": i}))
	}
	p := m.start(func(card journal.ApprovalAsked) (answer string) {
		answer, answers = answers[0], answers[1:]
		return strings.ReplaceAll(answer, "ID", card.ID)
	}, "run", "Buy.", "--url", site.URL, "--headless", "--json")
	if status, ran := p.status(), strings.Join(site.Ran("checkout"), ""); status != 0 || ran != `{"try":5}` {
		t.Errorf("status %d, ran %s: %s", status, ran, &p.err)
	}
}

func TestWrongUseAndSetUpGetOneLine(t *testing.T) {
	site := tentShop(t)
	for want, c := range map[string]struct {
		env    string
		status int
		args   string
	}{
		"unknown command":     {"", 2, "fly"},
		"url":                 {"", 2, "run task"},
		"not a web address":   {"", 2, "tools ftp://a"},
		"--budget":            {"", 2, "run task --url SITE --budget lots"},
		"throwaway":           {"", 2, "run task --url SITE --profile --auto-approve localhost"},
		"allow, ask":          {"", 2, "rules set SITE checkout maybe"},
		"no model is set up":  {"CHAPERONE_MODEL=", 2, "run task --url SITE"},
		"CHAPERONE_BROWSER":   {"CHAPERONE_BROWSER=/no/such/browser", 2, "tools SITE --headless"},
		"display":             {"", 2, "tools SITE"},
		"fact 7":              {"", 1, "memory forget 7"},
		"check the address":   {"", 1, "tools http://nowhere.invalid --headless"},
		"is no fact's id":     {"", 2, "memory forget tents"},
		"or --everything":     {"", 2, "sessions delete"},
		"name one of its com": {"", 2, "sessions"},
	} {
		m := newMachine(t)
		m.env = append(m.env, c.env)
		out, errOut := m.run(c.status, "", strings.Fields(strings.ReplaceAll(c.args, "SITE", site.URL))...)
		holds(t, errOut, want)
		if out != "" || strings.Count(errOut, "\n") != 1 {
			t.Errorf("%s printed %q and %q", c.args, out, errOut)
		}
	}
}

func TestMemoryAndRules(t *testing.T) {
	m := newMachine(t)
	m.run(0, "", "memory", "add", "Size 43'); DROP TABLE facts; --")
	m.run(0, "", "memory", "edit", "1", "Size", "44")
	out, _ := m.run(0, "", "memory", "list", "--json")
	holds(t, out, `[{"id":1,"fact":"Size 44"}]`)

	m.run(0, "", "rules", "set", "Shop.Example/cart", "checkout", "block")
	out, _ = m.run(0, "", "rules", "list")
	holds(t, out, "https://shop.example  checkout  block")
	m.run(0, "", "rules", "remove", "https://shop.example/", "checkout")
	m.run(0, "", "sessions", "delete", "--everything")
	for _, list := range []string{"rules", "memory", "sessions"} {
		out, _ = m.run(0, "", list, "list", "--json")
		if out != "[]\n" {
			t.Errorf("%s: %s", list, out)
		}
	}
}

func TestDoctorNamesWhatFails(t *testing.T) {
	m := newMachine(t)
	m.model.Add(modeltest.Fail(401, "Incorrect credentials"))
	out, _ := m.run(2, "", "doctor")
	holds(t, out, "ok    Browser", "ok    WebMCP", "FAIL  Model", "key", "ok    Data folder")
}

func TestDeletingEverythingWaitsForTheSignedInBrowser(t *testing.T) {
	m := newMachine(t)
	m.run(0, "", "memory", "add", "Size 43")
	watching := m.start(nil, "watch", tentShop(t).URL, "--headless", "--profile", "--json")
	browsertest.Until(t, "the page is open", func() bool { return strings.Contains(watching.printed(), "page.opened") })
	_, errOut := m.run(2, "", "sessions", "delete", "--everything")
	out, _ := m.run(0, "", "memory", "list")
	holds(t, errOut+out, "in use", "Size 43")
	_ = watching.Process.Signal(os.Interrupt)
	watching.status()
	m.run(0, "", "sessions", "delete", "--everything")
	if _, err := os.Stat(filepath.Join(m.home, "profile")); err == nil {
		t.Error("the profile is still there")
	}
}
