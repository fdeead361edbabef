package contact

import (
	"cmp"
	"slices"
	"strings"
)

// A line is a line of a text without its spaces and Markdown marks.
type line struct {
	text  string
	start int
	// isHeading is set for one of Markdown's headings.
	isHeading bool
}

func linesOf(text string) (lines []line) {
	start := 0
	for whole := range strings.Lines(text) {
		left := strings.TrimLeft(whole, " \t#*->•|")
		if trimmed := strings.TrimRight(left, " \t\r\n*|"); trimmed != "" {
			lines = append(lines, line{trimmed, start + len(whole) - len(left), strings.HasPrefix(whole, "#")})
		}
		start += len(whole)
	}
	return lines
}

// A candidate is contact data whose owner may not be known yet.
type candidate struct {
	Match
	owner owner
}

// A group is contact data on neighbouring lines, which has one owner unless a label says otherwise.
type group struct {
	owner      owner
	candidates []candidate
	lastLine   int
}

// InText finds the private values in plain text or Markdown, in order. It reads labels ("Phone: …"), the lines under
// a heading ("Shipping address"), sentences ("will be delivered to …"), greetings and e-mail addresses.
func (p Place) InText(text string) (found []Match) {
	const widestGap = 2
	lines, cued := linesToRead(text)
	var current group
	endGroup := func(next group) {
		found, current = append(found, p.privateIn(current, text)...), next
	}
	for i := 0; i < len(lines); i++ {
		if i-current.lastLine > widestGap {
			endGroup(group{lastLine: i})
		}
		if !cued[i] && current.owner == unsaid && len(current.candidates) == 0 {
			continue
		}
		var candidates []candidate
		if heading := p.heading(lines[i].text); heading.kind != None || heading.owner != unsaid {
			if heading.owner != unsaid {
				endGroup(group{owner: heading.owner, lastLine: i})
			}
			var used int
			candidates, used = p.under(heading, lines[i+1:])
			i += used
		} else {
			candidates = p.inLine(lines[i], len(text) <= shortText)
		}
		if len(candidates) > 0 {
			current.candidates, current.lastLine = append(current.candidates, candidates...), i
		}
	}
	endGroup(group{})
	if !p.owner.isOther() && len(text) <= shortText {
		found = append(found, p.underUnknownLabels(lines)...)
	}
	return withoutOverlaps(found)
}

// privateIn decides whose data a group is: by its heading, else by its e-mail address, else by the text's place.
func (p Place) privateIn(g group, text string) (private []Match) {
	if g.owner == anyone {
		g.owner = unsaid
	}
	for _, c := range g.candidates {
		switch {
		case c.Kind != Email || c.owner != unsaid:
		case p.isBusinessMailbox(text[c.Start:c.End]):
			g.owner = g.owner.or(business)
		case !p.owner.isOther() || p.isPage:
			g.owner = g.owner.or(person)
		}
	}
	isWhole := slices.ContainsFunc(g.candidates, func(c candidate) bool { return c.Kind != Name && c.Kind != City && c.Kind != AddressPart })
	for _, c := range g.candidates {
		switch o := c.owner.or(g.owner).or(p.owner); {
		case o.isOther():
		case c.Kind == Email && c.owner == unsaid && p.owner != person && p.isBusinessMailbox(text[c.Start:c.End]):
		case isWhole || o == person && c.Kind != AddressPart:
			private = append(private, c.Match)
		}
	}
	return private
}

// heading gives the meaning of a line that is no more than a label.
func (p Place) heading(text string) meaning {
	if len(text) > longestLabel || strings.ContainsAny(strings.TrimRight(text, ":："), ":：@,!0123456789") || strings.Count(text, " ") > 3 {
		return meaning{}
	}
	m := p.meaningOf(text)
	if m.kind == None && m.owner.isPerson() && !m.namesOnlyOwner && !strings.HasSuffix(m.joined, "to") {
		return meaning{}
	}
	return m
}

// under reads the lines that a heading announces, and counts those that it used.
func (p Place) under(heading meaning, lines []line) (found []candidate, used int) {
	if heading.kind == None && heading.owner == person && len(lines) > 1 && looksLikeName(lines[0].text, 2) && len(emailsIn(lines[1].text)) > 0 {
		return []candidate{{Match: lines[0].whole(Name)}}, 1
	}
	if heading.kind == Address || heading.kind == None && heading.owner != anyone {
		return p.addressBlock(lines, heading.kind == Address || strings.HasSuffix(heading.joined, "to"))
	}
	// An empty form has labels under one another, so the value must look like one.
	if len(lines) == 0 || !canBe(heading.kind, lines[0].text) {
		return nil, 0
	}
	next := lines[0]
	if heading.kind.Family() == Name && looksLikeName(next.text, 2) || heading.kind == Street && hasStreet(next.text) ||
		(heading.kind == Postcode || heading.kind == Phone) && !strings.ContainsFunc(next.text, isLowerCase) {
		return []candidate{{Match: next.whole(heading.kind)}}, 1
	}
	return nil, 0
}

func isLowerCase(r rune) bool { return 'a' <= r && r <= 'z' }

func (l line) whole(kind Kind) Match { return Match{l.start, l.start + len(l.text), kind} }

// addressBlock reads a postal address: a name, a street, and the lines down to the postcode. The country stays out.
// A street of unknown shape counts only if the heading announces an address, and a postcode follows.
func (p Place) addressBlock(lines []line, announced bool) (found []candidate, used int) {
	const mostLines, longestLine, linesBeforeStreet = 7, 120, 3
	street, end, hasPostcode := -1, 0, false
	for i, l := range lines[:min(len(lines), mostLines)] {
		if l.isHeading && i > 0 {
			break // What follows belongs to another section, such as the site's footer.
		}
		if h := p.heading(l.text); len(l.text) > longestLine || h.kind != None || h.owner.isPerson() || h.owner.isOther() && !announced || strings.ContainsAny(l.text, ":@") || priceShape().MatchString(l.text) {
			break
		}
		switch {
		case street < 0 && i < linesBeforeStreet && (hasStreet(l.text) || announced && anyStreet().MatchString(l.text)):
			_, town, _ := strings.Cut(l.text, ",")
			street, end, hasPostcode = i, i+1, postcodeShape().MatchString(town)
		case street < 0 && announced && i > 1 && postcodeShape().FindString(l.text) == l.text:
			street, end, hasPostcode = 1, i+1, true // The house has a name and no number.
		case street >= 0 && !hasPostcode && len(phonesIn(l.text, false)) == 0 && postcodeShape().MatchString(l.text):
			end, hasPostcode = i+1, true
		}
	}
	if street < 0 || !hasPostcode && !hasStreet(lines[street].text) {
		return nil, 0
	}
	for i, l := range lines[:end] {
		switch {
		case i >= street:
			l.text = throughPostcode(l.text)
			found = append(found, candidate{Match: l.whole(kindOfClause(l.text, i == street))})
		case looksLikeName(l.text, 2):
			found = append(found, candidate{Match: l.whole(Name)})
		}
	}
	return found, end
}

func kindOfClause(text string, isFirst bool) Kind {
	switch {
	case isFirst && strings.Contains(text, ","):
		return Address
	case isFirst:
		return Street
	case postcodeShape().FindString(text) == text:
		return Postcode
	}
	return City
}

// withoutOverlaps sorts matches, and drops each that begins inside an earlier or a longer one.
func withoutOverlaps(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	end := 0
	return slices.DeleteFunc(matches, func(m Match) bool {
		if m.Start < end {
			return true
		}
		end = m.End
		return false
	})
}
