package demo

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxQuantity is how many of one product, over all its sizes, an order may hold.
	maxQuantity   = 4
	expressCharge = Cents(1200)
	practiceCard  = "Visa ending 0417"
)

func (s *Shop) cart(v *visitor) Cart {
	c := Cart{Lines: append([]Line{}, v.lines...), DeliverTo: describeAddress(v.address), Payment: practiceCard, Express: v.express}
	if len(c.Lines) == 0 {
		return c
	}
	c.Delivery = s.Delivery
	if v.express {
		c.Delivery = expressCharge
	}
	c.Total = c.Delivery
	for _, line := range c.Lines {
		c.Total += line.Total
	}
	return c
}

// version changes whenever what the visitor would order does. An order names the version that was shown.
func (s *Shop) version(v *visitor) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, s.cart(v), v.address, v.buyer, len(v.orders))))
}

func (s *Shop) addToCart(v *visitor, form url.Values) any {
	p, size, problem := s.choose(form.Get("sku"), form.Get("size"))
	if problem != nil {
		return problem
	}
	quantity, err := strconv.Atoi(cmp.Or(form.Get("quantity"), "1"))
	if err != nil || quantity < 1 {
		return failed("The quantity must be a whole number, 1 or more.")
	}
	if i := v.lineOf(p.SKU, size); i >= 0 && quantity <= maxQuantity {
		quantity += v.lines[i].Quantity
	}
	return s.setQuantity(v, p, size, quantity)
}

// updateCart needs a size only when the cart holds the product in several.
func (s *Shop) updateCart(v *visitor, form url.Values) any {
	sku, size := form.Get("sku"), form.Get("size")
	quantity, err := strconv.Atoi(form.Get("quantity"))
	if err != nil || quantity < 0 {
		return failed("The quantity must be a whole number, 0 or more.")
	}
	var sizes []string
	for _, line := range v.lines {
		if strings.EqualFold(line.SKU, sku) && (size == "" || line.Size == "" || strings.EqualFold(line.Size, size)) {
			sizes = append(sizes, line.Size)
		}
	}
	switch len(sizes) {
	case 0:
		return failed("The %s has no such line.", s.CartWord)
	case 1:
		return s.setQuantity(v, s.product(sku), sizes[0], quantity)
	default:
		return needsSize(s.product(sku), sizes)
	}
}

// choose finds a product and spells its size as the catalogue does.
func (s *Shop) choose(sku, size string) (*product, string, *answer) {
	p := s.product(sku)
	if p == nil {
		return nil, "", unknownProduct(sku)
	}
	if len(p.Sizes) == 0 {
		return p, "", nil
	}
	i := slices.IndexFunc(p.Sizes, func(offered string) bool { return strings.EqualFold(offered, size) })
	if i < 0 {
		return nil, "", needsSize(p, p.Sizes)
	}
	return p, p.Sizes[i], nil
}

func needsSize(p *product, choices []string) *answer {
	return &answer{Status: "needs_input", Message: "Which size of " + p.Name + "?", Field: "size", Choices: choices}
}

func (v *visitor) lineOf(sku, size string) int {
	return slices.IndexFunc(v.lines, func(l Line) bool { return l.SKU == sku && l.Size == size })
}

func (s *Shop) setQuantity(v *visitor, p *product, size string, quantity int) *answer {
	room := maxQuantity
	for _, line := range v.lines {
		if line.SKU == p.SKU && line.Size != size {
			room -= line.Quantity
		}
	}
	if quantity > room {
		return refused("An order may hold at most %d of %s.", maxQuantity, p.Name)
	}
	line := Line{SKU: p.SKU, Name: p.Name, Size: size, Quantity: quantity, Total: p.Price * Cents(quantity)}
	result := done("%d x %s in the %s.", quantity, p.Name, s.CartWord)
	switch i := v.lineOf(p.SKU, size); {
	case i < 0:
		v.lines = append(v.lines, line)
	case quantity == 0:
		v.lines = slices.Delete(v.lines, i, i+1)
		result = done("Removed %s.", p.Name)
	default:
		v.lines[i] = line
	}
	result.Total = s.cart(v).Total
	return result
}

// setDelivery takes an address, a shipping method, or both, and changes nothing unless all of it is sound.
func (s *Shop) setDelivery(v *visitor, form url.Values) any {
	field := func(name string) string { return strings.TrimSpace(form.Get(name)) }
	address, method := Address{field("street"), field("postcode"), field("city")}, field("shipping_method")
	if method != "" && method != "standard" && method != "express" {
		return failed("The shipping method must be standard or express.")
	}
	if method == "" || address != (Address{}) {
		if !address.isWhole() {
			return failed("An address needs a street, a postcode and a city.")
		}
		v.address = address
	}
	if method != "" {
		v.express = method == "express"
	}
	return done("Delivery is updated.")
}

func (s *Shop) placeOrder(v *visitor, form url.Values) any {
	if len(v.lines) == 0 {
		return failed("The %s is empty.", s.CartWord)
	}
	if form.Get("version") != s.version(v) {
		return failed("The %s has changed since it was shown. Nothing was ordered.", s.CartWord)
	}
	order := s.order(v)
	return &answer{Status: "placed", Message: "The order is placed.", OrderID: order.ID, Total: order.Total}
}

// draft is the order that the visitor would place now.
func (s *Shop) draft(v *visitor) Order {
	return Order{Cart: s.cart(v), Address: v.address, buyer: v.buyer}
}

// order turns the visitor's cart into an order.
func (s *Shop) order(v *visitor) Order {
	order := s.draft(v)
	order.ID = newID(s.orderPrefix)
	v.orders, v.lines = append(v.orders, order), nil
	return order
}

// newID gives an id such as "NP-3F9A61C07B".
func newID(prefix string) string {
	var random [5]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return fmt.Sprintf("%s-%X", prefix, random)
}
