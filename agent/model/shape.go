package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// shape is what Simplify keeps of a schema.
type shape struct {
	// kind is empty for any value, and when there are variants.
	kind               string
	title, description string
	// notes are limits that some provider refuses as keywords.
	notes   []string
	choices []gjson.Result
	// moreChoices is set when choices is only the start of the list.
	moreChoices      bool
	minimum, maximum string
	fields           []field
	required         []string
	// otherKeys is the shape of the values under any further keys, and nil if the schema invites none.
	otherKeys *shape
	items     *shape
	// variants each have another kind.
	variants []*shape
}

type field struct {
	name  string
	shape *shape
}

func (s *shape) addField(f field, combine func(have, other *shape)) {
	if i := slices.IndexFunc(s.fields, func(have field) bool { return have.name == f.name }); i >= 0 {
		combine(s.fields[i].shape, f.shape)
	} else {
		s.fields = append(s.fields, f)
	}
}

func (s *shape) addChoice(choice gjson.Result, most int) {
	switch {
	case slices.ContainsFunc(s.choices, func(have gjson.Result) bool { return have.Raw == choice.Raw }):
	case len(s.choices) < most:
		s.choices = append(s.choices, choice)
	default:
		s.moreChoices = true
	}
}

// merge makes s a value that also meets other. Where both say something, s wins.
func (s *shape) merge(other *shape) {
	if s.kind == "" && s.variants == nil {
		s.kind, s.variants = other.kind, other.variants
	}
	if s.choices == nil {
		s.choices, s.moreChoices = other.choices, s.moreChoices || other.moreChoices
	}
	s.title, s.description = cmp.Or(s.title, other.title), cmp.Or(s.description, other.description)
	s.minimum, s.maximum, s.items = cmp.Or(s.minimum, other.minimum), cmp.Or(s.maximum, other.maximum), cmp.Or(s.items, other.items)
	s.otherKeys = cmp.Or(s.otherKeys, other.otherKeys)
	s.notes, s.required = append(s.notes, other.notes...), append(s.required, other.required...)
	for _, f := range other.fields {
		s.addField(f, (*shape).merge)
	}
}

// either gives one shape that allows each of the given ones. Null is left out: the model omits the field instead.
func either(shapes []*shape, maxChoices int) *shape {
	var kinds []*shape
	var labels []string
	for _, s := range shapes {
		// A form's <select> arrives as constants with titles, and the titles are what the person would ask for.
		if label := cmp.Or(s.title, s.description); len(shapes) > 1 && len(s.choices) == 1 && label != "" {
			if value := s.choices[0].String(); !strings.EqualFold(value, label) && len(labels) < maxChoices {
				labels = append(labels, value+" = "+clipWithin(label, 60))
			}
			s.title, s.description = "", ""
		}
		variants := s.variants
		if variants == nil {
			variants = []*shape{s}
		}
		for _, variant := range variants {
			if i := slices.IndexFunc(kinds, func(have *shape) bool { return have.kind == variant.kind }); i >= 0 {
				kinds[i].widen(variant, maxChoices)
			} else if variant.kind != "null" {
				kinds = append(kinds, variant)
			}
		}
	}
	switch {
	case len(shapes) == 1:
		return shapes[0]
	case len(kinds) == 1:
		kinds[0].notes = append(kinds[0].notes, labels...)
		return kinds[0]
	}
	return &shape{variants: kinds, notes: labels}
}

// widen makes s allow other too, which has the same kind.
func (s *shape) widen(other *shape, maxChoices int) {
	if s.choices == nil || other.choices == nil {
		s.choices, s.moreChoices = nil, false
	} else {
		s.moreChoices = s.moreChoices || other.moreChoices
		for _, choice := range other.choices {
			s.addChoice(choice, maxChoices)
		}
	}
	if s.minimum != other.minimum || s.maximum != other.maximum {
		s.minimum, s.maximum = "", ""
	}
	s.description, s.otherKeys = cmp.Or(s.description, other.description), cmp.Or(s.otherKeys, other.otherKeys)
	s.notes = slices.DeleteFunc(s.notes, func(note string) bool { return !slices.Contains(other.notes, note) })
	s.required = slices.DeleteFunc(s.required, func(name string) bool { return !slices.Contains(other.required, name) })
	join := func(have, other *shape) {
		first := *have
		*have = *either([]*shape{&first, other}, maxChoices)
	}
	for _, f := range other.fields {
		s.addField(f, join)
	}
	if s.items != nil && other.items != nil {
		join(s.items, other.items)
	}
}

// object gives the part of s that can stand at a schema's root.
func (s *shape) object() *shape {
	for _, variant := range s.variants {
		if variant.kind == "object" {
			s.merge(variant)
		}
	}
	return &shape{kind: "object", description: s.description, fields: s.fields, required: s.required, otherKeys: s.otherKeys}
}
