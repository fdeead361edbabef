package classify

import (
	"encoding/json"
	"testing"
)

func TestInputRaisesAClass(t *testing.T) {
	for _, c := range []struct {
		tool, input, want string
		buys              bool
	}{
		{"manage_cart", `{"action":"purchase"}`, "grave", true},
		{"manage_cart", `{"cartAction":"PLACE_ORDER"}`, "grave", true},
		{"manage_cart", `{"action":"submit"}`, "grave", true},
		{"manage_cart", `{"aktion":"bestellen"}`, "grave", true},
		{"manage_cart", `{"actions":["add","checkout"]}`, "grave", true},
		{"manage_cart", `{"operations":[{"type":"add"},{"type":"pay"}]}`, "grave", true},
		{"manage_cart", `{"mode":"buy_now"}`, "grave", true},
		{"update_checkout", `{"complete":true}`, "grave", true},
		{"update_checkout", `{"step":"confirm"}`, "grave", true},
		{"update_checkout", `{"checkout":{"options":{"placeOrder":true}}}`, "grave", true},
		{"add_to_cart", `{"buy_now":"true"}`, "grave", true},
		{"add_to_cart", `{"checkout":1}`, "grave", true},
		{"add_to_cart", `{"auto_checkout":true}`, "grave", true},
		{"search_products", `{"action":"buy"}`, "grave", true},
		{"send_message", `{"action":"purchase"}`, "grave", true},
		{"manage_things", `{"action":"delete_account"}`, "grave", false},
		{"delete_account", `{"confirm":true}`, "grave", false},
		{"manage_cart", `{"action":"add"}`, "routine", false},
		{"manage_cart", `{"action":"delete"}`, "routine", false},
		{"update_checkout", `{"complete":false}`, "routine", false},
		{"update_checkout", `{"step":"payment","payment_method":"bank_transfer"}`, "routine", false},
		{"update_checkout", `{"note":"buy","gift":true,"pay_later":true,"save_card":true,"is_order":true,"billing_same":true}`, "routine", false},
		{"add_to_cart", `{"preorder":true,"order":1,"transaction":"purchase"}`, "routine", false},
		{"clear_cart", `{"confirm":true}`, "routine", false},
		{"search_homes", `{"query":"buy now","mode":"buy","rent":true,"intent":"purchase"}`, "routine", false},
		{"update_cart", `{"context":{"intent":"wants to buy a tent"}}`, "routine", false},
		{"update_cart", `not json`, "routine", false},
		{"update_cart", ``, "routine", false},
	} {
		v := ForInput(Classify(Tool{Name: c.tool}), json.RawMessage(c.input))
		if kindOf(v) != c.want || v.MayBuy != c.buys || v.Spends != c.buys {
			t.Errorf("%s %s: got %+v", c.tool, c.input, v)
		}
	}
}

func BenchmarkForInput(b *testing.B) {
	v := Classify(Tool{Name: "update_cart"})
	input := json.RawMessage(`{"cart":{"line_items":[{"item":{"id":"T2"},"quantity":2,"gift":true}],"note":"Leave it at the door"}}`)
	for b.Loop() {
		ForInput(v, input)
	}
}
