package demo

// A brand is what sets one shop apart from the other. Templates read its exported fields.
type brand struct {
	// ID names the shop's cookie, theme and script.
	ID, Name, Headline, Pitch, OtherName, CartWord string
	// Hosted shops have a checkout page and no accounts.
	Hosted   bool
	Delivery Cents

	orderPrefix string
	products    []*product
}

func northpine() brand {
	return brand{
		ID: "northpine", Name: "Northpine", OtherName: "Fellgate", CartWord: "cart",
		Headline: "Sleep where the path ends.", Pitch: "Light, lasting kit for nights out in the hills.",
		Delivery: 490, orderPrefix: "NP", products: catalogue(),
	}
}

// fellgate sells some of Northpine's range, at its own prices and under its own skus.
func fellgate() brand {
	b := brand{
		ID: "fellgate", Name: "Fellgate", OtherName: "Northpine", CartWord: "basket",
		Headline: "A short list of good gear.", Pitch: "Twelve things that we would carry ourselves.",
		Hosted: true, Delivery: 695, orderPrefix: "FG",
	}
	source := northpine()
	for _, offer := range []struct {
		sku, own string
		price    Cents
	}{
		{"ridge-2-ul", "4101", 26400}, {"fjell-2", "4102", 26950}, {"summit-2-pro", "4103", 30900},
		{"solo-1", "4104", 18500}, {"drift-down", "4201", 19900}, {"cloud-air", "4202", 12450},
		{"scout-38", "4301", 11900}, {"squall-shell", "4401", 18900}, {"spark-stove", "4501", 3995},
		{"titan-pot", "4502", 5200}, {"beam-400", "4601", 3650}, {"stride-poles", "4602", 9400},
	} {
		p := source.product(offer.sku)
		p.SKU, p.Price = "fg-"+offer.own, offer.price
		b.products = append(b.products, p)
	}
	return b
}
