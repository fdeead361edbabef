package contact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// No list of words has every language. So where the names of fields are unknown, the shape of the values decides, and
// what looks like contact data is the person's unless something shows that it is a business's.

const longestAddress = 200

var (
	// A mobile number is often written without spaces. Longer numbers with a zero in front are barcodes.
	compactPhone = pattern(`^0[1-9]\d{8,9}$|^0?(?:1[3-9]\d|[6-9]\d)\d{8}$|^0?8\d{9,10}$`)
	// An id has a digit or an underscore, or is in lower case, and has no spaces.
	idShape = pattern(`^(?:[a-z.-]+|[A-Z]{1,3}|[\w#./:+-]*[\d_][\w#./:+-]*)$`)
	// Beside contact data, a date long before any order is a date of birth.
	birthDateShape = pattern(`^(?:19\d|200)\d-\d\d-\d\d|^\d\d?[./]\d\d?[./](?:19\d|200)\d$`)
	timeShape      = pattern(`\d:\d\d`)
	yearShape      = pattern(`^(?:19|20)\d\d$`)
	// A street of any country has letters, and a house number that is neither an amount nor a measure.
	houseInText = pattern(`(?:^|[\s,.:#№]|\p{Lo})\d{1,4}(?:[A-Za-z]?(?:$|[\s,/-])|\p{Lo})`)
	measure     = pattern(`(?i)\d ?(?:[kmgt]b|[kmc]?[gml]|oz|lbs?|pcs|x|%|days?|hours?|inch(?:es)?|pack)\b`)
)

// markByShape marks the contact data in fields with unknown names. Where most names are unknown, the texts beside that
// data go with it. It reports whether the record holds nothing else, as an address does and an order does not.
func (p Place) markByShape(fields []field) (onlyContact bool) {
	unknown := 0
	shapes := make([]Kind, len(fields))
	for i, f := range fields {
		if f.isUnknown {
			unknown++
			shapes[i] = shapeOf(f.value.Str)
		}
		if f.private == None && (shapes[i] == Email || shapes[i] == Phone && !allDigits(f.value.Str) || shapes[i] == Address) {
			fields[i].private = shapes[i]
		}
	}
	hasOther := slices.ContainsFunc(fields, isGoodsOrAmount)
	isContact := p.inContactRecord || p.field.owner == person || slices.ContainsFunc(fields, func(f field) bool { return f.private != None }) ||
		slices.Contains(shapes, Phone) && (slices.Contains(shapes, Name) || slices.Contains(shapes, Street)) ||
		slices.Contains(shapes, Street) && slices.Contains(shapes, Postcode) && !hasOther
	if !isContact || 2*unknown < len(fields) {
		return false
	}
	isFound := func(kind Kind) bool { return kind != None && kind != Postcode }
	for i, f := range fields {
		switch {
		case f.private != None, f.kind == None && !f.isUnknown && !isShortWord(f):
		case shapes[i] != None && (shapes[i] != Postcode || !hasOther):
			fields[i].private = shapes[i]
		case birthDateShape().MatchString(f.value.Str):
			fields[i].private = Identity
		case isWording(f.value.Str) && (!hasOther || slices.ContainsFunc(shapes[:i], isFound) && slices.ContainsFunc(shapes[i:], isFound)):
			// In an order, only what stands between its contact data is taken for a part of that.
			fields[i].private = AddressPart
		}
	}
	return !hasOther
}

// isShortWord is true for a name that may be listed by chance: "ten" is also Vietnamese for "name".
func isShortWord(f field) bool {
	return len(f.joined) <= 3 && !f.staysReadable && !goodsFields[f.joined]
}

// isGoodsOrAmount is true for a price or a list of things, which make a record more than an address.
func isGoodsOrAmount(f field) bool {
	const largestHouseNumber = 999
	isAmount := f.value.Type == gjson.Number && !f.staysReadable && f.kind == None && (f.value.Num > largestHouseNumber || strings.Contains(f.value.Raw, "."))
	return goodsFields[f.joined] || isAmount || f.isList && f.value.IsObject() || len(f.value.Str) < longestLabel && priceShape().MatchString(f.value.Str)
}

// shapeOf gives the kind of contact data that the whole of a text looks like.
func shapeOf(text string) Kind {
	text = strings.TrimSpace(text)
	isAll := func(found []Match) bool { return len(found) == 1 && found[0].End-found[0].Start == len(text) }
	switch {
	case text == "" || len(text) > longestAddress:
		return None
	case isAll(emailsIn(text)):
		return Email
	case countDigits(text) == 0 && looksLikeName(text, 2):
		return Name
	case countDigits(text) == 0:
		return None
	case compactPhone().MatchString(text), !allDigits(text) && isAll(phonesIn(text, false)):
		return Phone
	case isPostcode(text):
		return Postcode
	case isAddress(clausesIn(text), false):
		return Address
	case isStreet(text):
		return Street
	}
	return None
}

// mayMarkRecord is true for a text that can make a record with unknown names the person's.
func mayMarkRecord(text string) bool {
	if !strings.ContainsAny(text, digits) {
		return false
	}
	kind := shapeOf(text)
	return kind == Phone || kind == Address || kind == Postcode
}

// isAddress reports whether some clauses make a postal address. Unless something announces one, it must have a street
// and a postcode, or a street of a known shape and a town.
func isAddress(clauses []string, announced bool) bool {
	const mostClauses = 10
	text := strings.Join(clauses, ", ")
	if len(clauses) > mostClauses || len(text) > longestAddress || priceShape().MatchString(text) {
		return false
	}
	postcode := slices.IndexFunc(clauses, hasPostcode)
	street := slices.IndexFunc(clauses, isStreet)
	if announced {
		return len(clauses) > 1 && (postcode >= 0 || street >= 0) || len(clauses) > 3 && looksLikeName(clauses[0], 2) || hasStreet(text)
	}
	isSentence := func(clause string) bool { return strings.Count(clause, " ") > 6 }
	return len(clauses) > 1 && !slices.ContainsFunc(clauses, isSentence) && !measure().MatchString(text) &&
		(postcode >= 0 && street >= 0 && street != postcode || hasStreet(text))
}

func clausesIn(text string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(text, ", ", ","), func(r rune) bool { return strings.ContainsRune(",\n，、،", r) })
}

func isStreet(text string) bool {
	return hasStreet(text) || isWording(text) && !isPostcode(text) && houseInText().MatchString(text) && !measure().MatchString(text)
}

func isPostcode(text string) bool {
	return text != "" && postcodeShape().FindString(text) == text && !yearShape().MatchString(text)
}

// hasPostcode reports whether a clause begins or ends with a postcode.
func hasPostcode(clause string) bool {
	return slices.ContainsFunc(postcodeShape().FindAllStringIndex(clause, -1), func(m []int) bool {
		return (m[0] == 0 || m[1] == len(clause) || strings.HasPrefix(clause, "〒")) && isPostcode(clause[m[0]:m[1]])
	})
}

// isWording is true for a text that a person may have typed, and false for an id, a date, a price or a link.
func isWording(text string) bool {
	return len(text) <= longestAddress && canBe(Name, text) && !idShape().MatchString(text) && !dateShape().MatchString(text) &&
		!timeShape().MatchString(text) && !priceShape().MatchString(text)
}

const digits = "0123456789"

func allDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

// underUnknownLabels reads each run of lines such as "Họ tên: …" as a record.
func (p Place) underUnknownLabels(lines []line) (found []Match) {
	var fields []field
	var places []Match
	endRecord := func() {
		if len(fields) > 1 && !slices.ContainsFunc(fields, func(f field) bool { return f.owner.isOther() }) {
			p.markPrivate(fields)
		}
		for i, f := range fields {
			if f.isUnknown && f.private != None {
				found = append(found, Match{places[i].Start, places[i].End, f.private})
			}
		}
		fields, places = nil, nil
	}
	for _, l := range lines {
		colon := strings.IndexAny(l.text, ":：")
		if colon < 0 {
			endRecord()
			continue
		}
		_, size := utf8.DecodeRuneInString(l.text[colon:])
		value := strings.TrimLeftFunc(l.text[colon+size:], func(r rune) bool { return r == '*' || unicode.IsSpace(r) })
		end := l.start + len(l.text)
		fields, places = append(fields, p.textField(l.text[:colon], value)), append(places, Match{Start: end - len(value), End: end})
	}
	endRecord()
	return found
}
