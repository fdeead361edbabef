package contact

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A Place is what is known about a value from where it stands. Places that come from one another share a cache, and
// must not be used at the same time.
type Place struct {
	owner owner
	// field is the nearest field above.
	field meaning
	// host is the site's, whose own e-mail addresses are not the person's.
	host string
	// isPage is set for a page's text, where the person's own e-mail address may stand with no label.
	isPage   bool
	meanings map[string]meaning
}

func newPlace(origin string, o owner) Place {
	p := Place{owner: o, field: meaning{owner: o}, meanings: map[string]meaning{}}
	if u, err := url.Parse(origin); err == nil {
		p.host = strings.TrimPrefix(u.Hostname(), "www.")
	}
	return p
}

// ResultOf is the place of a tool's whole result. The tool's name may say whose data it gives.
func ResultOf(origin, tool string) Place {
	words := wordsOf(tool)
	named := ownerOf(words)
	switch {
	case named.isPerson():
	case slices.ContainsFunc(words, func(word string) bool { return ownerOf([]string{word}) == anyone }):
		named = anyone
	case slices.ContainsFunc(words, func(word string) bool { return searchWords[word] }) && KindOf(tool) == None:
		named = business
	}
	return newPlace(origin, named.or(anyone))
}

// PageOf is the place of a page's text, where an address or a phone number is the shop's unless something says otherwise.
func PageOf(origin string) Place {
	p := newPlace(origin, business)
	p.isPage = true
	return p
}

// Private is the place of a value that is known to be about the person.
func Private() Place { return newPlace("", person) }

func (p Place) meaningOf(label string) meaning {
	m, known := p.meanings[label]
	if !known {
		m = meaningOf(label)
		p.meanings[label] = m
	}
	return m
}

// Into gives the place of a field's value.
func (p Place) Into(field string) Place {
	m := p.meaningOf(field)
	if p.owner != reviewer {
		p.owner = m.owner.or(p.owner)
	}
	p.field = m
	return p
}

// InObject gives the kind of each field of an object whose whole value is private, and the place that the object's
// own fields make of it.
func (p Place) InObject(object gjson.Result) (private map[string]Kind, inner Place) {
	if wordingFields[p.field.joined] {
		return nil, p
	}
	fields, hasGoods := p.contactFields(object), false
	for key, value := range object.ForEach {
		switch name := p.meaningOf(key.Str).joined; {
		case goodsFields[name]:
			hasGoods = true
		case p.owner == person:
		case businessFields[name], strings.HasSuffix(name, "type") && p.meaningOf(value.Str).owner == business,
			name == "email" && p.owner == anyone && p.isBusinessMailbox(value.Str):
			p.owner = business
		}
	}
	for key, f := range fields {
		if f.owner = f.owner.or(p.owner); f.owner.isOther() || p.owner == reviewer {
			delete(fields, key)
		}
	}
	has := func(kinds ...Kind) bool {
		for _, f := range fields {
			if slices.Contains(kinds, f.kind) {
				return true
			}
		}
		return false
	}
	hasAddress := has(Address, Street, Postcode) || p.field.kind == Address || p.field.kind == AddressPart && p.owner.isPerson()
	if hasAddress && !hasGoods && len(fields) > 0 && (p.field.kind == Address || p.owner.isPerson() && has(Street) && has(Postcode)) {
		// What else an address holds is a part of it too, in whatever language it is named.
		for key, value := range object.ForEach {
			if m := p.meaningOf(key.Str); m.kind == None && m.owner == unsaid && fields[key.Str].kind == None && canBe(AddressPart, value.Str) && !openEndings().MatchString(m.joined) {
				fields[key.Str] = meaning{kind: AddressPart}
			}
		}
	}
	for key, f := range fields {
		isPrivate := true
		switch f.kind {
		case Name:
			isPrivate = f.owner == person || !hasGoods && (p.field.owner == person && looksLikeName(object.Get(gjson.Escape(key)).Str, 1) ||
				hasAddress || has(Email, Phone, GivenName, FamilyName))
		case City:
			isPrivate = hasAddress || f.owner.isPerson() || p.field.owner == person || has(Email, Phone)
		case AddressPart:
			isPrivate = hasAddress
		}
		if isPrivate {
			if private == nil {
				private = map[string]Kind{}
			}
			private[key] = f.kind
		}
	}
	return private, p
}

// contactFields gives the fields whose name asks for contact data, and whose value can be that.
func (p Place) contactFields(object gjson.Result) (fields map[string]meaning) {
	for key, value := range object.ForEach {
		m := p.meaningOf(key.Str)
		if m.joined == "value" {
			m = p.meaningOfPair(object)
		}
		if value.IsArray() {
			value = value.Get("0")
		}
		if value.Type != gjson.String && value.Type != gjson.Number {
			continue
		}
		switch text := value.String(); {
		case m.kind != None:
		case m.owner == person && looksLikeName(text, 2):
			m.kind = Name
		case p.field.kind == Phone && m.joined != "" && fillers[m.joined]: // "phone": {"number": …}
			m.kind = Phone
		case p.field.kind == Name && (m.joined == "first" || m.joined == "given"):
			m.kind = GivenName
		case p.field.kind == Name && (m.joined == "last" || m.joined == "family"):
			m.kind = FamilyName
		case p.field.kind == Address && (m.joined == "formatted" || m.joined == "full" || m.joined == "lines" || hasStreet(text)):
			m.kind = Address
		}
		if m.kind != None && canBe(m.kind, value.String()) {
			if fields == nil {
				fields = map[string]meaning{}
			}
			fields[key.Str] = m
		}
	}
	return fields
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

// InString finds the private values in a string that InObject has not named. Only a message is read as a text would
// be: in a product's description, no more than an e-mail address counts.
func (p Place) InString(text string) []Match {
	if p.field.joined == "" || messageFields[p.field.joined] || p.field.owner.isPerson() {
		return p.InText(text)
	}
	if p.owner.isOther() {
		return nil
	}
	return slices.DeleteFunc(emailsIn(text), func(m Match) bool { return p.owner != person && p.isBusinessMailbox(text[m.Start:m.End]) })
}

func (p Place) isBusinessMailbox(address string) bool {
	mailbox, domain, _ := strings.Cut(strings.ToLower(address), "@")
	return roleMailboxes[strings.Join(wordsOf(mailbox), "")] || domain != "" && (domain == p.host || strings.HasSuffix(p.host, "."+domain))
}
