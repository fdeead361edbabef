package shop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/schema"
)

var jacket = Product{
	ID: "7", Name: "Jacket",
	Options: []Option{
		{Label: "Größe *", Choices: []Choice{{Label: "M", Value: "1"}, {Label: "XL", Value: "2", Note: "+4.00 EUR"}, {Label: "S", Value: "3", SoldOut: true}}},
		{Label: "Fabric", Choices: []Choice{{Label: "Wool", Value: "4"}}},
		{Label: "Extras", Optional: true, Multiple: true, Choices: []Choice{{Label: "Hood", Value: "5"}, {Label: "Belt", Value: "6"}}},
		{Label: "Initials", Optional: true},
	},
}

func TestOptionsAreChosenByTheirLabelsAndNeverByDefault(t *testing.T) {
	for _, c := range []struct {
		wanted map[string]string
		want   string
	}{
		{map[string]string{"größe": " m "}, "values 1 4"},
		{map[string]string{"Größe": "XL (+4.00 EUR)", "Extras": "belt, hood", "Initials": "AQ"}, "values 2 4 6 5 AQ"},
		{nil, "Größe * must be chosen"},
		{map[string]string{"Größe": ""}, "must be chosen"},
		{map[string]string{"Größe": "L"}, `has no choice "L". The options are Größe *: M, XL (+4.00 EUR), S (sold out)`},
		{map[string]string{"Größe": "M, XL"}, "has no choice"},
		{map[string]string{"Größe": "S"}, "is sold out"},
		{map[string]string{"Größe": "M", "größe": "XL"}, "given twice"},
		{map[string]string{"Größe": "M", "Colour": "Red"}, `no option "Colour"`},
	} {
		item, err := choose(jacket, 1, c.wanted)
		got := "values"
		for _, chosen := range item.Chosen {
			got += " " + chosen.Choice.Value
		}
		if err != nil {
			got = err.Error()
		}
		if err == nil && got != c.want || !strings.Contains(got, c.want) {
			t.Errorf("%v gave %q, want %q", c.wanted, got, c.want)
		}
	}
}

func TestTheMostExactVariantCounts(t *testing.T) {
	variants := []Variant{{ID: "any size", Options: map[string]string{"Colour": "Red"}}, {ID: "large", Options: map[string]string{"Colour": "Red", "Size": "L"}}}
	chosen := func(colour, size string) []Chosen {
		return []Chosen{{Option{Label: "Colour"}, Choice{Label: colour}}, {Option{Label: "Size"}, Choice{Label: size}}}
	}
	if variantFor(variants, chosen("Red", "M")).ID != "any size" || variantFor(variants, chosen("Red", "L")).ID != "large" || variantFor(variants, chosen("Blue", "L")) != nil {
		t.Error("the wrong variant was taken")
	}
}

// scripted is a platform whose cart is one thing before a change and another after it, whatever the change was.
type scripted struct {
	Platform
	before, after []Line
	changeErr     error
	changed       bool
}

func (s *scripted) Product(_ context.Context, id string) (Product, error) {
	if id != "7" {
		return Product{}, errors.New("no such product")
	}
	return Product{ID: id, Name: "Mug"}, nil
}

func (s *scripted) Add(context.Context, Item) error { return s.change() }

func (s *scripted) Update(context.Context, Line, int) error { return s.change() }

func (s *scripted) change() error {
	s.changed = true
	return s.changeErr
}

func (s *scripted) Cart(context.Context) (Cart, error) {
	if s.changed {
		return Cart{Lines: s.after}, nil
	}
	return Cart{Lines: s.before}, nil
}

func TestAChangeIsBelievedOnlyWhenTheCartShowsIt(t *testing.T) {
	mugs := func(quantity int) []Line { return []Line{{ID: "a", Name: "Mug", Quantity: quantity}} }
	two := []Line{{ID: "a", Name: "Mug", Quantity: 1, Options: map[string]string{"Size": "S"}}, {ID: "b", Name: "Mug", Quantity: 1}}
	const add, update = `add_to_cart {"product":"7","quantity":2}`, `update_cart {"product":"7","quantity":3}`
	for name, c := range map[string]struct {
		call     string
		platform scripted
		wantErr  string
	}{
		"added":                    {add, scripted{before: mugs(1), after: mugs(3)}, ""},
		"added with a lost answer": {add, scripted{after: mugs(2), changeErr: errors.New("offline")}, ""},
		"success that is none":     {add, scripted{before: mugs(2), after: mugs(2)}, "did not do as asked. The cart holds: 2 × Mug"},
		"fewer than asked":         {add, scripted{after: mugs(1)}, "The cart holds: 1 × Mug"},
		"another product":          {add, scripted{after: []Line{{Name: "Cap", Quantity: 2}}}, "2 × Cap"},
		"refused":                  {add, scripted{changeErr: errors.New("too many")}, "too many. The cart holds: nothing"},
		"updated":                  {update, scripted{before: mugs(1), after: mugs(3)}, ""},
		"not updated":              {update, scripted{before: mugs(1), after: mugs(1)}, "did not do as asked"},
		"two lines of a product":   {update, scripted{before: two}, "several lines fit"},
		"no such line":             {`update_cart {"product":"9","quantity":0}`, scripted{before: mugs(1)}, `no line "9"`},
	} {
		tool, input, _ := strings.Cut(c.call, " ")
		_, err := (&Shop{Platform: &c.platform}).Call(t.Context(), tool, []byte(input))
		if (err == nil) != (c.wantErr == "") || !strings.Contains(fmt.Sprint(err), c.wantErr) {
			t.Errorf("%s: got %v, want %q", name, err, c.wantErr)
		}
	}
}

func TestOnlyToolsThatThePlatformServesAreOffered(t *testing.T) {
	var names []string
	for _, tool := range (&Shop{Platform: &scripted{}, Omitted: []string{SearchProducts}}).Tools() {
		names = append(names, tool.Name)
	}
	if want := []string{GetProduct, AddToCart, GetCart, UpdateCart, Checkout}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	for _, tool := range tools {
		if fault := schema.Fault(tool.InputSchema); fault != "" {
			t.Errorf("%s: %s", tool.Name, fault)
		}
	}
}
