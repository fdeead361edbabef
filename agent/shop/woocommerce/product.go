package woocommerce

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"chaperone/agent/shop"

	"github.com/tidwall/gjson"
)

const (
	variantsPerPage = 100
	maxVariantPages = 5
)

// Product gives the whole product also for the id of one of its variants, so that its options are always chosen by label.
func (s *store) Product(ctx context.Context, idOrAddress string) (shop.Product, error) {
	found, err := s.lookUp(ctx, idOrAddress)
	if err == nil && found.Get("type").Str == "variation" {
		found, err = s.lookUp(ctx, found.Get("parent").String())
	}
	if err != nil {
		return shop.Product{}, err
	}
	product := productFrom(found)
	product.URL = found.Get("permalink").Str
	product.Description = strings.TrimSpace(plainText(found.Get("short_description")) + " " + plainText(found.Get("description")))
	switch kind := found.Get("type").Str; {
	case kind == "grouped":
		product.Note = "This is a group. Add its products one by one: " + found.Get("grouped_products").Raw
	case kind == "external":
		product.Note = "This is sold on another site."
	case len(product.Options) > 0:
		product.Variants, err = s.variants(ctx, found, product.Options)
	}
	return product, err
}

func (s *store) lookUp(ctx context.Context, idOrAddress string) (gjson.Result, error) {
	unknown := fmt.Errorf("this shop has no product %q: take an id from search_products", idOrAddress)
	address, err := url.Parse(idOrAddress)
	if err != nil || address.Host != "" && address.Host != s.root.Host {
		return gjson.Result{}, unknown
	}
	id := cmp.Or(address.Query().Get("p"), idOrAddress)
	if _, err := strconv.ParseUint(id, 10, 64); err == nil {
		return s.get(ctx, "products/"+id, nil)
	}
	// A plain link has the product's slug in its query, and a pretty one at the end of its path.
	found, err := s.get(ctx, "products", url.Values{"slug": {cmp.Or(address.Query().Get("product"), path.Base(address.Path))}})
	if err != nil {
		return gjson.Result{}, err
	}
	if found.Get("#").Int() != 1 {
		return gjson.Result{}, unknown
	}
	return found.Get("0"), nil
}

// productFrom reads what a search result and a whole product have in common.
func productFrom(found gjson.Result) shop.Product {
	prices := found.Get("prices")
	product := shop.Product{
		ID:      found.Get("id").String(),
		Name:    plainText(found.Get("name")),
		Price:   amount(prices, "price"),
		SoldOut: !found.Get("is_in_stock").Bool(),
		Stock:   plainText(found.Get("stock_availability.text")),
	}
	if prices.Get("price_range").IsObject() {
		product.Price, product.HighestPrice = amount(prices, "price_range.min_amount"), amount(prices, "price_range.max_amount")
	} else if prices.Get("regular_price").Int() > prices.Get("price").Int() {
		product.RegularPrice = amount(prices, "regular_price")
	}
	for _, attribute := range found.Get("attributes.#(has_variations==true)#").Array() {
		option := shop.Option{Label: plainText(attribute.Get("name")), Field: cmp.Or(attribute.Get("taxonomy").Str, attribute.Get("name").Str)}
		for _, term := range attribute.Get("terms").Array() {
			option.Choices = append(option.Choices, shop.Choice{Label: plainText(term.Get("name")), Value: term.Get("slug").Str})
		}
		product.Options = append(product.Options, option)
	}
	return product
}

// variants joins two lists: the parent knows each variant's options, and only the variants know their price and stock.
func (s *store) variants(ctx context.Context, parent gjson.Result, options []shop.Option) ([]shop.Variant, error) {
	listed := parent.Get("variations").Array()
	details := map[string]gjson.Result{}
	for page := 1; page <= maxVariantPages && (page-1)*variantsPerPage < len(listed); page++ {
		found, err := s.get(ctx, "products", url.Values{
			"type": {"variation"}, "parent": {parent.Get("id").String()}, "_fields": {"id,prices,is_in_stock,stock_availability"},
			"per_page": {strconv.Itoa(variantsPerPage)}, "page": {strconv.Itoa(page)},
		})
		if err != nil {
			return nil, err
		}
		for _, each := range found.Array() {
			details[each.Get("id").String()] = each
		}
	}
	variants := make([]shop.Variant, len(listed))
	for i, each := range listed {
		variants[i] = shop.Variant{ID: each.Get("id").String(), Options: labelsOf(each.Get("attributes"), options)}
		if found, ok := details[variants[i].ID]; ok {
			own := productFrom(found)
			variants[i].Price, variants[i].SoldOut, variants[i].Stock = own.Price, own.SoldOut, own.Stock
		}
	}
	return variants, nil
}

// labelsOf turns a variant's values, which are slugs, into the labels that the person sees. A null value means any.
func labelsOf(attributes gjson.Result, options []shop.Option) map[string]string {
	labels := map[string]string{}
	for _, attribute := range attributes.Array() {
		name, value := plainText(attribute.Get("name")), attribute.Get("value").Str
		i := slices.IndexFunc(options, func(option shop.Option) bool { return option.Label == name })
		if i < 0 || value == "" {
			continue
		}
		labels[name] = value
		for _, choice := range options[i].Choices {
			if choice.Value == value {
				labels[name] = choice.Label
			}
		}
	}
	return labels
}
