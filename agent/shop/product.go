package shop

import "chaperone/agent/core"

// Product is something that a shop sells.
type Product struct {
	// ID is what Platform.Product takes. It may be the page's address.
	ID    string
	Name  string
	Price *core.Money
	// HighestPrice is set if the price depends on the variant. Price is then the lowest.
	HighestPrice *core.Money
	// RegularPrice is the price before a reduction.
	RegularPrice *core.Money
	SoldOut      bool
	// Stock is what the shop says about it, such as "3 in stock".
	Stock       string
	URL         string
	Description string
	Options     []Option
	// Variants are the combinations of options that exist. With none, any combination may be tried.
	Variants []Variant
	// Note says what could not be read, or why the product cannot be added.
	Note string
	// Data is the platform's own, and comes back to it in an Item.
	Data any
}

// Option is something that the buyer chooses, such as a size.
type Option struct {
	Label string `json:"label"`
	// Choices is empty for an option that takes any text, such as an engraving.
	Choices []Choice `json:"choices,omitempty"`
	// Optional is for an extra that is left out unless it is chosen. An option that has a default is not optional.
	Optional bool `json:"optional,omitempty"`
	// Multiple says that several choices can be taken together.
	Multiple bool `json:"multiple,omitempty"`
	// Field is the shop's own name for the option.
	Field string `json:"-"`
}

// Choice is one value of an option.
type Choice struct {
	// Label is the text that the person sees, and Value what the shop is sent.
	Label, Value string
	// Note is shown after the label, such as "+4.00 EUR".
	Note    string
	SoldOut bool
}

// Variant is one combination of options, with its own price and stock.
type Variant struct {
	ID string
	// Options gives a choice's label for an option's label. An option that is not here may have any value.
	Options map[string]string
	Price   *core.Money
	SoldOut bool
	Stock   string
}

// Item is a product with everything chosen, ready for the cart.
type Item struct {
	Product  Product
	Quantity int
	// Chosen is in the order of the product's options. An option with several choices is there once for each.
	Chosen []Chosen
	// Variant is nil if the product lists none.
	Variant *Variant
}

// Chosen is a choice that was made. For an option that takes any text, both the label and the value are that text.
type Chosen struct {
	Option Option
	Choice Choice
}
