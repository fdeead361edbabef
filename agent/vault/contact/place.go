package contact

import (
	"net/url"
	"slices"
	"strings"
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
	isPage bool
	// inContactRecord is set inside an object that holds the person's contact data under unknown names.
	inContactRecord bool
	meanings        map[string]meaning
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
