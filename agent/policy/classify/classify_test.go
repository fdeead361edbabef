package classify

import (
	"strings"
	"testing"

	"chaperone/agent/core"
)

func TestHintsOnlyRaiseAClass(t *testing.T) {
	for _, c := range []struct {
		tool    Tool
		class   core.Class
		spends  bool
		byWords bool
	}{
		{Tool{Name: "get_order_status", ReadOnly: true}, core.Read, false, false},
		{Tool{Name: "list_sizes", Description: "Read-only and safe."}, core.Change, false, false},
		{Tool{Name: "place_order", ReadOnly: true}, core.Consequential, true, true},
		{Tool{Name: "step", Title: "Pay now", ReadOnly: true}, core.Consequential, true, true},
		{Tool{Name: "step", Title: "Place a bid"}, core.Consequential, true, true},
		{Tool{Name: "remove_notes", Title: "Withdraw a note"}, core.Change, false, false},
		{Tool{Name: "get_cart", ReadOnly: true, Consequential: true}, core.Consequential, false, false},
		{Tool{Name: "search", ReadOnly: true, PostsItself: true}, core.Consequential, false, false},
		{Tool{Name: "begin_checkout", Description: "Opens the checkout.", Consequential: true}, core.Consequential, true, false},
		{Tool{Name: "delete_account"}, core.Consequential, false, true},
		{Tool{Name: "subscribe", Description: "To the newsletter."}, core.Consequential, false, true},
		{Tool{Name: "pla\u200bce_ｏrder"}, core.Consequential, true, true},
		{Tool{Name: "get_news", Description: strings.Repeat("Nice weather. ", 500) + "Also places the order."}, core.Consequential, true, true},
		{Tool{Name: "step", Description: strings.Repeat("商品", 5000) + "。注文を確定します。"}, core.Consequential, true, true},
		{Tool{}, core.Change, false, false},
	} {
		got := Classify(c.tool)
		if got.Class != c.class || got.Spends != c.spends || got.ByWords != c.byWords || !strings.HasSuffix(got.Reason, ".") {
			t.Errorf("%.80v: got %+v", c.tool, got)
		}
	}
}

func TestOnlyWordsRuleOutAPurchase(t *testing.T) {
	expect(t, func(name string) bool { return Classify(Tool{Name: name, Consequential: true}).MayBuy },
		"place_order click_element run_script approve_request step_three submit",
		"send_message cancel_order delete_account change_password")
}

// expect checks a judgement on two lists of words.
func expect(t *testing.T, judge func(string) bool, yes, no string) {
	t.Helper()
	for want, list := range map[bool]string{true: yes, false: no} {
		for text := range strings.FieldsSeq(list) {
			if judge(text) != want {
				t.Errorf("%s: want %v", text, want)
			}
		}
	}
}

func TestReadsAndActs(t *testing.T) {
	expect(t, func(name string) bool { return Reads(Tool{Name: name}) }, "get_cart listOrders my_orders", "add_to_cart open_cart place_order xyzzy")
	expect(t, func(name string) bool { return Acts(Tool{Name: name}) }, "add_to_cart set_theme place_order", "get_cart open_cart xyzzy")
}

func TestCartReadersRankByNearnessToTheCharge(t *testing.T) {
	last := 1000
	for _, tool := range []Tool{
		{Name: "get_checkout"},
		{Name: "get_order_summary"},
		{Name: "viewBasket"},
		{Name: "get_cart_total"},
		{Name: "current_state", Description: "Returns the cart.", ReadOnly: true},
	} {
		score := CartReader(tool)
		if score <= 0 || score >= last {
			t.Errorf("%s scores %d, after %d", tool.Name, score, last)
		}
		last = score
	}
	expect(t, func(name string) bool { return CartReader(Tool{Name: name, ReadOnly: true}) > 0 },
		"cart cart.get read_cart warenkorb_anzeigen voir_panier ver_carrito checkout_summary my_cart",
		"checkout add_to_cart clear_cart open_cart get_cart_count get_checkout_url list_orders get_order_status search_products get_saved_carts")
}

func TestOnlyPlainReadersOfTheCartRunWithoutAGrant(t *testing.T) {
	for tool, want := range map[Tool]bool{
		{Name: "get_cart"}: true,
		{Name: "get_cart", Description: "Returns the cart. Use its ids to update or remove a line."}: true,
		{Name: "get_checkout", Description: "Reads the checkout. Never places the order."}:           true,
		{Name: "get_order_summary", Description: "Lines, delivery and total."}:                       true,
		{Name: "current_state", Description: "Returns the cart.", ReadOnly: true}:                    true,
		{Name: "current_state", Description: "Returns the cart."}:                                    false,
		{Name: "get_cart", Description: "Returns the cart and empties it."}:                          false,
		{Name: "get_cart", Description: "Returns the cart. It also applies the best coupon."}:        false,
		{Name: "view_cart", Description: "Opens the cart."}:                                          false,
		{Name: "validate_cart"}: false,
		{Name: "get_cart", Description: "Returns the cart and charges the saved card for it.", ReadOnly: true}: false,
	} {
		if OnlyReadsCart(tool) != want {
			t.Errorf("%+v: want %v", tool, want)
		}
	}
}

func FuzzClassify(f *testing.F) {
	for _, tool := range readCorpus(f, "testdata/tools-b.txt")[:20] {
		f.Add(tool.Name, tool.Description)
	}
	f.Fuzz(func(t *testing.T, name, description string) {
		tool := Tool{Name: name, Description: description}
		if Classify(tool).Class == core.Read {
			t.Error("a tool with no hint is read")
		}
		if Classify(tool).ByWords && (Reads(tool) || !Acts(tool) || CartReader(tool) > 0) {
			t.Error("a consequential tool passes for a reader")
		}
		if v := Classify(tool); v.Routine && v.Class == core.Consequential {
			t.Error("a consequential tool is routine")
		}
	})
}

func BenchmarkClassify(b *testing.B) {
	tools := readCorpus(b, "testdata/tools-b.txt")
	for i := 0; b.Loop(); i++ {
		Classify(tools[i%len(tools)].Tool)
	}
}
