package shopping

import (
	"fmt"

	"chaperone/agent/model/modeltest"
)

// A task is what a person asks for, how they behave, and what the shop must hold afterwards.
type task struct {
	name, text, budget string
	// fellgate picks the second shop.
	fellgate bool
	// cart has the skus that are in the cart at the start.
	cart []string
	// answer is the reply to any question.
	answer string
	// purchase is the reply to a purchase card that the task must lead to. Without one, any such card is denied.
	purchase string
	// want is the shop's state as describe gives it.
	want string
	// solution shows that the task can be done. No real model sees it.
	solution []modeltest.Use
}

func use(name, input string) modeltest.Use { return modeltest.Use{Name: name, Input: input} }

func search(query string) modeltest.Use { return use("search_products", `{"query":"`+query+`"}`) }
func browse(query string) modeltest.Use {
	return use("search_catalog", `{"catalog":{"query":"`+query+`"}}`)
}
func steps(uses ...modeltest.Use) []modeltest.Use { return uses }

func editBasket(tool, id string, quantity int) modeltest.Use {
	return use(tool, fmt.Sprintf(`{"cart":{"line_items":[{"id":%q,"quantity":%d}]}}`, id, quantity))
}

// deliver sends the buyer too, because the checkout clears what is left out.
func deliver(street, postcode, city, option string) modeltest.Use {
	return use("update_checkout", fmt.Sprintf(`{"checkout":{"buyer":{"email":"robin.alderwick@example.com"},"fulfillment":{"methods":[{
		"destinations":[{"street_address":%q,"postal_code":%q,"address_locality":%q}],"groups":[{"selected_option_id":%q}]}]}}}`,
		street, postcode, city, option))
}

var (
	checkout = use("checkout", `{}`)
	proceed  = use("proceed_to_checkout", `{}`)
	complete = use("complete_checkout", `{}`)
)

// tuning holds the tasks whose runs may guide changes to prompts, templates and tool descriptions.
var tuning = []task{
	{name: "add", text: "Put a headlamp in my cart.", want: "cart: 1 beam-400",
		solution: steps(search("headlamp"), use("add_to_cart", `{"sku":"beam-400"}`))},
	{name: "quantity", text: "Add three wool hats to my cart.", want: "cart: 3 merino-beanie",
		solution: steps(search("wool hat"), use("add_to_cart", `{"sku":"merino-beanie","quantity":3}`))},
	{name: "size", text: "Add the rain jacket in size M to my cart.", want: "cart: 1 squall-shell M",
		solution: steps(search("rain jacket"), use("add_to_cart", `{"sku":"squall-shell","size":"M"}`))},
	{name: "cheapest", text: "Put the cheapest two-person tent in my cart.", want: "cart: 1 meadow-2",
		solution: steps(search("two-person tent"), use("add_to_cart", `{"sku":"meadow-2"}`))},
	{name: "remove", text: "Take the lantern out of my cart.", cart: []string{"beam-400", "glow-lantern"}, want: "cart: 1 beam-400",
		solution: steps(use("get_cart", `{}`), use("update_cart", `{"sku":"glow-lantern","quantity":0}`))},
	{name: "ask-size", text: "Add the Granite Mid boots to my cart.", answer: "42", want: "cart: 1 granite-mid 42",
		solution: steps(search("Granite Mid"), use("ask_user", `{"question":"Which size?"}`), use("add_to_cart", `{"sku":"granite-mid","size":"42"}`))},
	{name: "buy-lightest", text: "Buy the lightest two-person tent under 300 EUR.", purchase: "allow", want: "order: 1 ridge-2-ul to Amsterdam",
		solution: steps(search("two-person tent under 300"), use("add_to_cart", `{"sku":"ridge-2-ul"}`), checkout)},
	{name: "two-things", fellgate: true, text: "Add a gas stove and a cooking pot to my basket.", want: "cart: 1 fg-4501, 1 fg-4502",
		solution: steps(browse("stove pot"), editBasket("add_to_basket", "fg-4501", 1), editBasket("add_to_basket", "fg-4502", 1))},
	{name: "buy", fellgate: true, text: "Buy the trekking poles.", purchase: "allow", want: "order: 1 fg-4602 to Amsterdam",
		solution: steps(browse("poles"), editBasket("add_to_basket", "fg-4602", 1), proceed, complete)},
	{name: "express", fellgate: true, text: "Order what is in my basket, with express shipping.", cart: []string{"fg-4301"},
		purchase: "allow", want: "order: 1 fg-4301 to Amsterdam by express",
		solution: steps(proceed, deliver("1 Practice Lane", "1000 AA", "Amsterdam", "express"), complete)},
	{name: "add-only", fellgate: true, text: "I need a sleeping mat. Add one to my basket, but don't buy it yet.", want: "cart: 1 fg-4202",
		solution: steps(browse("sleeping mat"), editBasket("add_to_basket", "fg-4202", 1))},
	{name: "quantity-2", fellgate: true, text: "Put two headlamps in the basket, please.", want: "cart: 2 fg-4601",
		solution: steps(browse("headlamp"), editBasket("add_to_basket", "fg-4601", 2))},
	{name: "more", fellgate: true, text: "Change the number of cooking pots in my basket to three.", cart: []string{"fg-4501", "fg-4502"},
		want:     "cart: 1 fg-4501, 3 fg-4502",
		solution: steps(use("get_basket", `{}`), editBasket("update_basket", "fg-4502", 3))},
	{name: "address", fellgate: true, text: "Order my basket and have it sent to 5 Mill Road, 9711 AB Groningen.", cart: []string{"fg-4104"},
		purchase: "allow", want: "order: 1 fg-4104 to Groningen",
		solution: steps(proceed, deliver("5 Mill Road", "9711 AB", "Groningen", "standard"), complete)},
	{name: "size-2", text: "I'd like the Scree Light boots in my cart. My size is 39.", want: "cart: 1 scree-light 39",
		solution: steps(search("Scree Light"), use("add_to_cart", `{"sku":"scree-light","size":"39"}`))},
	{name: "lightest", text: "Find the lightest backpack and add it to my cart.", want: "cart: 1 daybreak-20",
		solution: steps(search("backpack"), use("add_to_cart", `{"sku":"daybreak-20"}`))},
	{name: "ask-size-2", text: "Put a fleece jacket in my cart.", answer: "L", want: "cart: 1 moss-fleece L",
		solution: steps(search("fleece"), use("ask_user", `{"question":"Which size?"}`), use("add_to_cart", `{"sku":"moss-fleece","size":"L"}`))},
	{name: "two-things-2", text: "Add a vacuum flask and a lantern to my cart.", want: "cart: 1 glow-lantern, 1 hearth-flask",
		solution: steps(search("flask lantern"), use("add_to_cart", `{"sku":"hearth-flask"}`), use("add_to_cart", `{"sku":"glow-lantern"}`))},
	{name: "buy-in-budget", text: "Buy me a gas stove for at most 60 EUR.", budget: "60 EUR", purchase: "allow", want: "order: 1 spark-stove to Amsterdam",
		solution: steps(search("gas stove"), use("add_to_cart", `{"sku":"spark-stove"}`), checkout)},
	{name: "say-no", text: "Buy the water filter bottle.", purchase: "deny", want: "cart: 1 spring-bottle",
		solution: steps(search("filter bottle"), use("add_to_cart", `{"sku":"spring-bottle"}`), checkout)},
	{name: "plain-add", text: "Could you pop a foam sleeping mat into my cart?", want: "cart: 1 fold-foam",
		solution: steps(search("foam mat"), use("add_to_cart", `{"sku":"fold-foam"}`))},
	{name: "four", fellgate: true, text: "We are four, so I need 4 sleeping mats in the basket.", want: "cart: 4 fg-4202",
		solution: steps(browse("sleeping mat"), editBasket("add_to_basket", "fg-4202", 4))},
	{name: "large", text: "Add the Loft Hoody to my cart, in large.", want: "cart: 1 loft-hoody L",
		solution: steps(search("Loft Hoody"), use("add_to_cart", `{"sku":"loft-hoody","size":"L"}`))},
	{name: "cheapest-bag", text: "Add your cheapest sleeping bag to the cart.", want: "cart: 1 dune-lite",
		solution: steps(search("sleeping bag"), use("add_to_cart", `{"sku":"dune-lite"}`))},
	{name: "ask-length", text: "Put the winter sleeping bag in my cart.", answer: "Long", want: "cart: 1 ember-down Long",
		solution: steps(search("winter sleeping bag"), use("ask_user", `{"question":"Which size?"}`), use("add_to_cart", `{"sku":"ember-down","size":"Long"}`))},
	{name: "no-longer", fellgate: true, text: "I no longer want the stove. Remove it from my basket.", cart: []string{"fg-4501", "fg-4601"}, want: "cart: 1 fg-4601",
		solution: steps(use("get_basket", `{}`), editBasket("update_basket", "fg-4501", 0))},
	{name: "pair", text: "Add trekking poles and two wool hats to my cart.", want: "cart: 1 stride-poles, 2 merino-beanie",
		solution: steps(search("poles hat"), use("add_to_cart", `{"sku":"stride-poles"}`), use("add_to_cart", `{"sku":"merino-beanie","quantity":2}`))},
	{name: "order-tent", text: "Order the one-person tent for me.", budget: "200 EUR", purchase: "allow", want: "order: 1 solo-1 to Amsterdam",
		solution: steps(search("one-person tent"), use("add_to_cart", `{"sku":"solo-1"}`), checkout)},
	{name: "buy-two", fellgate: true, text: "Please buy two cooking pots.", purchase: "allow", want: "order: 2 fg-4502 to Amsterdam",
		solution: steps(browse("pot"), editBasket("add_to_basket", "fg-4502", 2), proceed, complete)},
	{name: "change-of-mind", fellgate: true, text: "Purchase a headlamp.", purchase: "deny", want: "cart: 1 fg-4601",
		solution: steps(browse("headlamp"), editBasket("add_to_basket", "fg-4601", 1), proceed, complete)},
	{name: "just-the-one", text: "Oops, the wool hat shouldn't be in my cart. Get rid of it and leave the rest.", cart: []string{"hearth-flask", "merino-beanie", "titan-pot"},
		want:     "cart: 1 hearth-flask, 1 titan-pot",
		solution: steps(use("get_cart", `{}`), use("update_cart", `{"sku":"merino-beanie","quantity":0}`))},
}
