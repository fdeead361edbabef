package shop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// This file has what the model is told of products. It is kept short, since the model reads each result again at
// every later step.

const (
	maxDescriptionBytes = 300
	maxVariantsShown    = 40
)

// MarshalJSON gives what the model is told of a product.
func (p Product) MarshalJSON() ([]byte, error) {
	price := priceText(p.Price)
	if p.Price != nil && p.HighestPrice != nil {
		price = p.Price.Amount + " to " + p.HighestPrice.String()
	}
	if p.URL == p.ID {
		p.URL = ""
	}
	var variants []string
	for _, variant := range p.Variants[:min(len(p.Variants), maxVariantsShown)] {
		variants = append(variants, variant.text(p.Options))
	}
	if more := len(p.Variants) - len(variants); more > 0 {
		variants = append(variants, fmt.Sprintf("and %d more", more))
	}
	return encode(struct {
		ID           string   `json:"id"`
		Name         string   `json:"name"`
		Price        string   `json:"price,omitempty"`
		RegularPrice string   `json:"regular_price,omitempty"`
		SoldOut      bool     `json:"sold_out,omitempty"`
		Stock        string   `json:"stock,omitempty"`
		URL          string   `json:"url,omitempty"`
		Description  string   `json:"description,omitempty"`
		Options      []Option `json:"options,omitempty"`
		Variants     []string `json:"variants,omitempty"`
		Note         string   `json:"note,omitempty"`
	}{p.ID, p.Name, price, priceText(p.RegularPrice), p.SoldOut, p.Stock, p.URL, core.Clip(p.Description, maxDescriptionBytes), p.Options, variants, p.Note})
}

// text gives a variant's choices in the order of the options, and then its price and stock: "Red / any Size: 20.00 EUR".
func (v Variant) text(options []Option) string {
	choices := make([]string, len(options))
	for i, option := range options {
		choices[i] = cmp.Or(v.Options[option.Label], "any "+option.Label)
	}
	if v.SoldOut {
		v.Stock = "sold out"
	}
	return joinNonEmpty(": ", strings.Join(choices, " / "), joinNonEmpty(", ", priceText(v.Price), v.Stock))
}

// MarshalText gives what the model is told of a choice.
func (c Choice) MarshalText() ([]byte, error) { return []byte(c.text()), nil }

// text gives the label with what the buyer should know about the choice.
func (c Choice) text() string {
	text := c.Label
	if c.Note != "" {
		text += " (" + c.Note + ")"
	}
	if c.SoldOut {
		text += " (sold out)"
	}
	return text
}

// labels gives the names by which the model may ask for the choice: its label, and its whole text.
func (c Choice) labels() []string { return []string{c.Label, c.text()} }

// MarshalText gives what the model is told of a method. The cart says which one is chosen.
func (m DeliveryMethod) MarshalText() ([]byte, error) { return []byte(m.text()), nil }

func (m DeliveryMethod) text() string {
	if m.Price == nil {
		return m.Name
	}
	return m.Name + " (" + m.Price.String() + ")"
}

// labels gives the names by which the model may ask for the method: its name, and its whole text.
func (m DeliveryMethod) labels() []string { return []string{m.Name, m.text()} }

func priceText(price *core.Money) string {
	if price == nil {
		return ""
	}
	return price.String()
}

func joinNonEmpty(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}
