package plainhtml

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/shop"
)

// variantLink leads to a variant that has a page of its own.
type variantLink struct {
	label   string
	address *url.URL
}

// variantLinks finds the links that stand under a heading such as "Variants", or in an element of such a name.
func (p *productPage) variantLinks() []variantLink {
	var links []variantLink
	var previous *node
	for n := range visible(p.area) {
		to := p.target(n)
		if to == nil || strings.Contains(attr(n, "href"), "#") || notVariantWords.inText(caption(n)) {
			continue
		}
		item := cmp.Or(first(selfAndAncestors(n, 2), tagged("li")), n)
		isNamed := first(selfAndAncestors(n, 3), func(around *node) bool { return around != p.area && variantWords.inNamesOf(around) }) != nil
		followsVariant := previous != nil && previous.Parent == item.Parent
		isNew := !slices.ContainsFunc(links, func(l variantLink) bool { return *l.address == *to })
		if (isNamed || followsVariant || variantWords.inText(textBefore(item, []*node{item}))) && isNew && onlyReads(to) {
			links, previous = append(links, variantLink{core.Clip(caption(n), core.MaxName), to}), item
		}
	}
	return links
}

// details gives the rows of a page's tables of details, such as Size: Medium, without those on price and stock.
func (d *document) details() map[string]string {
	facts := map[string]string{}
	for _, term := range allThatFit(visible(d.root), tagged("th", "dt")) {
		value := term.NextSibling
		for value != nil && !isTag(value, "td", "dd", "th", "dt") {
			value = value.NextSibling
		}
		label := strings.TrimSuffix(text(term), ":")
		if isTag(value, "td", "dd") && len(pricesIn(value)) == 0 && !stockWords.inText(label) && !identifierWords.inText(label) {
			facts[core.Clip(label, core.MaxName)] = core.Clip(text(value), core.MaxName)
		}
	}
	return facts
}

// withVariants makes options of the pages of a product's variants. They are told apart by the details in which the
// pages differ, and otherwise by their links. The product gets no options if neither tells them apart.
func withVariants(product shop.Product, links []variantLink, pages []*productPage) (shop.Product, bool) {
	choices := differingDetails(pages)
	if !areDistinct(choices) {
		for i, link := range links {
			own := strings.Trim(strings.TrimPrefix(link.label, product.Name), " ,-:()")
			choices[i] = map[string]string{"Variant": cmp.Or(own, link.label)}
		}
	}
	if !areDistinct(choices) {
		return product, false
	}
	var prices []core.Money
	product.Stock, product.SoldOut = "", true
	for i, page := range pages {
		product.Variants = append(product.Variants, shop.Variant{ID: page.ID, Options: choices[i], Price: page.Price, SoldOut: page.SoldOut, Stock: page.Stock})
		product.SoldOut = product.SoldOut && page.SoldOut
		if page.Price != nil {
			prices = append(prices, *page.Price)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(choices[0])) {
		o := shop.Option{Label: label}
		for _, variant := range choices {
			if choice := (shop.Choice{Label: variant[label]}); !slices.Contains(o.Choices, choice) {
				o.Choices = append(o.Choices, choice)
			}
		}
		product.Options = append(product.Options, o)
	}
	setPriceRange(&product, prices)
	return product, true
}

// differingDetails gives, for each page, the details that all of them state and that are not the same on all.
func differingDetails(pages []*productPage) []map[string]string {
	all := make([]map[string]string, len(pages))
	differing := make([]map[string]string, len(pages))
	for i, page := range pages {
		all[i], differing[i] = page.details(), map[string]string{}
	}
	for label, value := range all[0] {
		isMissing := slices.ContainsFunc(all, func(facts map[string]string) bool { return facts[label] == "" })
		differs := slices.ContainsFunc(all, func(facts map[string]string) bool { return facts[label] != value })
		if !isMissing && (differs || variantWords.inText(label)) {
			for i := range all {
				differing[i][label] = all[i][label]
			}
		}
	}
	return differing
}

func areDistinct(choices []map[string]string) bool {
	for i, choice := range choices {
		if len(choice) == 0 || slices.ContainsFunc(choices[:i], func(earlier map[string]string) bool { return maps.Equal(earlier, choice) }) {
			return false
		}
	}
	return true
}

// describeVariants names the other variants of a product that can itself be added.
func describeVariants(links []variantLink) string {
	var texts []string
	for _, link := range links {
		texts = append(texts, link.label+": "+link.address.RequestURI())
	}
	return core.Clip("Each variant has an id of its own: "+strings.Join(texts, "; "), core.MaxSentence/2)
}
