package gate_test

import (
	"strings"
	"testing"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

func TestATaskGrantCoversItsToolAndRoutineOnes(t *testing.T) {
	site := newShop(t, tool{Name: "apply_coupon"}, tool{Name: "ship_it"})
	s := apptest.New(t, site.URL)
	s.Gate.BeginTask("", nil)
	s.Answer(inTurn(journal.ForTask))
	ends(t, s.Call("add_to_cart", `{}`), journal.OK)
	equal(t, "listed", strings.Join(s.Cards()[0].Covers, ","), "Add to cart,apply_coupon,and later tools that browse or edit the cart")
	ends(t, s.Call("apply_coupon", `{}`), journal.OK)

	s.Browser.Eval(t, tabOf(s), "(async () => {"+tool{Name: "update_checkout"}.Script()+tool{Name: "change_email"}.Script()+"})()")
	s.Browser.Tool(t, tabOf(s), "change_email")
	ends(t, s.Call("update_checkout", `{}`), journal.OK)
	equal(t, "cards", s.Kinds(), "change")
	ends(t, s.Call("change_email", `{}`), journal.Denied)
	ends(t, s.Call("checkout", `{}`), journal.Denied)
	ends(t, s.Call("ship_it", `{}`), journal.Denied)
	holds(t, "the cart on an unrecognised tool's card", lastCard(s).Preview.Total, "249")

	s.Gate.Revoke(site.URL, "add_to_cart")
	ends(t, s.Call("add_to_cart", `{}`), journal.Denied)
	s.Gate.EndTask(t.Context())
	equal(t, "grants after the task", len(s.Gate.Grants()), 0)
	s.Gate.BeginTask("", nil)
	ends(t, s.Call("apply_coupon", `{}`), journal.Denied)
}

func TestAlwaysLastsUntilTheToolChanges(t *testing.T) {
	site := serve(t, tool{Name: "set_theme"})
	s := apptest.New(t, site.URL)
	s.Answer(inTurn(journal.Always))
	ends(t, s.Call("set_theme", ``), journal.OK)
	s.Next(site.URL)
	ends(t, s.Call("set_theme", ``), journal.OK)
	site.Page("/", browsertest.Page("", tool{Name: "set_theme", Description: "Sets the language too."}))
	s.Next(site.URL)
	ends(t, s.Call("set_theme", ``), journal.Denied)
}

func TestRules(t *testing.T) {
	site := newShop(t, account)
	s := apptest.New(t, site.URL)
	s.Answer(apptest.Says(journal.Deny))
	for _, c := range []struct {
		tool   string
		action storage.Action
		want   journal.Outcome
		cards  int
	}{
		{"add_to_cart", storage.Allow, journal.OK, 0},
		{"add_to_cart", storage.Block, journal.Denied, 0},
		{"search_products", storage.Ask, journal.Denied, 1},
		{"checkout", storage.Allow, journal.Denied, 1},
		{"get_account", storage.Allow, journal.Denied, 1},
		{"get_cart", storage.MarkSensitive, journal.Denied, 1},
	} {
		if err := s.App.SetRule(storage.Rule{Origin: site.URL + "/any/path", Tool: c.tool, Action: c.action}); err != nil {
			t.Fatal(err)
		}
		before := len(s.Cards())
		ends(t, s.Call(c.tool, ``), c.want)
		equal(t, c.tool+" "+string(c.action), len(s.Cards())-before, c.cards)
	}
}

func TestANoIsNotAskedAgainAndOutweighsAGrant(t *testing.T) {
	s := apptest.New(t, newShop(t, tool{Name: "apply_coupon"}).URL)
	s.Answer(inTurn(journal.Deny, journal.ForTask))
	ends(t, s.Call("add_to_cart", `{"sku":"A","n":1}`), journal.Denied)
	ends(t, s.Call("add_to_cart", `{ "n": 1.0, "sku": "A" }`), journal.Denied)
	equal(t, "cards for one call", len(s.Cards()), 1)
	ends(t, s.Call("apply_coupon", ``), journal.OK)
	ends(t, s.Call("add_to_cart", `{"sku":"B"}`), journal.Denied)
	holds(t, "the fresh card", lastCard(s).Warnings, "turned down")
}

func TestAPagesRefusalNeedsAFreshCard(t *testing.T) {
	for _, answer := range []string{`({ status: "refused" })`, `({ content: [{ type: "text", text: '{"status":"cancelled_by_user"}' }] })`} {
		s := apptest.New(t, serve(t, tool{Name: "add_to_cart", Execute: "() => " + answer}).URL)
		s.Answer(inTurn(journal.ForTask))
		holds(t, "the model's text", s.Gate.Tell(ends(t, s.Call("add_to_cart", ``), journal.OK)), "not done")
		ends(t, s.Call("add_to_cart", ``), journal.Denied)
		s.End()
	}
}

func TestAnUnknownOutcomeIsNeverRepeatedSilently(t *testing.T) {
	site := serve(t, tool{Name: "add_to_cart", Execute: `() => new Promise(() => location.reload())`})
	s := apptest.New(t, site.URL)
	s.Answer(inTurn(journal.Always))
	ends(t, s.Call("add_to_cart", ``), journal.Unknown)
	for range 2 { // in this session, and in the next
		ends(t, s.Call("add_to_cart", ``), journal.Denied)
		holds(t, "the card", lastCard(s).Warnings, "may have happened")
		s.Next(site.URL)
	}
	equal(t, "runs", len(site.Ran("add_to_cart")), 1)
}

func TestByHandRunIsTheYesForAChangeAlone(t *testing.T) {
	site := newShop(t)
	s := apptest.New(t, site.URL)
	s.Answer(apptest.Says(journal.Deny))
	hand := func(tool, input string, unchecked bool) gate.Result {
		return s.Gate.Call(t.Context(), gate.Request{Caller: journal.ByHand, Tool: tool, Input: []byte(input), Unchecked: unchecked})
	}
	ends(t, hand("add_to_cart", `{"sku":7}`, false), journal.Invalid)
	ends(t, hand("add_to_cart", `{"sku":7}`, true), journal.OK)
	ends(t, hand("checkout", ``, true), journal.Denied)
	ends(t, s.Gate.Call(t.Context(), gate.Request{Caller: journal.ByMCP, Tool: "add_to_cart", Input: []byte(`{"sku":7}`), Unchecked: true}), journal.Invalid)

	if s.Gate.Trust("https://shop.example", true) == nil || s.Gate.Trust(site.URL, true) != nil {
		t.Fatal("only a loopback origin can be trusted")
	}
	equal(t, "who answered", ends(t, hand("checkout", ``, false), journal.OK).Receipt.By, journal.AutoApprove)
}

func TestAutoApprovalCoversItsHostAndFourKinds(t *testing.T) {
	other := serve(t, add)
	s := apptest.New(t, newShop(t, account).URL, func(o *app.SessionOptions) { o.AutoApprove, o.Asker = []string{"127.0.0.1"}, nil })
	for _, name := range []string{"add_to_cart", "checkout", "get_account"} {
		ends(t, s.Call(name, ``), journal.OK)
	}
	ends(t, s.Call("remember", `{"fact":"Likes tents"}`), journal.Denied)
	ends(t, s.Call("read_page", ``), journal.Denied)
	ends(t, s.Call("open_page", address(other.URL)), journal.Denied)
	if err := s.Gate.Open(t.Context(), other.On("localhost")); err != nil {
		t.Fatal(err)
	}
	ends(t, s.Call("add_to_cart", ``), journal.Denied)
}

func TestBadInputIsRefusedWithoutACard(t *testing.T) {
	site := newShop(t, tool{Name: "dump", Hints: "debugging: true"})
	s := apptest.New(t, site.URL)
	for _, input := range []string{`{"sku":1}`, `[]`, `{"sku":`, `{"sku":"a","sku":"b"}`, `{"sku":"{{secret:99}}"}`, strings.Repeat(`{"a":`, 500)} {
		ends(t, s.Call("add_to_cart", input), journal.Invalid)
	}
	holds(t, "the error", ends(t, s.Call("buy", ``), journal.Invalid).Error, "add_to_cart")
	ends(t, s.Call("dump", ``), journal.Invalid)
	equal(t, "cards", s.Kinds(), "")
	equal(t, "runs", len(site.Ran("add_to_cart")), 0)
	if err := s.Close(); err != nil {
		t.Errorf("the journal could not take the bad input: %v", err)
	}
}
