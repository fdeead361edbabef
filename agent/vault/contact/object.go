package contact

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A field is a named value: a member of an object, a form's field, a table's row or a labelled line.
type field struct {
	meaning
	name string
	// value is the first item of a list.
	value  gjson.Result
	isList bool
	// private is the kind of the value, once it has been found to be the person's.
	private Kind
}

func (p Place) textField(name, text string) field {
	return field{meaning: p.meaningOf(name), name: name, value: gjson.Result{Type: gjson.String, Str: text}}
}

// InObject gives the kind of each field of an object whose whole value is private, and the place that the object's
// own fields make of it.
func (p Place) InObject(object gjson.Result) (private map[string]Kind, inner Place) {
	if wordingFields[p.field.joined] {
		return nil, p
	}
	var fields []field
	for key, value := range object.ForEach {
		f := field{meaning: p.meaningOf(key.Str), name: key.Str, value: value}
		if f.joined == "value" {
			f.meaning = p.meaningOfPair(object)
		}
		if value.IsArray() {
			f.value, f.isList = value.Get("0"), true
		}
		fields = append(fields, f)
	}
	inner = p.markPrivate(fields)
	for _, f := range fields {
		if f.private == None {
			continue
		}
		if private == nil {
			private = map[string]Kind{}
		}
		private[f.name] = f.private
	}
	return private, inner
}

// meaningOfPair reads an object such as {"label": "Phone", "value": …}.
func (p Place) meaningOfPair(object gjson.Result) meaning {
	for _, key := range []string{"autocomplete", "name", "key", "field", "label", "type"} {
		if m := p.meaningOf(object.Get(key).Str); m.kind != None {
			return m
		}
	}
	return meaning{joined: "value"}
}

// markPrivate marks the person's values among the fields of one record, and gives the place inside the record.
func (p Place) markPrivate(fields []field) Place {
	if p.owner != person && slices.ContainsFunc(fields, p.showsBusiness) {
		p.owner = business
	}
	if p.owner == reviewer {
		return p
	}
	p.markByName(fields)
	if !p.owner.isOther() {
		p.inContactRecord = p.markByShape(fields)
	}
	return p
}

// showsBusiness is true for a field that only a business has: opening hours, a rating, a mailbox such as "info@".
func (p Place) showsBusiness(f field) bool {
	text := f.value.Str
	return businessFields[f.joined] && f.value.String() != "" || strings.HasSuffix(f.joined, "type") && p.meaningOf(text).owner == business ||
		(f.joined == "email" || f.isUnknown) && p.owner == anyone && strings.Contains(text, "@") && p.isBusinessMailbox(text) ||
		f.isUnknown && strings.Contains(text, ":") && hoursShape().MatchString(text)
}

var hoursShape = pattern(`\b\d\d?:\d\d ?[-–~] ?\d\d?:\d\d\b`)

// markByName marks the fields whose names ask for contact data. A name, a town or a region alone may be anything's,
// and is the person's only beside other contact data.
func (p Place) markByName(fields []field) {
	kinds := make([]Kind, len(fields))
	for i, f := range fields {
		if !f.owner.or(p.owner).isOther() {
			kinds[i] = p.kindByName(f)
		}
	}
	has := func(wanted ...Kind) bool {
		return slices.ContainsFunc(kinds, func(kind Kind) bool { return kind != None && (wanted == nil || slices.Contains(wanted, kind)) })
	}
	hasGoods := slices.ContainsFunc(fields, func(f field) bool { return goodsFields[f.joined] })
	hasAddress := has(Address, Street, Postcode) || p.field.kind == Address || p.field.kind == AddressPart && p.owner.isPerson()
	isAddress := !hasGoods && (p.field.kind == Address && (has() || p.field.owner.isPerson()) || p.owner.isPerson() && has(Street) && has(Postcode))
	for i, f := range fields {
		kind, isPrivate := kinds[i], true
		switch owner := f.owner.or(p.owner); kind {
		case None:
			// What else an address holds is a part of it too, in whatever language it is named.
			isRest := isAddress && f.kind == None || f.kind == Address && has(Postcode)
			kind, isPrivate = AddressPart, isRest && f.owner == unsaid && !f.staysReadable && canBe(AddressPart, f.value.Str)
		case Name:
			isPrivate = owner == person || f.namesRecipient() || !hasGoods && (p.field.owner == person && looksLikeName(f.value.Str, 1) ||
				hasAddress || has(Email, Phone, GivenName, FamilyName))
		case City:
			isPrivate = hasAddress || owner.isPerson() || p.field.owner == person || has(Email, Phone)
		case AddressPart:
			isPrivate = hasAddress
		}
		if isPrivate {
			fields[i].private = kind
		}
	}
}

// kindByName gives the kind of contact data that a field's name asks for, if its value can be that.
func (p Place) kindByName(f field) Kind {
	if f.value.Type != gjson.String && f.value.Type != gjson.Number {
		return None
	}
	kind, text := f.kind, f.value.String()
	switch {
	case kind != None:
	case f.namesRecipient() && looksLikeName(text, 2):
		kind = Name
	case (p.field.kind == Phone || p.field.kind == Identity) && fillers[f.joined]: // "phone": {"number": …}
		kind = p.field.kind
	case p.field.kind == Name && (f.joined == "first" || f.joined == "given"):
		kind = GivenName
	case p.field.kind == Name && (f.joined == "last" || f.joined == "family"):
		kind = FamilyName
	case p.field.kind == Address && (f.joined == "formatted" || f.joined == "full" || f.joined == "lines" || hasStreet(text)):
		kind = Address
	}
	if kind == None || !canBe(kind, text) {
		return None
	}
	return kind
}
