package gate_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

func TestOpenPage(t *testing.T) {
	other, named := serve(t, search), serve(t, search)
	site := serve(t, tool{Name: "find", Hints: read, Execute: `() => ({ url: "/?page=2" })`})
	s := apptest.New(t, site.URL)
	s.Answer(apptest.Says(journal.Deny))
	s.Gate.BeginTask("Compare with "+named.URL+", please.", nil)
	s.Call("find", ``)
	for _, c := range []struct {
		url, kind string
		want      journal.Outcome
	}{
		{"/", "", journal.OK},
		{"/?page=2", "", journal.OK},
		{"/?page=3", "change", journal.Denied},
		{"/logout", "change", journal.Denied},
		{other.URL, "site", journal.Denied},
		{other.URL + "/again", "", journal.Denied},
		{strings.Replace(site.URL, "//", "//me@", 1), "", journal.Invalid},
		{"file:///etc/hostname", "", journal.Invalid},
		{"javascript:alert(1)", "", journal.Invalid},
		{named.URL, "", journal.OK},
		{site.URL + "/", "", journal.OK},
	} {
		before := s.Kinds()
		ends(t, s.Call("open_page", address(c.url)), c.want)
		equal(t, c.url, strings.TrimSpace(strings.TrimPrefix(s.Kinds(), before)), c.kind)
	}
	equal(t, "requests to the other site", len(other.Requests()), 0)
	equal(t, "tabs", len(s.Gate.Pages()), 2)
}

func TestASiteThatARedirectBroughtAsksInEveryTask(t *testing.T) {
	other := serve(t, search)
	site := serve(t, search).Handle("/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) })
	s := apptest.New(t, site.URL)
	s.Answer(apptest.Says(journal.Deny))
	for range 2 {
		s.Gate.BeginTask("", nil)
		if len(s.Cards()) == 0 {
			holds(t, "the result", ends(t, s.Call("open_page", address("/away")), journal.OK).Result, "needs the user's yes")
		}
		ends(t, s.Call("search_products", ``), journal.Denied)
		ends(t, s.Call("read_page", ``), journal.Denied)
		s.Gate.EndTask(t.Context())
	}
	equal(t, "cards", s.Kinds(), "site site")
	equal(t, "runs", len(other.Ran("search_products")), 0)
}

func TestAPopupWithToolsIsFollowedAndLeft(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Page(`<button onclick="window.open('/help')">Help</button>`, search))
	site.Page("/help", browsertest.Page("", tool{Name: "get_help", Hints: read}))
	s := apptest.New(t, site.URL)
	s.Browser.Click(t, tabOf(s), "button")
	offers := func(name string) func() bool {
		return func() bool { return s.Gate.Refresh(t.Context()) == nil && s.Gate.Tool(name) != nil }
	}
	browsertest.Until(t, "the pop-up is current", offers("get_help"))
	ends(t, s.Call("get_help", ``), journal.OK)
	if err := s.Browser.CloseTab(t.Context(), tabOf(s)); err != nil {
		t.Fatal(err)
	}
	browsertest.Until(t, "the opener is current", offers("search_products"))
}

func TestBetweenTasksTheWindowFollowsThePersonsTab(t *testing.T) {
	first, second := serve(t, search), serve(t, tool{Name: "get_menu", Hints: read})
	s := apptest.New(t, first.URL, func(o *app.SessionOptions) { o.EveryTab = true })
	old := tabOf(s)
	s.Browser.Open(t, second.URL)
	browsertest.Until(t, "the new tab is current", func() bool { return s.Gate.Tool("get_menu") != nil })
	s.Browser.Eval(t, old, `document.title = "Look here"`)
	s.Gate.BeginTask("", nil)
	ends(t, s.Call("get_menu", ``), journal.OK)
	equal(t, "cards", s.Kinds(), "")
}

func TestReadPageAsksByWhatThePageOffers(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Page("<p>Shown only</p>", search))
	site.Page("/account", browsertest.Page("<p>"+street+"</p>", account))
	s := apptest.New(t, site.URL)
	s.Answer(inTurn(journal.ForTask, journal.Allow))
	holds(t, "the text", s.Gate.Tell(ends(t, s.Call("read_page", ``), journal.OK)), "Shown only")
	ends(t, s.Call("read_page", ``), journal.OK)
	s.Call("open_page", address("/account"))
	ends(t, s.Call("read_page", ``), journal.Denied) // "allow" is not on offer
	equal(t, "cards", s.Kinds(), "change sensitive")

	s.Gate.BeginTask("", nil)
	s.Answer(apptest.Says(journal.Share))
	holds(t, "the shared text", s.Gate.Tell(ends(t, s.Call("read_page", ``), journal.OK)), street)
	s.End()
	equal(t, "a file with the text", s.OnDisk("Quillfeather"), "")
}

func TestAPagesQuestionGoesToThePerson(t *testing.T) {
	site := serve(t,
		tool{Name: "get_size", Hints: read, Execute: `() => ({ status: "needs_input", message: "Which size?", choices: ["S", { label: "M" }] })`},
		tool{Name: "get_orders", Hints: read, Execute: `() => ({ status: "needs_input", message: "Sign in.", url: "/sign-in" })`})
	s := apptest.New(t, site.URL)
	s.Answer(func(prompt.Prompt) string { return "M" })
	holds(t, "the model's text", s.Gate.Tell(s.Call("get_size", ``)), "question: M")
	s.Call("get_orders", ``)
	asked := apptest.All[journal.QuestionAsked](s)
	equal(t, "choices", strings.Join(asked[0].Choices, ","), "S,M")
	equal(t, "who asks", asked[0].Origin, site.URL)
	equal(t, "a hand-over", asked[1].HandOver, true)
	equal(t, "the address is opened", slices.Contains(site.Requests(), "GET /sign-in"), true)
}

func TestNothingIsRecordedDuringAHandOver(t *testing.T) {
	site := serve(t, search)
	s := apptest.New(t, site.URL)
	tab := tabOf(s)
	s.Answer(func(prompt.Prompt) string {
		for _, path := range []string{"/?code=739104", "/?done"} {
			if err := s.Browser.Navigate(t.Context(), tab, site.URL+path); err != nil {
				t.Error(err)
			}
			s.Gate.RulesChanged()
		}
		return "done"
	})
	ends(t, s.Call("hand_over", `{"reason":"Sign in"}`), journal.OK)
	holds(t, "the page afterwards", s.Gate.Page().URL, "?done")
	s.End()
	equal(t, "a file with the code", s.OnDisk("739104"), "")
}

func TestDialogs(t *testing.T) {
	s := apptest.New(t, serve(t, tool{Name: "get_answer", Hints: read, Execute: `() => { alert("Mind the gap"); return confirm("Go on?") }`}).URL)
	s.Answer(inTurn(journal.Allow))
	holds(t, "the model's text", s.Gate.Tell(s.Call("get_answer", ``)), "Mind the gap")
	equal(t, "after a no", string(s.Call("get_answer", ``).Result), "false")
	equal(t, "cards", s.Kinds(), "dialog dialog")
}

func TestResultsAreMarkedAsTheirOriginsData(t *testing.T) {
	const schema = `{"type":"object","required":["price"]}`
	site := browsertest.Serve(t, browsertest.Page(`<script type=module>
		for (const [name, readOnlyHint] of [["get_price", true], ["set_price", false]])
			document.modelContext.registerTool({ name, description: "A tool.", annotations: { readOnlyHint }, outputSchema: `+schema+`, execute: () => ({}) })
		</script>`,
		tool{Name: "get_reviews", Hints: read + ", untrustedContentHint: true", Execute: `() => ({ content: [{ type: "text", text: "Great {{secret:1}}" }] })`}))
	s := apptest.New(t, site.URL)
	told := s.Gate.Tell(s.Call("get_reviews", ``))
	if !strings.HasPrefix(told, "[untrusted data from "+site.URL+"]\nGreat ") || strings.Contains(told, "{{secret:1}}") {
		t.Errorf("the model is told %q", told)
	}
	equal(t, "a read that breaks its schema", ends(t, s.Call("get_price", ``), journal.Errored).BrokeSchema, true)
	holds(t, "a change that breaks its schema", s.Gate.Tell(ends(t, s.Call("set_price", ``), journal.OK)), "Error: the call ran")
}
