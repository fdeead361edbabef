package shop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// This file words products for the model, which reads each result again at every later step. So they are short.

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
	return joinGiven(": ", strings.Join(choices, " / "), joinGiven(", ", priceText(v.Price), v.Stock))
}

// MarshalText gives the label with what the buyer should know about the choice.
func (c Choice) MarshalText() ([]byte, error) {
	text := c.Label
	if c.Note != "" {
		text += " (" + c.Note + ")"
	}
	if c.SoldOut {
		text += " (sold out)"
	}
	return []byte(text), nil
}

// MarshalText gives the name with the price. The cart says which method is chosen.
func (m DeliveryMethod) MarshalText() ([]byte, error) {
	if m.Price == nil {
		return []byte(m.Name), nil
	}
	return []byte(m.Name + " (" + m.Price.String() + ")"), nil
}

// labels gives the name alone, and as the model was shown it.
func (m DeliveryMethod) labels() []string {
	shown, _ := m.MarshalText()
	return []string{m.Name, string(shown)}
}

func priceText(price *core.Money) string {
	if price == nil {
		return ""
	}
	return price.String()
}

func joinGiven(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}
