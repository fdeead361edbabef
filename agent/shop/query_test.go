package shop

import (
	"slices"
	"strings"
	"testing"
)

func TestAPluralFindsItsSingular(t *testing.T) {
	for plural, singular := range map[string]string{"hoodies": "hoodie", "batteries": "battery", "boxes": "box", "hosen": "hose", "scarpe": "scarpa", "bus": "bus"} {
		if !slices.ContainsFunc(WordForms(plural), func(form string) bool { return strings.Contains(singular, form) }) {
			t.Errorf("%s is searched as %q", plural, WordForms(plural))
		}
	}
}
