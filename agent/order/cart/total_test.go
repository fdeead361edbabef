package cart

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
)

func TestNoLowerFigurePassesForTheTotal(t *testing.T) {
	const tent = `"items":[{"name":"Tent","quantity":1,"price":280}],"currency":"EUR"`
	for result, want := range map[string]string{
		`"Ridge tent x1: 320 EUR\nTotal: 320 EUR\nYou saved a total of 40 EUR"`:                                "320.00 EUR",
		`{` + tent + `,"total":280,"totalIncludingTax":333.2}`:                                                 "333.20 EUR",
		`{` + tent + `,"total":{"net":280,"gross":333.2}}`:                                                     "333.20 EUR",
		`{` + tent + `,"subtotal":280}`:                                                                        "280.00 EUR",
		`{` + tent + `,"total":"€1,299.00 incl. VAT"}`:                                                         "1299.00 EUR",
		`{` + tent + `,"total":28}`:                                                                            "280.00 EUR",
		`{` + tent + `,"total":280,"shipping":9}`:                                                              "289.00 EUR",
		`{` + tent + `,"total":280,"tax":53.2}`:                                                                "333.20 EUR",
		`{` + tent + `,"total":280,"tax":44.71}`:                                                               "280.00 EUR",
		`{` + tent + `,"total":260,"discount":20}`:                                                             "260.00 EUR",
		`{` + tent + `,"total":260,"savings":20}`:                                                              "260.00 EUR",
		`{` + tent + `,"savings":20}`:                                                                          "280.00 EUR",
		`{` + tent + `,"total":280,"taxRate":19,"deliveryDays":3,"totalWeight":2400,"shipping":{"zip":90210}}`: "280.00 EUR",
		`{` + tent + `,"total":280,"recommended":[{"name":"Kayak","price":900}],"freeShippingOver":500}`:       "280.00 EUR",
		`{` + tent + `,"fizetni":295}`:                                                                         "295.00 EUR",
		`{"items":[{"name":"Tent","price":280},{"name":"Mat"}]}`:                                               "",
		`{"success":true,"message":"Added. Your cart total is now $59.99."}`:                                   "59.99",
		`"Subtotal: $10.00, shipping: $5.00, total: $15.00"`:                                                   "15",
		`"Delivery is free so your total is €45"`:                                                              "45.00 EUR",
		`"Two tickets, €45.90 in total."`:                                                                      "45.90 EUR",
		`"Total (incl. €19.00 VAT): €119.00"`:                                                                  "119.00 EUR",
		`"Total excl. VAT: €100\nVAT: €19\nTotal incl. VAT: €119"`:                                             "119.00 EUR",
		`{"items":[{"name":"A","quantity":2,"price":10,"addons":[{"name":"B","price":2}]}]}`:                   "24",
		`{"items":[{"name":"A","quantity":2,"price":10,"salePrice":8}],"total":16}`:                            "16",
		`{"items":[{"name":"A","quantity":2,"price":10}],"coupon":{"percent":10},"total":18}`:                  "18",
		`{"items":[{"name":"A","price":2000}],"total":2000,"formattedTotal":"$20.00"}`:                         "20",
		`{"count":3,"total":3}`:                                                                                "",
		`"Total Amount\nGuaranteed Price\n$1485"`:                                                              "1485",
		`"2 x Tent - €200\nTotal: €20"`:                                                                        "200.00 EUR",
	} {
		if c := FromResult(json.RawMessage(result)); shown(c.Total) != want {
			t.Errorf("%s:\n got %s\nwant total %s", result, show(c), want)
		}
	}
}

func TestSeveralFiguresAreAllShown(t *testing.T) {
	c := FromResult([]byte(`{"items":[{"name":"Tent","price":280}],"total":280,"totalIncludingTax":333.2,"currency":"EUR"}`))
	if len(c.Figures) != 2 || c.Figures[0].Name != "Total including tax" || shown(c.Figures[1].Price) != "280.00 EUR" {
		t.Errorf("got the figures %+v", c.Figures)
	}
}

func TestOnlyACartStatesATotal(t *testing.T) {
	for result, want := range map[string]string{
		`{"items":[{"name":"Tent","quantity":1,"price":165}],"total":165}`:                    "stated",
		`{"success":true,"items":[{"name":"Ball","price":30}],"subtotal":30,"totalPrice":30}`: "stated",
		`{"total":280,"currency":"EUR"}`:                                                      "stated",
		`{"total":12,"products":[{"name":"Tent","price":249}]}`:                               "",
		`{"total":120,"page":1,"items":[{"name":"Peg","price":2}]}`:                           "",
		`{"total":12,"results":[{"name":"Tent","price":"€249"}]}`:                             "",
		`{"status":"success","cart_total":1}`:                                                 "",
		`{"product":{"name":"Tent","price":249,"currency":"EUR"}}`:                            "",
		`{"orders":[{"id":1,"total":"€20"}]}`:                                                 "",
		`[{"id":1,"date":"2026-03-01","total":"€20","items":[{"name":"Tea"}]}]`:               "",
		`{"order":{"id":1,"status":"delivered","total":"€20"}}`:                               "",
		`{"items":[{"name":"Tent","quantity":1,"price":165}]}`:                                "",
		`"Found 3 tents.\n- Ridge: €249\n- Tarn: €239\nTotal: 3"`:                             "",
		`{"items":[],"total":0}`:                                                              "empty",
		`{"success":true,"items":[],"subtotal":0,"discount":0,"totalPrice":0}`:                "empty",
		`"Your cart is empty."`:                                                               "empty",
		`{"message":"Ihr Warenkorb ist leer"}`:                                                "empty",
		`{"format":"chaperone.cart","lines":[]}`:                                              "empty",
		`{"ucp":{"status":"error"},"error":{"code":"internal_error"}}`:                        "failed",
		`"Error: no session"`:                                                                 "failed",
		`null`:                                                                                "",
	} {
		c := FromResult(json.RawMessage(result))
		got := map[[3]bool]string{{true}: "stated", {1: true}: "empty", {2: true}: "failed"}[[3]bool{c.Stated, c.Empty, c.Failed}]
		if got != want {
			t.Errorf("%s: got %q, want %q (%s)", result, got, want, show(c))
		}
	}
}

func TestAPageGivesOnlyItsOrder(t *testing.T) {
	for text, want := range map[string]string{
		"Your stay\n2 nights\t€290.00\nTaxes\t€30.00\nTotal\t€320.00": "2 nights 290.00 EUR | Tax 30.00 EUR | total 320.00 EUR",
		"Free shipping over €500\nYour cart\nProduct\tPrice\tQuantity\tTotal\nTent\t€100.00\t2\t€200.00\nShipping\t€5.00\nTotal\t€205.00\nShip to: 1 Mill Lane\n" +
			"You may also like\nTotal Gym Pro\n€999.00": "2 × Tent 200.00 EUR | Delivery 5.00 EUR | total 205.00 EUR",
		"Boots\n$120.00\nShoes\n$80.00\nclose\nBall\n$30.00\nSOCCER\ndelete\nCap\n$15.00\nSubtotal:\n$45.00\nEst. Total\n$45.00": "Ball 30 | Cap 15 | total 45",
		"Jumper × 1\n$88.00\nShipping\n$12.00\nTotal\nUSD\n$100.00":                                                              "1 × Jumper 88 | Delivery 12 | total 100",
		"Shipping options\nStandard\n€9.90\nExpress\n€25.00\nPlace Order\n\nOrder summary\n\n1\n1 item\nHoodie\n€45.00\n\nTotal price for 1 Hoodie item: €45.00\n€45.00\n" +
			"Add coupons\nSubtotal\n€45.00\nDelivery\n€9.90\nStandard\nVAT\n€10.98\nTotal\n€65.88": "Hoodie 45.00 EUR | Delivery 9.90 EUR | Tax 10.98 EUR | total 65.88 EUR",
		"Tents\nRidge 2\n€249.00\nTarn 2\n€239.00\nSave €20 today": "note The total could not be read. Check it in the page.",
	} {
		if got := show(FromText(text)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
	const page = "%s\n%s × 1\t€20.00\nTotal\t€20.00\nYou may also like\n%s"
	first := FromText(fmt.Sprintf(page, "Offer ends in 10:05", "Cap", "Mug €9"))
	if first.Digest != FromText(fmt.Sprintf(page, "Offer ends in 10:04", "Cap", "Pen €3")).Digest {
		t.Error("a banner or a recommendation changed the digest")
	}
	if first.Digest == FromText(fmt.Sprintf(page, "Offer ends in 10:05", "Hat", "Mug €9")).Digest {
		t.Error("another line left the digest as it was")
	}
}

// longCart has 500 lines, of which one may be swapped for another at the same price.
func longCart(swapped int) (result json.RawMessage, text string) {
	var lines, rows []string
	for i := range 500 {
		name := fmt.Sprint("Part ", i)
		if i == swapped {
			name = "Another part"
		}
		lines = append(lines, fmt.Sprintf(`{"sku":"P-%d","name":%q,"quantity":1,"price":2}`, i, name))
		rows = append(rows, name+"\t1\t€2.00")
	}
	return []byte(`{"items":[` + strings.Join(lines, ",") + `],"total":1000,"currency":"EUR"}`), strings.Join(rows, "\n") + "\nTotal\t€1,000.00"
}

func TestTheDigestCoversLinesThatAreNotShown(t *testing.T) {
	result, text := longCart(-1)
	changedResult, changedText := longCart(400)
	if FromResult(result).Digest == FromResult(changedResult).Digest || FromText(text).Digest == FromText(changedText).Digest {
		t.Error("line 400 changed, and the digest did not")
	}
}

func BenchmarkLongCart(b *testing.B) {
	result, text := longCart(-1)
	b.Run("json", func(b *testing.B) {
		for b.Loop() {
			FromResult(result)
		}
	})
	b.Run("text", func(b *testing.B) {
		for b.Loop() {
			FromText(text)
		}
	})
}

// TestCartsOfManyShapes allows no total that is too low, and few that are too high or not found.
func TestCartsOfManyShapes(t *testing.T) {
	text, err := os.ReadFile("testdata/totals.txt")
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for line := range strings.Lines(string(text)) {
		if line[0] == '#' {
			continue
		}
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		want, c := parts[0], FromResult([]byte(parts[2]))
		if parts[1] == "page" {
			// Of a page, only a total that it states is used.
			if c = FromText(gjson.Parse(parts[2]).Str); !c.Stated {
				c.Total = nil
			}
		}
		verdict := "right"
		switch {
		case c.Total == nil && want != "-":
			verdict = "not found"
		case c.Total != nil && want == "-":
			verdict = "invented"
		case c.Total != nil:
			verdict = []string{"too low", "right", "too high"}[1+money.Compare(*c.Total, core.Money{Amount: want})]
		}
		if counts[verdict]++; verdict != "right" {
			t.Logf("%s (%s): %s", verdict, shown(c.Total), line)
		}
	}
	if counts["too low"]+counts["invented"] > 0 || counts["too high"]+counts["not found"] > counts["right"]/10 {
		t.Errorf("got %v", counts)
	}
}
