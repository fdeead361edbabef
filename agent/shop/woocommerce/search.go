package woocommerce

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"

	"chaperone/agent/shop"

	"github.com/tidwall/gjson"
)

// Search asks for the whole query and for each of its words, and ranks what comes back. The API itself only finds a
// literal piece of a name, so that neither "hoodies" nor "logo hoodie" finds "Hoodie with Logo".
func (s *store) Search(ctx context.Context, query string) ([]shop.Product, error) {
	words := shop.SearchWords(query)
	terms := words
	if len(words) != 1 {
		terms = append([]string{query}, words...)
	}
	found, failures := make([][]gjson.Result, len(terms)), make([]error, len(terms))
	var searches sync.WaitGroup
	for i, term := range terms {
		searches.Go(func() { found[i], failures[i] = s.searchTerm(ctx, term) })
	}
	searches.Wait()
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	return rank(slices.Concat(found...), words), nil
}

// searchTerm tries a term's forms until one finds something.
func (s *store) searchTerm(ctx context.Context, term string) ([]gjson.Result, error) {
	for _, form := range shop.WordForms(term) {
		found, err := s.get(ctx, "products", url.Values{
			"search": {form}, "catalog_visibility": {"search"}, "per_page": {"30"}, "orderby": {"popularity"},
			"_fields": {"id,name,type,prices,attributes,is_in_stock,stock_availability"},
		})
		if err != nil {
			return nil, err
		}
		if !found.IsArray() {
			return nil, errors.New("the shop's search gave no list of products")
		}
		if products := found.Array(); len(products) > 0 {
			return products, nil
		}
	}
	return nil, nil
}

// rank puts the products first whose names and options have the most of the words, and of those the shortest names.
func rank(found []gjson.Result, words []string) []shop.Product {
	var products []shop.Product
	scores := map[string]int{}
	for _, each := range found {
		product := productFrom(each)
		if _, seen := scores[product.ID]; seen {
			continue
		}
		name, choices := strings.ToLower(product.Name), strings.ToLower(each.Get("attributes.#.terms.#.name").Raw)
		score := 0
		for _, word := range words {
			isIn := func(text string) bool {
				return slices.ContainsFunc(shop.WordForms(word), func(form string) bool { return strings.Contains(text, form) })
			}
			if isIn(name) {
				score += 2
			} else if isIn(choices) {
				score++
			}
		}
		scores[product.ID] = score
		products = append(products, product)
	}
	slices.SortStableFunc(products, func(a, b shop.Product) int {
		return cmp.Or(cmp.Compare(scores[b.ID], scores[a.ID]), cmp.Compare(len(a.Name), len(b.Name)))
	})
	return products
}
