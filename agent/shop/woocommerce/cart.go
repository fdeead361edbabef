package woocommerce

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/shop"

	"github.com/tidwall/gjson"
)

// lineIDLength is how much of an item's key, which is a hash, serves as the line's id.
const lineIDLength = 6

// rate names a delivery method to the API.
type rate struct{ packageID, id string }

func (s *store) Cart(ctx context.Context) (shop.Cart, error) {
	found, err := s.get(ctx, "cart", nil)
	if err == nil && !found.Get("items").IsArray() {
		err = errors.New("the shop's answer is no cart")
	}
	if err != nil {
		return shop.Cart{}, err
	}
	return cartFrom(found), nil
}

func (s *store) Add(ctx context.Context, item shop.Item) error {
	variation := []map[string]string{}
	for _, chosen := range item.Chosen {
		variation = append(variation, map[string]string{"attribute": chosen.Option.Field, "value": chosen.Choice.Value})
	}
	return s.changeCart(ctx, "add-item", map[string]any{"id": json.Number(item.Product.ID), "quantity": item.Quantity, "variation": variation})
}

func (s *store) Update(ctx context.Context, line shop.Line, quantity int) error {
	if quantity == 0 {
		return s.changeCart(ctx, "remove-item", map[string]any{"key": line.Data})
	}
	return s.changeCart(ctx, "update-item", map[string]any{"key": line.Data, "quantity": quantity})
}

func (s *store) ApplyCoupon(ctx context.Context, code string) error {
	return s.changeCart(ctx, "apply-coupon", map[string]any{"code": code})
}

// SetDestination leaves a saved address whole if it is already in that place.
func (s *store) SetDestination(ctx context.Context, to shop.Destination) error {
	found, err := s.get(ctx, "cart", nil)
	if err != nil {
		return err
	}
	address := map[string]string{"country": to.Country, "state": to.Region, "postcode": to.Postcode}
	if found.Get("shipping_address.country").Str == to.Country {
		maps.DeleteFunc(address, func(_, value string) bool { return value == "" })
	}
	return s.changeCart(ctx, "update-customer", map[string]any{"shipping_address": address})
}

func (s *store) ChooseDelivery(ctx context.Context, method shop.DeliveryMethod) error {
	chosen := method.Data.(rate)
	return s.changeCart(ctx, "select-shipping-rate", map[string]any{"package_id": chosen.packageID, "rate_id": chosen.id})
}

func cartFrom(found gjson.Result) shop.Cart {
	items, totals := found.Get("items").Array(), found.Get("totals")
	cart := shop.Cart{Total: amount(totals, "total_price")}
	if len(items) == 0 {
		return cart
	}
	prices := pricing{includesTax: showsPricesWithTax(items)}
	for _, item := range items {
		cart.Lines = append(cart.Lines, lineFrom(item, prices))
	}
	for _, coupon := range found.Get("coupons").Array() {
		cart.Coupons = append(cart.Coupons, coupon.Get("code").Str)
	}
	var chosen []string
	for _, shipment := range found.Get("shipping_rates").Array() {
		for _, each := range shipment.Get("shipping_rates").Array() {
			method := shop.DeliveryMethod{
				Name: plainText(each.Get("name")), Price: prices.of(each, "price", "taxes"), Chosen: each.Get("selected").Bool(),
				Data: rate{shipment.Get("package_id").String(), each.Get("rate_id").Str},
			}
			cart.DeliveryMethods = append(cart.DeliveryMethods, method)
			if method.Chosen {
				chosen = append(chosen, method.Name)
			}
		}
	}
	cart.Delivery = strings.Join(chosen, ", ")
	cart.Charges = chargesFrom(found, prices)
	cart.Note = noteOn(found)
	return cart
}

func lineFrom(item gjson.Result, prices pricing) shop.Line {
	key := item.Get("key").Str
	line := shop.Line{
		ID:       key[:min(len(key), lineIDLength)],
		Name:     plainText(item.Get("name")),
		Quantity: int(math.Ceil(item.Get("quantity").Float())),
		Price:    prices.of(item.Get("totals"), "line_subtotal", "line_subtotal_tax"),
		Options:  map[string]string{},
		Products: []string{item.Get("id").String(), item.Get("permalink").Str},
		Data:     key,
	}
	for _, option := range item.Get("variation").Array() {
		line.Options[plainText(option.Get("attribute"))] = plainText(option.Get("value"))
	}
	return line
}

func chargesFrom(found gjson.Result, prices pricing) []core.Line {
	var charges []core.Line
	add := func(name string, price *core.Money) {
		if price != nil && money.Sign(*price) != 0 {
			charges = append(charges, core.Line{Name: name, Price: price})
		}
	}
	totals := found.Get("totals")
	if discount := prices.of(totals, "total_discount", "total_discount_tax"); discount != nil {
		negative, _ := money.Times(*discount, "-1")
		add("Discount", &negative)
	}
	add("Delivery", prices.of(totals, "total_shipping", "total_shipping_tax"))
	for _, fee := range found.Get("fees").Array() {
		add(cmp.Or(plainText(fee.Get("name")), "Fee"), prices.of(fee.Get("totals"), "total", "total_tax"))
	}
	if !prices.includesTax {
		add("Tax", amount(totals, "total_tax"))
	}
	return charges
}

// noteOn says why the total may not be the last word. Until it has an address, WooCommerce assumes its own region and
// gives a total that looks final.
func noteOn(found gjson.Result) string {
	var notes []string
	country := found.Get("shipping_address.country").Str
	hasRates := len(found.Get("shipping_rates.#.shipping_rates|@flatten").Array()) > 0
	switch needsDelivery := found.Get("needs_shipping").Bool(); {
	case needsDelivery && !hasRates && country != "" && found.Get("has_calculated_shipping").Bool():
		notes = append(notes, "The shop offers no delivery to "+country+", so the total includes none.")
	case needsDelivery && !hasRates:
		notes = append(notes, "The total does not include delivery yet, and tax may change with the address.")
	case found.Get("shipping_address.address_1").Str == "" && country != "":
		notes = append(notes, "Delivery and tax are estimated for "+country+", and may change with the address.")
	case found.Get("shipping_address.address_1").Str == "":
		notes = append(notes, "Delivery and tax may change with the address.")
	}
	for _, message := range found.Get("errors.#.message").Array() {
		notes = append(notes, plainText(message))
	}
	return strings.Join(notes, " ")
}

// pricing gives amounts as the shop shows them. The API's totals are always without tax, with the tax beside them.
type pricing struct{ includesTax bool }

func (p pricing) of(holder gjson.Result, net, tax string) *core.Money {
	price := amount(holder, net)
	if extra := amount(holder, tax); p.includesTax && price != nil && extra != nil {
		if sum, err := money.Add(*price, *extra); err == nil {
			return &sum
		}
	}
	return price
}

// showsPricesWithTax tells from the first taxed item, whose own price is given as the shop shows it.
func showsPricesWithTax(items []gjson.Result) bool {
	for _, item := range items {
		if tax := item.Get("totals.line_subtotal_tax").Float(); tax > 0 {
			shown := item.Get("prices.price").Float() * item.Get("quantity").Float()
			return shown > item.Get("totals.line_subtotal").Float()+tax/2
		}
	}
	return false
}
