package plainhtml

import (
	"cmp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/shop"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// offer is schema.org's Offer, as text.
type offer struct{ price, currency, availability string }

// declaredProduct reads what a page says about its product for machines: JSON-LD, else microdata. Of several
// products, only the one that the heading names is the page's own.
func (d *document) declaredProduct(heading string) (shop.Product, bool) {
	for _, declared := range [][]shop.Product{d.linkedData(), d.microdata()} {
		own := slices.IndexFunc(declared, func(p shop.Product) bool { return fold(p.Name) == fold(heading) })
		if own >= 0 {
			return declared[own], true
		}
		if len(declared) == 1 && strings.Contains(fold(heading), fold(declared[0].Name)) || len(declared) == 1 && heading == "" {
			return declared[0], declared[0].Name != ""
		}
	}
	return shop.Product{}, false
}

func (d *document) linkedData() []shop.Product {
	var products []shop.Product
	var read func(gjson.Result)
	read = func(value gjson.Result) {
		for _, item := range value.Array() {
			if !item.IsObject() {
				continue
			}
			fields := item.Map()
			if !slices.ContainsFunc(fields["@type"].Array(), func(kind gjson.Result) bool { return isProductType(kind.Str) }) {
				read(fields["@graph"])
				read(fields["mainEntity"])
				continue
			}
			offers := linkedOffers(fields["offers"])
			for _, variant := range fields["hasVariant"].Array() {
				offers = append(offers, linkedOffers(variant.Get("offers"))...)
			}
			products = append(products, withOffers(withoutTags(fields["name"].Str), withoutTags(fields["description"].Str), offers))
		}
	}
	for _, source := range d.structured {
		read(gjson.Parse(source))
	}
	return products
}

func isProductType(kind string) bool {
	kind = kind[strings.LastIndex(kind, "/")+1:]
	return kind == "Product" || kind == "ProductGroup"
}

func linkedOffers(value gjson.Result) []offer {
	var offers []offer
	for _, item := range value.Array() {
		stated := item
		if specified := item.Get("priceSpecification").Array(); !item.Get("price").Exists() && len(specified) > 0 {
			stated = specified[0]
		}
		currency := cmp.Or(item.Get("priceCurrency").Str, stated.Get("priceCurrency").Str)
		for _, price := range []gjson.Result{stated.Get("price"), item.Get("lowPrice"), item.Get("highPrice")} {
			if price.Exists() {
				offers = append(offers, offer{price.String(), currency, item.Get("availability").Str})
			}
		}
	}
	return offers
}

func (d *document) microdata() []shop.Product {
	var products []shop.Product
	isProduct := func(n *node) bool { return isProductType(attr(n, "itemtype")) }
	for _, scope := range allThatFit(visible(d.root), isProduct) {
		property := func(within *node, name string) string {
			n := first(elements(within), func(n *node) bool {
				owner := closest(n.Parent, func(n *node) bool { return hasAttr(n, "itemscope") })
				return attr(n, "itemprop") == name && (owner == within || owner == nil)
			})
			if n == nil {
				return ""
			}
			return cmp.Or(attr(n, "content"), attr(n, "href"), text(n))
		}
		var offers []offer
		for _, n := range allThatFit(elements(scope), func(n *node) bool { return attr(n, "itemprop") == "offers" && closest(n, isProduct) == scope }) {
			for _, name := range []string{"price", "lowPrice", "highPrice"} {
				offers = append(offers, offer{property(n, name), property(n, "priceCurrency"), property(n, "availability")})
			}
		}
		products = append(products, withOffers(property(scope, "name"), property(scope, "description"), offers))
	}
	return products
}

// withOffers gives a product the range of its offers' prices. It is sold out if all of them are.
func withOffers(name, description string, offers []offer) shop.Product {
	product := shop.Product{Name: core.Clip(name, core.MaxName), Description: description, SoldOut: len(offers) > 0}
	var prices []core.Money
	for _, o := range offers {
		code, _ := money.CurrencyOf(o.currency)
		amount, ok := money.New(o.price, code)
		if !ok {
			amount, ok = money.ParseIn(o.price, code)
		}
		if ok && money.Sign(amount) > 0 {
			prices = append(prices, amount)
		}
		product.SoldOut = product.SoldOut && soldOutWords.inFolded(foldName(o.availability))
	}
	setPriceRange(&product, prices)
	return product
}

func setPriceRange(product *shop.Product, prices []core.Money) {
	if len(prices) == 0 {
		return
	}
	lowest, highest := slices.MinFunc(prices, money.Compare), slices.MaxFunc(prices, money.Compare)
	product.Price, product.HighestPrice = &lowest, nil
	if money.Compare(lowest, highest) < 0 {
		product.HighestPrice = &highest
	}
}

// withoutTags gives the text of a value that may hold HTML.
func withoutTags(value string) string {
	root, _ := html.Parse(strings.NewReader(value)) // What cannot be parsed has no text.
	return text(root)
}
