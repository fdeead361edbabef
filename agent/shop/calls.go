package shop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const maxResults = 12

// ErrUnverified matches the error of a change that may or may not have taken effect.
var ErrUnverified = errors.New("the cart could not be read after the change")

type searchResult struct {
	Products []Product `json:"products"`
	Note     string    `json:"note,omitempty"`
}

func searchProducts(ctx context.Context, platform Platform, in input) (any, error) {
	found, err := platform.Search(ctx, strings.TrimSpace(in.Query))
	if err != nil {
		return nil, err
	}
	result := searchResult{Products: []Product{}}
	for _, product := range found[:min(len(found), maxResults)] {
		product.URL, product.Description, product.Options, product.Variants = "", "", nil, nil
		result.Products = append(result.Products, product)
	}
	switch {
	case len(found) == 0:
		result.Note = "Nothing was found. Try one word, or another."
	case len(found) > maxResults:
		result.Note = "There are more. Narrow the search to see them."
	}
	return result, nil
}

func getProduct(ctx context.Context, platform Platform, in input) (any, error) {
	return platform.Product(ctx, strings.TrimSpace(in.Product))
}

func getCart(ctx context.Context, platform Platform, _ input) (any, error) { return platform.Cart(ctx) }

func addToCart(ctx context.Context, platform Platform, in input) (any, error) {
	quantity := 1
	if in.Quantity != nil {
		quantity = int(*in.Quantity)
	}
	product, err := platform.Product(ctx, strings.TrimSpace(in.Product))
	if err != nil {
		return nil, err
	}
	item, err := choose(product, quantity, in.Options)
	if err != nil {
		return nil, err
	}
	before, err := platform.Cart(ctx)
	if err != nil && !errors.Is(err, ErrNoCartShown) {
		return nil, fmt.Errorf("nothing was added, since the cart cannot be read: %w", err)
	}
	ofItem := func(line Line) bool {
		return line.mayBeOf(product) && !slices.ContainsFunc(item.Chosen, line.contradicts)
	}
	return verifyChange(ctx, platform, platform.Add(ctx, item), func(after Cart) bool {
		return after.quantityOf(ofItem) == before.quantityOf(ofItem)+quantity
	})
}

func updateCart(ctx context.Context, platform Platform, in input) (any, error) {
	if in.Quantity == nil {
		return nil, errors.New("give the quantity")
	}
	quantity := int(*in.Quantity)
	before, err := platform.Cart(ctx)
	if err != nil {
		return nil, err
	}
	line, err := findLine(ctx, platform, before, strings.TrimSpace(in.Product))
	if err != nil || line.Quantity == quantity {
		return before, err
	}
	return verifyChange(ctx, platform, platform.Update(ctx, line, quantity), func(after Cart) bool {
		return after.quantityOf(line.sameAs) == before.quantityOf(line.sameAs)-line.Quantity+quantity
	})
}

// findLine takes a line's id or name, or its product's id or address, and insists that only one line fits.
func findLine(ctx context.Context, platform Platform, cart Cart, wanted string) (Line, error) {
	found := cart.linesNamed(wanted)
	if len(found) == 0 {
		// A cart may know a line only by its variant or its name. If this is no product either, the error below says so.
		if product, err := platform.Product(ctx, wanted); err == nil {
			found = filter(cart.Lines, func(line Line) bool { return line.isOf(product) })
		}
	}
	switch len(found) {
	case 0:
		return Line{}, fmt.Errorf("the cart has no line %q. It holds: %s", wanted, describeLines(cart.Lines))
	case 1:
		return found[0], nil
	}
	return Line{}, fmt.Errorf("several lines fit %q, so give the id of one: %s", wanted, describeLines(found))
}

func setDelivery(ctx context.Context, platform Platform, in input) (any, error) {
	delivery := platform.(DeliveryPlatform)
	if in.Destination != (Destination{}) {
		if len(in.Country) != 2 {
			return nil, errors.New("give the country as its two-letter code, such as DE")
		}
		in.Country = strings.ToUpper(in.Country)
		if err := delivery.SetDestination(ctx, in.Destination); err != nil {
			return nil, err
		}
	}
	cart, err := platform.Cart(ctx)
	if err != nil || in.Method == "" {
		return cart, err
	}
	i := indexOfLabel(cart.DeliveryMethods, in.Method, DeliveryMethod.labels)
	if i < 0 {
		names := []string{}
		for _, method := range cart.DeliveryMethods {
			names = append(names, method.Name)
		}
		return nil, fmt.Errorf("there is no delivery method %q. The shop offers %q. %s", in.Method, names, cart.Note)
	}
	method := cart.DeliveryMethods[i]
	return verifyChange(ctx, platform, delivery.ChooseDelivery(ctx, method), func(after Cart) bool {
		return slices.ContainsFunc(after.DeliveryMethods, func(m DeliveryMethod) bool { return m.Chosen && m.Name == method.Name })
	})
}

func applyCoupon(ctx context.Context, platform Platform, in input) (any, error) {
	code := strings.TrimSpace(in.Code)
	return verifyChange(ctx, platform, platform.(CouponPlatform).ApplyCoupon(ctx, code), func(after Cart) bool {
		return slices.ContainsFunc(after.Coupons, func(applied string) bool { return strings.EqualFold(applied, code) })
	})
}

// verifyChange reads the cart again after a change, and believes only the cart. Shops answer "success" to what they
// did not do, and a request that failed on its way back may have taken effect. The shop's own error only explains a
// failure.
func verifyChange(ctx context.Context, platform Platform, changeErr error, showsChange func(Cart) bool) (Cart, error) {
	cart, err := platform.Cart(ctx)
	switch {
	case err != nil:
		return Cart{}, fmt.Errorf("%w: %w", ErrUnverified, err)
	case showsChange(cart):
		return cart, nil
	case changeErr == nil:
		changeErr = errors.New("the shop did not do as asked")
	}
	told := fmt.Sprintf("%s. The cart holds: %s. %s", strings.TrimRight(changeErr.Error(), ". "), describeLines(cart.Lines), cart.Note)
	return Cart{}, errors.New(strings.TrimSpace(told))
}
