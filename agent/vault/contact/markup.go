package contact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Markup is what a page's elements say about its texts. Programmers name classes, fields and paths in English, whatever
// the language of the page. Nothing in it has been judged yet.
type Markup struct {
	// Forms has the filled fields of each form, and Tables the labels and values of each table, or of each of its rows.
	Forms  [][]Input `json:"forms"`
	Tables []Block   `json:"tables"`
	// Blocks are the runs of short lines that have a number in them, as an address or a phone number has.
	Blocks []Block `json:"blocks"`
	// AccountTexts stand where a page shows who is signed in.
	AccountTexts []string `json:"accountTexts"`
	// SiteNames are the site's names for itself.
	SiteNames []string `json:"siteNames"`
	// IsPublic is set if the page shows that it is the same for every visitor, as one meant for search engines does.
	IsPublic bool `json:"isPublic"`
}

// Input is a filled field. Names has all that it is called, the most exact first.
type Input struct {
	Names []string `json:"names"`
	Value string   `json:"value"`
}

// A Block is some lines of a page. In a table, labels and values take turns.
type Block struct {
	Lines []string `json:"lines"`
	// Near has the tag, classes and id of the block and of each element close around it, joined by slashes, and then its heading.
	// Far has those of the other elements around it, and Path is the page's address without its origin.
	Near []string `json:"near"`
	Far  []string `json:"far"`
	Path string   `json:"path"`
	// IsAddress is set for an element that HTML or microdata calls an address.
	IsAddress bool `json:"isAddress"`
	// IsOnEveryPage is set in the site's header, menu and footer.
	IsOnEveryPage bool `json:"isOnEveryPage"`
}

// InMarkup gives the person's values in a page.
func (p Place) InMarkup(page Markup) (found []Part) {
	for _, inputs := range page.Forms {
		found = append(found, p.withoutOwner().inForm(inputs)...)
	}
	for _, table := range page.Tables {
		if ownerByMarkup(table).isPerson() {
			found = append(found, p.withoutOwner().inTable(table.Lines)...)
		}
	}
	for _, block := range page.Blocks {
		found = append(found, p.inBlock(block, page)...)
	}
	if slices.ContainsFunc(found, func(part Part) bool { return part.Kind.Family() == Address }) {
		for _, block := range page.Blocks {
			found = append(found, phonesInBlock(block)...)
		}
	}
	for _, text := range page.AccountTexts {
		if name := nameInAccountText(text); name != "" && !page.callsItself(name) {
			found = append(found, Part{name, Name})
		}
	}
	return found
}

func (m Markup) callsItself(name string) bool {
	return slices.ContainsFunc(m.SiteNames, func(own string) bool { return strings.EqualFold(own, name) })
}

func (p Place) inForm(inputs []Input) []Part {
	var fields []field
	for _, input := range inputs {
		named := max(0, slices.IndexFunc(input.Names, func(name string) bool { return p.meaningOf(name).kind != None }))
		if len(input.Names) > 0 {
			fields = append(fields, p.textField(input.Names[named], input.Value))
		}
	}
	return p.privateValues(fields)
}

// dateLongAgo matches a date before 2010, which in an account is a date of birth.
var dateLongAgo = pattern(`^(?:\d\d?[-./ ]+(?:\d\d?|\pL+)[-./ ]+(?:19\d|200)\d|(?:19\d|200)\d[-./]\d\d?[-./]\d\d?)$`)

func (p Place) inTable(cells []string) []Part {
	var fields []field
	for row := range slices.Chunk(cells, 2) {
		fields = append(fields, p.textField(row[0], row[len(row)-1]))
	}
	found := p.privateValues(fields)
	// Beside the person's e-mail address or phone number, a name or a date long ago is theirs under any label.
	for _, f := range fields {
		switch {
		case len(found) == 0 || f.private != None || f.owner != unsaid || f.staysReadable:
		case looksLikeName(f.value.Str, 2):
			found = append(found, Part{f.value.Str, Name})
		case dateLongAgo().MatchString(f.value.Str):
			found = append(found, Part{f.value.Str, Identity})
		}
	}
	return found
}

func (p Place) privateValues(fields []field) (found []Part) {
	p.markPrivate(fields)
	for _, f := range fields {
		if f.private != None {
			found = append(found, Part{f.value.Str, f.private})
		}
	}
	return found
}

// inBlock gives the lines of an address, unless it is a business's.
func (p Place) inBlock(block Block, page Markup) (found []Part) {
	owner := ownerByMarkup(block)
	announced := block.IsAddress || slices.ContainsFunc(block.Near, func(names string) bool {
		return slices.ContainsFunc(wordsOf(names), func(word string) bool { return kindTerms[word] == Address })
	})
	isBusinessLine := func(line string) bool {
		return page.callsItself(line) || slices.ContainsFunc(emailsIn(line), func(m Match) bool { return p.isBusinessMailbox(line[m.Start:m.End]) })
	}
	if owner.isOther() || owner == unsaid && (page.IsPublic || slices.ContainsFunc(block.Lines, isBusinessLine)) {
		return nil
	}
	// A list of orders may give no more of an address than its name.
	isName := block.IsAddress && owner.isPerson() && len(block.Lines) == 1 && looksLikeName(block.Lines[0], 2)
	if isName {
		return []Part{{block.Lines[0], Name}}
	}
	if !isAddress(clausesIn(strings.Join(block.Lines, "\n")), announced) {
		return nil
	}
	for _, line := range block.Lines {
		kind := shapeOf(line)
		switch heading := p.heading(line); {
		case heading.kind != None || heading.owner != unsaid || strings.Contains(line, ": "):
			continue // A label is no part of the address, and a labelled value is found in the text.
		case len(block.Lines) == 1 || strings.Count(line, ",") > 1 && kind != Street:
			kind = Address
		case kind == Name && len(found) > 0, kind == None && !hasPostcode(line):
			kind = AddressPart
		case hasPostcode(line) && kind != Postcode && kind != Address && kind != Phone && !hasStreet(line):
			kind = City
		}
		found = append(found, Part{line, kind})
	}
	return found
}

// phonesInBlock gives the phone numbers that nothing calls the shop's. It is for a page that shows the person's address.
func phonesInBlock(block Block) (found []Part) {
	if len(block.Lines) != 1 || ownerByMarkup(block).isOther() {
		return nil
	}
	line := block.Lines[0]
	for _, m := range phonesIn(line, false) {
		if ownerBefore(line[:m.Start]) != business {
			found = append(found, Part{line[m.Start:m.End], Phone})
		}
	}
	return found
}

// ownerByMarkup gives the owner that the nearest telling names give a block. Far from it, a word such as "shop" may
// only name the layout, so there any word for the person or for an order comes first.
func ownerByMarkup(block Block) owner {
	if block.IsOnEveryPage {
		return business
	}
	for _, names := range block.Near {
		if o := ownerInNames(names, nil); o != unsaid && o != anyone {
			return o
		}
	}
	o := ownerInNames(block.Path, publicWords).or(ownerInNames(strings.Join(slices.Concat(block.Near, block.Far), "/"), publicWords))
	if o == anyone {
		return person
	}
	return o
}

// ownerInNames reads a list of classes, a path or a heading. Each name has its own owner: "pickup-address" and
// "customer-service" are a business's, and so is one with a word from public.
func ownerInNames(names string, public map[string]bool) owner {
	found := unsaid
	for _, name := range strings.FieldsFunc(names, func(r rune) bool { return r == '/' || r == '&' || r == '?' }) {
		words := wordsOf(name)
		switch o := ownerOf(words).or(meaningOf(name).owner); {
		case o.isPerson():
			return o
		case o == anyone:
			found = anyone
		case found == unsaid && (o.isOther() || slices.ContainsFunc(words, func(word string) bool { return public[word] })):
			found = business
		}
	}
	return found
}

// nameInAccountText finds the name in "Ada Quill" or in a greeting of any language. It gives "" for a label.
func nameInAccountText(text string) string {
	words := strings.Fields(text)
	var name []string
	for i, word := range words {
		bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		first, _ := utf8.DecodeRuneInString(bare)
		opensGreeting := i == 0 && len(words) > 1 && (bare != word || !looksLikeName(strings.TrimRight(text, ".!"), 2) || greetingWords[plain(bare)])
		if (unicode.IsUpper(first) || unicode.Is(unicode.Lo, first)) && !opensGreeting {
			name = append(name, bare)
		} else if len(name) > 0 {
			break
		}
		if len(name) > 0 && !strings.HasSuffix(word, bare) {
			break
		}
	}
	found := strings.Join(name, " ")
	isLabel := func(word string) bool {
		m := meaningOf(word)
		return m.kind != None || m.owner != unsaid || greetingWords[m.joined] || accountStems().MatchString(m.joined)
	}
	if len(name) > 4 || strings.ContainsAny(text, digits+"@") || slices.ContainsFunc(name, isLabel) ||
		!slices.ContainsFunc(wordsOf(found), func(word string) bool { return !IsOrdinaryWord(word) }) {
		return ""
	}
	return found
}
