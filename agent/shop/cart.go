package shop

import (
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// Cart is what the shop holds for the person. Its JSON is that of a core.Preview, with a few more fields.
type Cart struct {
	Lines []Line `json:"lines"`
	// Charges are delivery, tax and discounts. A discount is negative.
	Charges []core.Line `json:"charges,omitempty"`
	// Total is nil if the shop states none.
	Total *core.Money `json:"total,omitempty"`
	// Delivery names the method that is chosen.
	Delivery        string           `json:"delivery,omitempty"`
	DeliveryMethods []DeliveryMethod `json:"delivery_methods,omitempty"`
	Coupons         []string         `json:"coupons,omitempty"`
	// Note says what the total does not include yet, and what the shop objects to.
	Note string `json:"note,omitempty"`
}

// Line is one row of a cart.
type Line struct {
	// ID tells the line from the others, for update_cart. It should be short.
	ID       string `json:"id,omitempty"`
	Name     string `json:"name"`
	Quantity int    `json:"quantity,string"`
	// Price is for the whole row.
	Price   *core.Money       `json:"price,omitempty"`
	Options map[string]string `json:"options,omitempty"`
	// Products are the ids and addresses by which the line's product and variant are known, as far as the cart tells.
	Products []string `json:"-"`
	// Data is the platform's own, and comes back to it in Update.
	Data any `json:"-"`
}

// DeliveryMethod is one way to have the order delivered.
type DeliveryMethod struct {
	Name   string
	Price  *core.Money
	Chosen bool
	// Data is the platform's own, and comes back to it in ChooseDelivery.
	Data any
}

// MarshalJSON marks the cart with its format, so that whoever reads the total need not guess.
func (c Cart) MarshalJSON() ([]byte, error) {
	type fields Cart
	if c.Lines == nil {
		c.Lines = []Line{}
	}
	return encode(struct {
		Format string `json:"format"`
		fields
	}{core.CartFormat, fields(c)})
}

// quantityOf counts the pieces on the lines that match.
func (c Cart) quantityOf(matches func(Line) bool) int {
	count := 0
	for _, line := range c.Lines {
		if matches(line) {
			count += line.Quantity
		}
	}
	return count
}

// isOf reports whether a line is of a product or one of its variants.
func (l Line) isOf(product Product) bool {
	ids := []string{product.ID, product.URL}
	for _, variant := range product.Variants {
		ids = append(ids, variant.ID)
	}
	known := slices.ContainsFunc(ids, func(id string) bool { return id != "" && slices.Contains(l.Products, id) })
	return known || fold(l.Name) == fold(product.Name)
}

// mayBeOf also takes a line whose name has the product's in it, since many carts give only that, with the variant
// after it.
func (l Line) mayBeOf(product Product) bool {
	return l.isOf(product) || product.Name != "" && strings.Contains(fold(l.Name), fold(product.Name))
}

// contradicts reports whether the line shows another of an option's choices than the one that was made.
func (l Line) contradicts(chosen Chosen) bool {
	for label, value := range l.Options {
		if fold(label) == fold(chosen.Option.Label) && !chosen.Option.Multiple && fold(value) != fold(chosen.Choice.Label) {
			return indexOfLabel(chosen.Option.Choices, value, Choice.labels) >= 0
		}
	}
	return false
}

// sameAs compares lines without their ids, which some shops change with every change to the cart.
func (l Line) sameAs(other Line) bool { return l.title() == other.title() }

// title is the name with the options, such as "Hoodie (Colour: Blue)".
func (l Line) title() string {
	if len(l.Options) == 0 {
		return l.Name
	}
	return l.Name + " (" + describeOptions(l.Options) + ")"
}

// linesNamed gives the lines that a text names in the most exact way: by id, by product, or by name.
func (c Cart) linesNamed(wanted string) []Line {
	for _, fits := range []func(Line) bool{
		func(l Line) bool { return l.ID == wanted },
		func(l Line) bool { return slices.Contains(l.Products, wanted) },
		func(l Line) bool { return fold(l.title()) == fold(wanted) },
		func(l Line) bool { return fold(l.Name) == fold(wanted) },
	} {
		if found := filter(c.Lines, fits); len(found) > 0 {
			return found
		}
	}
	return nil
}

func describeLines(lines []Line) string {
	if len(lines) == 0 {
		return "nothing"
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = fmt.Sprintf("%d × %s", line.Quantity, line.title())
		if line.ID != "" {
			texts[i] += ", id " + line.ID
		}
	}
	return strings.Join(texts, "; ")
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}
