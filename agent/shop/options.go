package shop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"chaperone/agent/core"

	"golang.org/x/text/unicode/norm"
)

// choose matches the wanted options to the product's by their visible labels. No option is left to the shop's
// default: one with several choices must be named, unless it is an optional extra.
func choose(product Product, quantity int, wanted map[string]string) (Item, error) {
	item := Item{Product: product, Quantity: quantity}
	refuse := func(format string, args ...any) (Item, error) {
		return Item{}, fmt.Errorf("nothing was added: %s. %s", fmt.Sprintf(format, args...), listOptions(product))
	}
	values := make([]string, len(product.Options))
	for _, label := range slices.Sorted(maps.Keys(wanted)) {
		i := indexOfLabel(product.Options, label, func(o Option) []string { return []string{o.Label} })
		switch {
		case i < 0:
			return refuse("there is no option %q", label)
		case values[i] != "":
			return refuse("%s is given twice", product.Options[i].Label)
		}
		values[i] = strings.TrimSpace(wanted[label])
	}
	for i, option := range product.Options {
		choices, err := option.choicesNamed(values[i])
		if err != nil {
			return refuse("%s", err)
		}
		for _, choice := range choices {
			item.Chosen = append(item.Chosen, Chosen{option, choice})
		}
	}
	if len(product.Variants) > 0 {
		item.Variant = variantFor(product.Variants, item.Chosen)
		if item.Variant == nil {
			return Item{}, fmt.Errorf("nothing was added: that combination is not sold. These are: %s", listVariants(product.Variants))
		}
	}
	if product.SoldOut || item.Variant != nil && item.Variant.SoldOut {
		return Item{}, fmt.Errorf("nothing was added: %s is sold out", item.title())
	}
	return item, nil
}

// choicesNamed gives the choices that a value names. The value is "" if the option was not named.
func (o Option) choicesNamed(value string) ([]Choice, error) {
	switch {
	case value == "" && o.Optional:
		return nil, nil
	case value == "" && len(o.Choices) == 1:
		value = o.Choices[0].Label
	case value == "":
		return nil, fmt.Errorf("%s must be chosen, so ask the person if they have not said which", o.Label)
	case len(o.Choices) == 0:
		return []Choice{{Label: value, Value: value}}, nil
	}
	labels := []string{value}
	if o.Multiple && indexOfLabel(o.Choices, value, Choice.labels) < 0 {
		labels = strings.Split(value, ",")
	}
	var choices []Choice
	for _, label := range labels {
		i := indexOfLabel(o.Choices, label, Choice.labels)
		switch {
		case i < 0:
			return nil, fmt.Errorf("%s has no choice %q", o.Label, label)
		case o.Choices[i].SoldOut:
			return nil, fmt.Errorf("%s %s is sold out", o.Label, o.Choices[i].Label)
		}
		choices = append(choices, o.Choices[i])
	}
	return choices, nil
}

// indexOfLabel finds the one element with the wanted label, exactly or else but for case, accents and spacing. It
// gives -1 if there is none or more than one, since a near match could buy the wrong thing.
func indexOfLabel[T any](all []T, wanted string, labels func(T) []string) int {
	for _, normal := range []func(string) string{strings.TrimSpace, fold} {
		fits := func(each T) bool {
			return slices.ContainsFunc(labels(each), func(label string) bool { return normal(label) == normal(wanted) })
		}
		if len(filter(all, fits)) == 1 {
			return slices.IndexFunc(all, fits)
		}
	}
	return -1
}

// variantFor gives the variant that fits the choices and fixes the most of them, or nil.
func variantFor(variants []Variant, chosen []Chosen) *Variant {
	fitting := filter(variants, func(v Variant) bool {
		return !slices.ContainsFunc(chosen, func(c Chosen) bool {
			label, fixed := v.Options[c.Option.Label]
			return fixed && label != c.Choice.Label
		})
	})
	if len(fitting) == 0 {
		return nil
	}
	return new(slices.MaxFunc(fitting, func(a, b Variant) int { return cmp.Compare(len(a.Options), len(b.Options)) }))
}

// fold drops what a writer may vary without meaning another label: case, accents, spacing, and a closing colon or star.
func fold(label string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(label))
	return strings.Trim(strings.Join(strings.Fields(plain), " "), " :*")
}

func (i Item) title() string {
	options := map[string]string{}
	for _, chosen := range i.Chosen {
		options[chosen.Option.Label] = chosen.Choice.Label
	}
	return Line{Name: i.Product.Name, Options: options}.title()
}

func listOptions(product Product) string {
	if len(product.Options) == 0 {
		return product.Name + " has no options"
	}
	texts := make([]string, len(product.Options))
	for i, option := range product.Options {
		var labels []string
		for _, choice := range option.Choices {
			labels = append(labels, choice.text())
		}
		texts[i] = option.Label + ": " + cmp.Or(strings.Join(labels, ", "), "any text")
	}
	return OptionsLead + strings.Join(texts, "; ")
}

// OptionsLead stands before the list of a product's options in an error.
const OptionsLead = "The options are "

func listVariants(variants []Variant) string {
	texts := make([]string, len(variants))
	for i, variant := range variants {
		texts[i] = describeOptions(variant.Options)
	}
	return core.Clip(strings.Join(texts, "; "), core.MaxSentence)
}

func describeOptions(options map[string]string) string {
	var texts []string
	for _, label := range slices.Sorted(maps.Keys(options)) {
		texts = append(texts, label+": "+options[label])
	}
	return strings.Join(texts, ", ")
}
