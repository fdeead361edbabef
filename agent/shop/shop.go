// Package shop derives a small, fixed set of tools for a shop whose pages offer none. What a tool takes, checks and
// answers is written once, here. How a shop is spoken to is the business of a Platform, in a package below this one.
//
// It knows nothing of consent or the model.
package shop

import (
	"context"
	"errors"

	"chaperone/browser"
)

// Page is one document in a shop's tab. A platform does all of its work there, with the shop's cookies.
type Page struct {
	Browser *browser.Browser
	Tab     browser.Tab
}

// Run calls a function of one of our scripts in the page, and decodes what it gives into result, which may be nil.
func (p Page) Run(ctx context.Context, script *browser.Script, function string, result any, args ...any) error {
	return p.Browser.RunScript(ctx, p.Tab, script, function, result, args...)
}

// Detector looks at a page that has loaded, and gives nil if it is no shop of its kind. It sends no request.
type Detector func(context.Context, Page) (*Shop, error)

// Shop is a page that was recognised as a shop.
type Shop struct {
	// Source names the platform wherever its tools are shown, such as "woocommerce".
	Source   string
	Platform Platform
	// Omitted names the tools that the platform is not sure of on this page. They are not offered.
	Omitted []string
}

// Platform is how one kind of shop is spoken to. Its errors are for the model, so they say what to do next and hold
// nothing about the person. It need not check that a change took effect, since the cart is read again after each.
type Platform interface {
	// Search gives the best matches first. A result needs no more than an id, a name and a price.
	Search(ctx context.Context, query string) ([]Product, error)
	// Product takes an id from a result, or the address of a product's page.
	Product(ctx context.Context, idOrAddress string) (Product, error)
	// Add puts an item into the cart. Its options have been checked against the product's.
	Add(ctx context.Context, item Item) error
	// Cart reads the cart afresh.
	Cart(ctx context.Context) (Cart, error)
	// Update sets the quantity of a line that Cart has just given. A quantity of 0 removes it.
	Update(ctx context.Context, line Line, quantity int) error
	// CheckoutAddress gives the first page of the checkout, without opening it.
	CheckoutAddress(ctx context.Context) (string, error)
}

// ErrNoCartShown is what Cart gives on a shop that may show its cart only once something is in it. Adding goes ahead.
var ErrNoCartShown = errors.New("the shop shows no link to a cart. Some show one only once something has been added")

// DeliveryPlatform is a Platform that can price delivery before the checkout.
type DeliveryPlatform interface {
	// SetDestination tells the shop where the order goes, so that the cart lists the ways to deliver there.
	SetDestination(ctx context.Context, to Destination) error
	// ChooseDelivery takes one of the methods that Cart has just given.
	ChooseDelivery(ctx context.Context, method DeliveryMethod) error
}

// CouponPlatform is a Platform that takes coupons. Its carts list the codes that apply.
type CouponPlatform interface {
	ApplyCoupon(ctx context.Context, code string) error
}

// Destination is as much of an address as the price of delivery depends on.
type Destination struct {
	// Country is a two-letter ISO 3166 code.
	Country  string `json:"country"`
	Region   string `json:"region"`
	Postcode string `json:"postcode"`
}
