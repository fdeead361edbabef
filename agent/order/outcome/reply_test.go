package outcome

import (
	"os"
	"strings"
	"testing"

	"chaperone/agent/core"
)

var claimNames = strings.Fields("nothing placed declined failed input review buyer underway unknown noorder success")

func show(s Statement) string {
	text := strings.TrimSpace(claimNames[s.Says] + " " + s.Number)
	if s.Total != nil {
		text += " for " + s.Total.String()
	}
	return text
}

func TestWhatAReplySays(t *testing.T) {
	const checkout = `"ucp":{"status":"success"},"currency":"USD","line_items":[{"item":{"title":"Jumper","price":8800},"quantity":1}],"totals":[{"type":"total","amount":10799}]`
	for result, want := range map[string]string{
		`{"status":"placed","orderId":"A-7","total":"502.90 EUR"}`:          "placed A-7 for 502.90 EUR",
		`"Order placed! Order CP-12345. Total charged: $36.10."`:            "placed CP-12345 for 36.10",
		`{"content":[{"type":"text","text":"Order no. 88 is confirmed."}]}`: "placed 88",
		`"Ihre Bestellung wurde aufgegeben. Bestellnummer: 4711"`:           "placed 4711",
		`"ご注文を承りました。注文番号：1234"`:                                             "placed 1234",
		`"Your order was placed and is being processed."`:                   "placed",
		`"Order placed. The confirmation e-mail could not be sent."`:        "placed",
		`"Order placed. It can be cancelled within an hour."`:               "placed",
		`{"order":{"id":12}}`:                       "nothing 12",
		`{"success":true}`:                          "success",
		`{"status":"paid","amount_due":"0.00 EUR"}`: "placed",
		`{"step":4}`:                                "nothing",
		`null`:                                      "nothing",
		`{"status":"declined"}`:                     "declined",
		`{"status":"cancelled_by_user"}`:            "declined",
		`{"status":"refused","message":"Sign in first."}`:                              "declined",
		`{"error":"card declined"}`:                                                    "declined",
		`"Order cancelled by user."`:                                                   "declined",
		`"Your order was not placed."`:                                                 "declined",
		`{"orderPlaced":false}`:                                                        "declined",
		`{"success":false}`:                                                            "failed",
		`{"error":"connection refused"}`:                                               "unknown",
		`"Error: Cart is empty. Call create-order first."`:                             "failed",
		`{"status":"needs_input","question":"Which size?"}`:                            "input",
		`{"success":true,"message":"Added to your cart."}`:                             "noorder",
		`{"success":true,"message":"Checkout started."}`:                               "underway",
		`{"status":"confirmed","payment_status":"pending"}`:                            "underway",
		`{"status":"draft","orderId":"7001"}`:                                          "unknown 7001",
		`{"success":false,"orderId":"7001"}`:                                           "unknown 7001",
		`{"status":"needs_input","message":"Confirm the payment in your bank's app."}`: "buyer",
		`{"format":"chaperone.order","state":"placed","number":"37","total":{"amount":"65.88","currency":"EUR"}}`: "placed 37 for 65.88 EUR",
		`{"format":"chaperone.order","state":"not_placed"}`:                                                       "declined",
		`{` + checkout + `,"status":"completed","order":{"id":"gid://1","label":"#1042"}}`:                        "placed 1042 for 107.99 USD",
		`{` + checkout + `,"status":"requires_escalation","messages":[{"code":"buyer_review_required"}]}`:         "review for 107.99 USD",
		`{` + checkout + `,"status":"requires_escalation","messages":[{"code":"payment_challenge"}]}`:             "buyer for 107.99 USD",
		`{` + checkout + `,"status":"complete_in_progress"}`:                                                      "underway for 107.99 USD",
		`{"ucp":{"status":"error"},"error":{"code":"checkout_busy"}}`:                                             "underway",
		`{"ucp":{"status":"error"},"error":{"code":"completion_failed"}}`:                                         "unknown",
		`{"ucp":{"status":"error"},"error":{"code":"rejected"}}`:                                                  "declined",
	} {
		if got := show(FromResult([]byte(result))); got != want {
			t.Errorf("%s: got %q, want %q", result, got, want)
		}
	}
}

func TestANegationOrAConditionNeverSettlesAnOrderWrongly(t *testing.T) {
	for wrong, texts := range map[core.OrderState][]string{
		core.Placed: {
			"The order was not placed.", "We couldn't place your order.", "No order has been placed.", "Order not yet successful.", "Your order will be placed once you confirm.",
			"Order #123 is ready to be placed.", "Was the order placed?", "Die Bestellung wurde nicht aufgegeben.", "Votre commande n'a pas été validée.",
			"注文は完了していません。", "The item was placed in your cart.", "Order details confirmed.", "Your last order was placed in May.", "Order #123 was unsuccessful.",
			"Payment method accepted.", "Complete your order to get free shipping.", "Checkout form completed.", "The hotel is fully booked.", "Nothing was bought.", "# Order Created\nReady for checkout.",
		},
		core.NotPlaced: {
			"The order could not be cancelled.", "Your payment was not declined.", "If the payment fails, the order is cancelled.", "We could not confirm your order.",
			"Die Bestellung konnte nicht storniert werden.", "The coupon was rejected.", "An error occurred. Your card was charged.", "Enjoy! Your cart is now empty.", "Done! A signature is required.", "Pay at pickup. Your card was not charged.", "Your previous order was cancelled.", "The order was not placed again, since it already exists.",
			"Error: the request timed out.", "Order placed with no errors.", "The first card was declined, but the order was placed with the second.", "注文はキャンセルされていません。",
		},
	} {
		for _, text := range texts {
			reply := FromResult([]byte(`"` + strings.ReplaceAll(text, "\n", `\n`) + `"`))
			if got, _ := Judge(Evidence{Sent: true, Answered: true, Reply: reply}); got == wrong {
				t.Errorf("%q is %s (%s)", text, got, show(reply))
			}
		}
	}
}

func TestAThrownErrorIsAFailureUnlessItSaysMore(t *testing.T) {
	for message, want := range map[string]Claim{"TypeError: x is not a function": SaysFailed, "Card declined": SaysDeclined, "Request timed out": SaysUnknown} {
		if got := FromError(message); got.Says != want {
			t.Errorf("%q: got %s", message, show(got))
		}
	}
}

func TestWhatAPageSays(t *testing.T) {
	for _, c := range []struct{ address, title, text, want string }{
		{"/checkout/order-received/37/", "Checkout", "Order received\nThank you. Your order has been received.\nOrder #:\n37\nDate:\nJanuary 4, 2027\nTotal:\n€65.88\nPayment method:\nCash on delivery", "placed 37 for 65.88 EUR"},
		{"/checkout/thank-you/", "Order 100001: confirmation", "Your order has been placed and a confirmation email has been sent.\nOrder total\t£12.99", "placed 100001 for 12.99 GBP"},
		{"/done", "Shop", "Your order has been placed. " + strings.Repeat("Keep this page. ", 15) + "\nNo payment was required for this order.", "placed"},
		{"/index.php?route=checkout/success", "Shop", "Continue", "placed"},
		{"/", "Sports", "check_circle\nLAUNCH CONFIRMED\nYour gear is in the pipeline.", "placed"},
		{"/checkout/order-received/38/", "Checkout", "Your order cannot be processed, as the bank has declined your transaction.", "declined"},
		{"/done", "Shop", "Order 5521 received\nWe are awaiting your payment.", "underway 5521"},
		{"/checkout", "Checkout", "Orders placed before noon ship today.\nYour order\nTotal\t€20.00\nPlace order", "nothing"},
		{"/checkout", "Checkout", "Address confirmed\nPayment\nPlace order", "nothing"},
	} {
		if got := show(FromPage("http://shop.test"+c.address, c.title, c.text)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzReply(f *testing.F) {
	f.Add(`{"order":{"id":"A-7","status":"placed"},"message":"Order no. 7 is placed."}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range []Statement{FromResult([]byte(text)), FromError(text), FromPage(text, text, text)} {
			if s.Says > SaysSuccess {
				t.Errorf("the claim %d is not for other packages", s.Says)
			}
		}
	})
}

// TestRepliesOfManyShapes allows no wrong state, and few orders that are left unknown.
func TestRepliesOfManyShapes(t *testing.T) {
	text, err := os.ReadFile("testdata/replies.txt")
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for line := range strings.Lines(string(text)) {
		if line[0] == '#' {
			continue
		}
		want, result, _ := strings.Cut(strings.TrimSpace(line), " ")
		reply := FromResult([]byte(result))
		got, _ := Judge(Evidence{Sent: true, Answered: true, Reply: reply})
		verdict := "right"
		if string(got) != want {
			verdict = "wrongly " + string(got)
			t.Logf("%s (%s): %s", verdict, show(reply), line)
		}
		counts[verdict]++
	}
	if counts["wrongly placed"]+counts["wrongly not_placed"] > 0 || counts["wrongly unknown"] > counts["right"]/6 {
		t.Errorf("got %v", counts)
	}
}
