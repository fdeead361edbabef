package vault

import (
	"strings"
	"testing"
)

func TestAKnownValueIsFoundByItsParts(t *testing.T) {
	v := New(1)
	sealSensitive(v, []byte(`{"content":[{"type":"text","text":"Name: Quilla Vexmoor\nAddress: 9 Thornapple Row, Eastwick\nAllergy: sesame oil"}]}`))
	sealSensitive(v, []byte(`{"customer":{"name":"Will Okonedo"}}`))
	for text, want := range map[string]string{
		"For Quilla Vexmoor, to be left at 9 Thornapple Row": "For #, to be left at #",
		`{"first":"Quilla","last":"VEXMOOR"}`:                `{"first":"#","last":"#"}`,
		`{"name":"Okonedo"}`:                                 `{"name":"#"}`,
		`{"title":"Gift for Quilla"}`:                        `{"title":"Gift for #"}`,
		"/track?name=vexmoor&town=eastwick":                  "/track?name=#&town=#",
		"Thornapple Row is closed, so it will be late":       "# is closed, so it will be late",
		"no sesame oil":                                      "no #",
		`{"name":"Engraving: Quilla Vexmoor"}`:               `{"name":"Engraving: #"}`,
	} {
		if got := anyHandle.ReplaceAllString(v.Scrub(text), "#"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if surname := v.Scrub("Vexmoor"); string(v.Fill([]byte(quote(surname)))) != `"Vexmoor"` || v.Label(surname) != "last name" {
		t.Errorf("a part is filled in as %s, and labelled %q", v.Fill([]byte(quote(surname))), v.Label(surname))
	}
}

func TestAShopsOwnValuesAreNotRewritten(t *testing.T) {
	v := New(1)
	v.SealMessage("Buy the Daybreak pack again")
	sealSensitive(v, []byte(`{"street":"9 Thornapple Row","city":"Bergen","postcode":"1299"}`))
	sealSensitive(v, []byte(`{"orders":[{"id":"NP-10234","total":"1249.00 EUR","items":[{"sku":"ridge-2","name":"Ridge 2 tent"},{"name":"Daybreak pack"}]}]}`))
	const catalogue = `{"products":[{"sku":"bergen-jacket","name":"Bergen Jacket","price":1299.5,"was":{"amount":1299}},` +
		`{"sku":"ridge-2","title":"Ridge 2 tent","price":"1249.00 EUR","url":"/p/bergen-jacket","tags":["rain","Bergen"]}]}`
	for _, text := range []string{
		"Buy the Daybreak pack again",
		"Bergen anorak – 1299 kr",
		"[data from shop.example]\n" + catalogue,
		quote(catalogue),
		"I added the Bergen Jacket and the Ridge 2 tent, which cost €1299 and 1249.00 EUR.",
	} {
		if got := v.Scrub(text); got != text {
			t.Errorf("damaged: %s", brief(got))
		}
	}
	if got := string(v.ScrubJSON([]byte(catalogue))); got != catalogue || v.ScrubShopText("Bergen") != "Bergen" {
		t.Errorf("damaged: %s", brief(got))
	}
	for _, text := range []string{"Delivery to Bergen: 5 EUR", `{"zip":1299}`, "It is on its way (1299 Bergen).", "Your parcel NP-10234 is late"} {
		if got := v.Scrub(text); strings.Contains(got, "Bergen") || strings.Contains(got, "1299") || got == text {
			t.Errorf("not scrubbed: %s", brief(got))
		}
	}
}

func TestOnlyACardsNumberIsTakenForOne(t *testing.T) {
	for result, isCard := range map[string]bool{
		`{"orderNumber":"4500123456789012"}`:      false,
		`{"order":{"number":4500123456789012}}`:   false,
		`{"variant_id":"4500123456789012"}`:       false,
		`{"barcode":"4500123456789012"}`:          false,
		`"Order #4500123456789012 is placed"`:     false,
		`{"order":{"card":"4500123456789012"}}`:   true,
		`{"cards":[{"id":"4500123456789012"}]}`:   true,
		`{"number":"4500123456789012"}`:           true,
		`{"order":"4500 1234 5678 9012"}`:         true,
		`"Order paid with Visa 4500123456789012"`: true,
	} {
		v := New(1)
		sealed := v.Seal(fromShop, []byte(result), PrivateParts)
		if v.HasSealed() != isCard || v.Holds("It is 4500123456789012.") != isCard {
			t.Errorf("%s became %s", result, sealed)
		}
	}
}

func TestACheckoutsAnswerStaysUsableAndAnyOtherDoesNot(t *testing.T) {
	const answer = `{"status":"ready_for_complete","currency":"EUR","line_items":[{"title":"Tent","quantity":1}],"totals":[{"type":"total","amount":249}],` +
		`"message":"Choose a delivery","spelt":"woR elppanrohT","geo":[60.39,5.32]}`
	const order = `{"status":"ready_for_complete","currency":"EUR","line_items":[{"title":"Tent","quantity":1}],"totals":[{"type":"total","amount":249}],`
	for extent, want := range map[Extent]string{
		AllButOrderAndMessages: order + `"message":"Choose a delivery","spelt":"#","geo":["#","#"]}`,
		AllButOrder:            order + `"message":"#","spelt":"#","geo":["#","#"]}`,
	} {
		if got := anyHandle.ReplaceAllString(string(New(1).Seal(fromShop, []byte(answer), extent)), "#"); got != want {
			t.Errorf("extent %d: %s", extent, got)
		}
	}
	if got := brief(New(1).Seal(fromShop, []byte(`"woR elppanrohT"`), AllButOrder)); got != `"#1"` {
		t.Errorf("a bare text came out as %s", got)
	}
}

func TestAHandleKnowsItsOwnKindOfField(t *testing.T) {
	v := New(1)
	sealSensitive(v, []byte(`{"street":"9 Thornapple Row","loyaltyCode":"K-77120"}`))
	for input, want := range map[string]bool{
		`{"to":{"address_line_1":"{{secret:1}}"}}`:        true,
		`{"loyalty_code":"{{secret:2}}"}`:                 true,
		`{"email":"{{secret:1}}"}`:                        false,
		`{"street":"{{secret:1}}","note":"{{secret:1}}"}`: false,
		`{"street":"{{secret:2}}"}`:                       false,
	} {
		if uses, err := v.Uses(input); err != nil || uses[0].OwnKind != want {
			t.Errorf("%s: %v, %v", input, uses, err)
		}
	}
}

func TestANameThatIsAWordIsReplacedOnlyAsAName(t *testing.T) {
	v := New(1)
	v.SetDetails(Details{"name": "Rose Baker", "work.name": "Linnea Quill"})
	for text, want := range map[string]string{
		"Rose Garden Shop":               "Rose Garden Shop",
		"Soap with Wild Rose":            "Soap with Wild Rose",
		"Baker Street mug, rose-gold":    "Baker Street mug, rose-gold",
		"Linnea Lamp":                    "Linnea Lamp",
		"Thanks, Rose! It is for Linnea": "Thanks, #! It is for #",
		"Customer Baker, Rose":           "Customer #, #",
		"Linnea will get it":             "# will get it",
		`{"first_name":"Rose"}`:          `{"first_name":"#"}`,
	} {
		if got := ReplaceHandles(v.Scrub(text), func(string) string { return "#" }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
