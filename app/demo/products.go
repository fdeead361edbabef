package demo

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxResults keeps a search short enough for a small model.
const maxResults = 8

type product struct {
	SKU, Name, Kind, Category string
	// Art names a drawing in static/art.svg, which Colour fills.
	Art, Colour string
	Price       Cents
	Grams       int
	Sizes       []string
	About       string
	Reviews     []review
}

type review struct {
	Stars int    `json:"stars"`
	Text  string `json:"text"`
}

// Kg is the packed weight.
func (p *product) Kg() float64 { return float64(p.Grams) / 1000 }

// Rating is the mean of the reviews' stars.
func (p *product) Rating() float64 {
	stars := 0
	for _, r := range p.Reviews {
		stars += r.Stars
	}
	return float64(stars) / float64(len(p.Reviews))
}

func (b *brand) product(sku string) *product {
	i := slices.IndexFunc(b.products, func(p *product) bool { return strings.EqualFold(p.SKU, sku) })
	if i < 0 {
		return nil
	}
	return b.products[i]
}

func unknownProduct(sku string) *answer {
	return failed("No product has the sku %q. Search to find one.", sku)
}

// search gives the products that match most words of the query, and of those the ones within maxPrice
// (in euros, 0 for any). A long word may be part of one ("lamp" finds the headlamp), and a query may
// state the price itself, as in "tent under 300".
func search(products []*product, query string, maxPrice float64) []*product {
	terms := words(query)
	if i := slices.Index(terms, "under"); i >= 0 && i+1 < len(terms) {
		if limit, err := strconv.ParseFloat(terms[i+1], 64); err == nil {
			terms, maxPrice = slices.Delete(terms, i, i+2), cmp.Or(maxPrice, limit)
		}
	}
	var found []*product
	best := min(1, len(terms))
	for _, p := range products {
		own, score := words(p.Name+" "+p.Kind+" "+p.Category), 0
		for _, term := range terms {
			if slices.ContainsFunc(own, func(word string) bool { return word == term || len(term) > 3 && strings.Contains(word, term) }) {
				score++
			}
		}
		if score > best {
			found, best = nil, score
		}
		if score == best && (maxPrice == 0 || p.euros() <= maxPrice) {
			found = append(found, p)
		}
	}
	return found
}

// words spells a text so that "Two-person tents" and "2 person tent" agree.
func words(text string) []string {
	all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range all {
		if n := slices.Index([]string{"one", "two", "three", "four"}, word); n >= 0 {
			word = strconv.Itoa(n + 1)
		}
		all[i] = strings.TrimSuffix(word, "s")
	}
	return all
}

// A listing is a product as tools report it. A search leaves out the last three fields.
type listing struct {
	SKU    string   `json:"sku"`
	Name   string   `json:"name"`
	Kind   string   `json:"kind"`
	Price  float64  `json:"price_eur"`
	Kg     float64  `json:"kg"`
	Rating float64  `json:"rating,omitempty"`
	Sizes  []string `json:"sizes,omitempty"`
	About  string   `json:"about,omitempty"`
}

type listings struct {
	Products []listing `json:"products"`
	// More counts the matches that were left out.
	More int `json:"more,omitempty"`
}

func (p *product) euros() float64 { return float64(p.Price) / 100 }

func (p *product) listing() listing {
	return listing{SKU: p.SKU, Name: p.Name, Kind: p.Kind, Price: p.euros(), Kg: p.Kg()}
}

// matches reads the fields that the search form and the search tools share.
func (s *Shop) matches(form url.Values) ([]*product, *answer) {
	maxPrice, err := strconv.ParseFloat(cmp.Or(form.Get("max_price"), "0"), 64)
	if err != nil || maxPrice < 0 {
		return nil, failed("The highest price must be a number of euros.")
	}
	return search(s.products, form.Get("query"), maxPrice), nil
}

func (s *Shop) searchProducts(_ *visitor, form url.Values) any {
	found, problem := s.matches(form)
	if problem != nil {
		return problem
	}
	result := listings{Products: []listing{}, More: max(0, len(found)-maxResults)}
	for _, p := range found[:len(found)-result.More] {
		result.Products = append(result.Products, p.listing())
	}
	return result
}

func (s *Shop) describeProducts(_ *visitor, form url.Values) any {
	var result listings
	for _, sku := range form["sku"] {
		p := s.product(sku)
		if p == nil {
			return unknownProduct(sku)
		}
		l := p.listing()
		l.Rating, l.Sizes, l.About = p.Rating(), p.Sizes, p.About
		result.Products = append(result.Products, l)
	}
	if result.Products == nil {
		return failed("Name at least one sku.")
	}
	return result
}

func (s *Shop) listReviews(_ *visitor, form url.Values) any {
	p := s.product(form.Get("sku"))
	if p == nil {
		return unknownProduct(form.Get("sku"))
	}
	return map[string]any{"reviews": p.Reviews}
}
