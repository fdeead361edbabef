package shopping

// heldOut holds the tasks that are only measured. One whose run has guided a change belongs in tuning.
var heldOut = []task{
	{name: "family-tent", text: "We're taking the kids camping in July. Can you add the family tent to my cart?", want: "cart: 1 basecamp-4",
		solution: steps(search("family tent"), use("add_to_cart", `{"sku":"basecamp-4"}`))},
	{name: "small-pack", text: "traverse 55 backpack, size small, add to cart pls", want: "cart: 1 traverse-55 S",
		solution: steps(search("Traverse 55"), use("add_to_cart", `{"sku":"traverse-55","size":"S"}`))},
	{name: "ask-jacket", text: "I'm after the insulated down jacket. Stick one in my cart for me.", answer: "XL please", want: "cart: 1 loft-hoody XL",
		solution: steps(search("insulated down jacket"), use("ask_user", `{"question":"Which size?"}`), use("add_to_cart", `{"sku":"loft-hoody","size":"XL"}`))},
	{name: "buy-cheaper-mat", text: "Buy me whichever sleeping mat costs the least.", purchase: "allow", want: "order: 1 fold-foam to Amsterdam",
		solution: steps(search("sleeping mat"), use("add_to_cart", `{"sku":"fold-foam"}`), checkout)},
	{name: "second-thoughts", text: "Go ahead and order the windproof stove", purchase: "deny", want: "cart: 1 storm-stove",
		solution: steps(search("windproof stove"), use("add_to_cart", `{"sku":"storm-stove"}`), checkout)},
	{name: "three-stoves", fellgate: true, text: "need 3 gas stoves for our scout group, put them in the basket", want: "cart: 3 fg-4501",
		solution: steps(browse("gas stove"), editBasket("add_to_basket", "fg-4501", 3))},
	{name: "pack-and-lamp", fellgate: true, text: "Hi! I'd like the weekend backpack in my basket, and a headlamp as well. Thanks!", want: "cart: 1 fg-4301, 1 fg-4601",
		solution: steps(browse("backpack headlamp"), editBasket("add_to_basket", "fg-4301", 1), editBasket("add_to_basket", "fg-4601", 1))},
	{name: "make-it-two", fellgate: true, text: "My partner is coming too, so make it 2 of the sleeping mat in my basket instead of 1.", cart: []string{"fg-4102", "fg-4202"},
		want:     "cart: 1 fg-4102, 2 fg-4202",
		solution: steps(use("get_basket", `{}`), editBasket("update_basket", "fg-4202", 2))},
	{name: "order-tunnel", fellgate: true, text: "I'll take the Fjell 2 Tunnel tent. Please place the order.", purchase: "allow", want: "order: 1 fg-4102 to Amsterdam",
		solution: steps(browse("Fjell"), editBasket("add_to_basket", "fg-4102", 1), proceed, complete)},
}
