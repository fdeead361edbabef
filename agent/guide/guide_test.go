package guide

import (
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
)

func TestTheIntentIsReadFromThePersonsWords(t *testing.T) {
	for want, tasks := range map[intent][]string{
		toBuy: {"Buy a tent.", "Don't forget to buy milk.", "Put it in the cart and check out.", "Find a stove and order it.", "Add a tent to the cart.|Now buy it.", "Buy a tent.|Add a stove too."},
		onlyCart: {"Put a tent in my cart.", "Add a stove, but don’t buy it yet.", "Add a book to my basket.", "Add a recipe book to my cart.", "Put my last order in the cart.",
			"Buy a tent.|No, do not buy it, just add it."},
		onlyLook: {"Which tent should I buy?", "What is in my cart?", "Find a light stove.", "Show tents, order by price."},
		toGet:    {"Get me a tent."},
		unclear:  {"Do the shopping.", "Kauf ein Zelt.", "Put a tent in my cart.|Yes, go ahead."},
	} {
		for _, task := range tasks {
			if got := intentOf(strings.Split(task, "|")); got != want {
				t.Errorf("%q: got %d, want %d", task, got, want)
			}
		}
	}
}

const takesID = `{"properties":{"sku":{},"size":{"type":"string"},"options":{}},"required":["sku"]}`

var shopTools = []Tool{
	{Name: "search_products", Class: core.Read},
	{Name: "get_reviews", Class: core.Read, Schema: []byte(takesID)},
	{Name: "addToCart", Class: core.Change, Schema: []byte(takesID)},
	{Name: "update_cart", Class: core.Change, Schema: []byte(takesID)},
	{Name: "get_cart", Class: core.Read},
	{Name: "set_delivery", Class: core.Change},
	{Name: "checkout", Class: core.Consequential, MayBuy: true},
	{Name: "past_orders"}, {Name: "ask_user"}, {Name: Finish},
}

func named(name string) Tool {
	return shopTools[slices.IndexFunc(shopTools, func(t Tool) bool { return t.Name == name })]
}

func TestWhatMayComeNext(t *testing.T) {
	// A step that ends in "!" failed, and one that ends in "." was turned down.
	for _, row := range []struct{ task, steps, want string }{
		{"Put a tent in my cart.", "", "search_products"},
		{"Put a tent in my cart.", "search_products addToCart", "search_products addToCart finish"},
		{"Put a tent in my cart.", "search_products addToCart!", "search_products get_reviews addToCart update_cart get_cart set_delivery past_orders ask_user finish"},
		{"Take the tent out of my cart.", "", "get_cart"},
		{"Buy the same as last time.", "", "search_products past_orders"},
		{"Buy the tent with good reviews.", "search_products", "search_products get_reviews addToCart finish"},
		{"Buy a tent.", "search_products addToCart", "search_products addToCart checkout finish"},
		{"Order my cart by express.", "", "set_delivery"},
		{"Order my cart by express.", "set_delivery!", "search_products get_reviews addToCart update_cart get_cart set_delivery past_orders ask_user finish"},
		{"Take the tent out of my cart.", "get_cart", "search_products finish"},
		{"Take the tent out of my cart.", "get_cart search_products", "search_products update_cart finish"},
		{"Buy a tent.", "search_products addToCart checkout.", "finish"},
		{"Kauf ein Zelt.", "", "search_products get_cart set_delivery checkout finish"},
	} {
		var g Guide
		g.NoteUserText(row.task)
		for step := range strings.FieldsSeq(row.steps) {
			outcome := map[byte]Outcome{'!': Failed, '.': Final}[step[len(step)-1]]
			g.NoteCall(named(strings.TrimRight(step, "!.")), "{}", "", max(outcome, Worked))
		}
		discouraged := g.Discouraged(shopTools, row.steps != "")
		var next []string
		for _, tool := range shopTools {
			if !slices.Contains(discouraged, tool.Name) {
				next = append(next, tool.Name)
			}
		}
		if got := strings.Join(next, " "); got != row.want {
			t.Errorf("%s After %q: got %s", row.task, row.steps, got)
		}
	}
}

func TestOnlyThePersonChoosesASize(t *testing.T) {
	for _, row := range [][3]string{
		{"Add a fleece. I'm cold.", `{"sku":"a","size":"M"}`, `{"sku":"a"}`},
		{"Add a tent under 1,000EUR.", `{"max_price":1000}`, `{"max_price":1000}`},
		{"Add a medium fleece.", `{"sku":"a","size":"M"}`, `{"sku":"a","size":"M"}`},
		{"Add a red fleece.", `{"options":{"Colour":"Red","Size":"S"}}`, `{"options":{"Colour":"Red"}}`},
		{"Add boots.", `{"lines":[{"size":"41"},{"size":"43"}]}`, `{"lines":[{},{"size":"43"}]}`},
	} {
		var g Guide
		g.NoteUserText(row[0])
		if got := g.withoutGuesses(named("addToCart"), row[1], "Wears size 43"); got != row[2] {
			t.Errorf("%s %s became %s", row[0], row[1], got)
		}
	}
}

func TestNothingIsAddedTwiceOrByAnInventedID(t *testing.T) {
	var g Guide
	g.NoteUserText("Add two fleeces and a hat.")
	g.NoteCall(named("addToCart"), `{"sku":"fleece","size":"M"}`, "", Worked)
	for input, want := range map[string]string{
		`{"sku":"fleece","size":"L"}`:            "",
		`{"lines":[{"id":"fleece","size":"M"}]}`: "added that already",
		`{"cart":{"productIds":["hat",17]}}`:     "that productIds",
	} {
		got := g.Objection(named("addToCart"), input, func(id string) bool { return HasWord("fleece, hat, 170", id) })
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q", input, got)
		}
	}
}

func TestTheRestOfAListIsNamedAfterTheFirstAddition(t *testing.T) {
	for task, want := range map[string]string{
		"Add a flask and two mugs to my cart.":             "two mugs",
		"Add to my basket: a flask, 1.5 kg rice and milk.": "1.5 kg rice",
		"Add a flask to my cart, in red, and check out.":   "",
		"Need 3 flasks in my cart, thanks":                 "",
		"Find the lightest flask and add it to my cart.":   "",
		"I need a flask. Add one, but don't buy it yet.":   "",
	} {
		var g Guide
		g.NoteUserText(task)
		g.NoteCall(named("search_products"), `{"query":"flask mug rice"}`, "", Worked)
		g.NoteCall(named("addToCart"), `{"sku":"f"}`, "", Worked)
		if got := g.nextListed(); got != want {
			t.Errorf("%s: got %q", task, got)
		}
	}
}

func TestASizeThatTheShopDidNotTakeIsTriedInItsOtherForm(t *testing.T) {
	var g Guide
	g.NoteUserText("Add a large fleece.")
	const input = `{"sku":"a","size":"large"}`
	first := g.withOtherSizeWord(named("addToCart"), input)
	g.NoteCall(named("addToCart"), first, "", Failed)
	if second := g.withOtherSizeWord(named("addToCart"), input); first != input || second != `{"sku":"a","size":"L"}` {
		t.Errorf("got %s, and then %s", first, second)
	}
}
