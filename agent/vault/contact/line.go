package contact

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// Every line of a text of up to this size is searched for streets and phone numbers. In a longer one, only lines
	// that are short or speak of a delivery are, because those patterns are slow.
	shortText = 4 << 10
	shortLine = 40
)

var (
	// A sentence with one of these stems may say where something goes. They lack the first letter, which may be a capital.
	deliveryStems = []string{"eliver", "hipp", "hip to", "hips to", "ent to", "ill to", "iefer", "ivra", "ivré", "ezorg", "nvia", "nvío", "nvio", "ntreg", "届"}
	goesTo        = pattern(`(?i)\b(?:(?:deliver|ship|sen[dt]|bill|dispatch|post|mail|arriv|text|SMS)\w*(?: [\w']+){0,4} (?:to|at)|left at|` +
		`(?:i|we) (?:live|am|are) (?:at|in|on)|lives? (?:at|in|on)|(?:my|your) [\w ]{0,12}(?:address|number|phone|mobile)|(?:call|reach) (?:you|me)|` +
		`\w*liefer\w*(?: \w+){0,3} (?:an|nach)|wohne|livr\pL*|habite|bezorg\w*|env[ií]\pL*|entreg\w*|consegn\w*|sped\w*)|届`)
	comesFrom = pattern(`(?i)\b(?:us|our|store|shop|branch|hotel|restaurant|pick(?:ed)? ?up|collect\w*|returns?|support|service|author|` +
		`uns\w*|filiale|abhol\w*|nous|notre|magasin|tienda)\b`)
)

// inLine finds the contact data in one line that is not a heading.
func (p Place) inLine(l line, thorough bool) []candidate {
	found := p.labelled(l.text)
	loose := emailsIn(l.text)
	if (thorough || len(l.text) <= shortLine || len(loose) > 0 || mentionsDelivery(l.text)) && strings.ContainsAny(l.text, "0123456789") {
		loose = slices.Concat(loose, phonesIn(l.text, false), p.addressesIn(l.text))
	}
	for _, m := range loose {
		if !slices.ContainsFunc(found, func(c candidate) bool { return c.Start < m.End && m.Start < c.End }) {
			found = append(found, candidate{m, ownerBefore(l.text[:m.Start])})
		}
	}
	if thorough || len(l.text) <= 2*shortLine {
		found = append(found, greeted(l.text)...)
	}
	for i := range found {
		found[i].Start += l.start
		found[i].End += l.start
	}
	return found
}

func mentionsDelivery(text string) bool {
	return slices.ContainsFunc(deliveryStems, func(stem string) bool { return strings.Contains(text, stem) })
}

// ownerBefore gives the owner that the last words before a value name.
func ownerBefore(text string) owner {
	const reach = 80
	text = text[max(0, len(text)-reach):]
	endOfLast := func(matches [][]int) int {
		if len(matches) == 0 {
			return 0
		}
		return matches[len(matches)-1][1]
	}
	switch to, from := endOfLast(goesTo().FindAllStringIndex(text, -1)), endOfLast(comesFrom().FindAllStringIndex(text, -1)); {
	case to > from:
		return delivery
	case from > 0:
		return business
	}
	return unsaid
}

// addressesIn finds each street in a sentence, with the name before it and the town after it. "500 GB Hard Drive" looks
// like a street too, so one counts only with a postcode, or where the words or the place say that it is one.
func (p Place) addressesIn(text string) (found []Match) {
	for _, m := range streetShape().FindAllStringIndex(text, -1) {
		town := strings.TrimRight(townAtStart().FindString(text[m[1]:]), " ")
		if !postcodeShape().MatchString(town) && !p.owner.isPerson() && ownerBefore(text[:m[0]]) != delivery {
			continue
		}
		from := max(0, m[0]-longestLabel)
		if name := nameAtEnd().FindStringSubmatchIndex(text[from:m[0]]); name != nil && looksLikeName(text[from+name[2]:from+name[3]], 2) {
			found = append(found, Match{from + name[2], from + name[3], Name})
		}
		found = append(found, Match{m[0], m[1] + len(town), kindOfClause(text[m[0]:m[1]]+town, true)})
	}
	return found
}

func greeted(text string) []candidate {
	m := greeting().FindStringSubmatchIndex(text)
	if m == nil {
		return nil
	}
	name, _, _ := strings.Cut(text[m[2]:m[3]], ". ")
	name = strings.TrimSuffix(name, ".")
	// "Hello Kitty backpack" and "Welcome To Northpine" greet nobody.
	rest := text[m[2]+len(name):]
	if rest != "" && !strings.ContainsAny(rest[:1], ".,!") && !strings.HasPrefix(rest, " (") || !looksLikeName(name, 1) || notNames[plain(strings.Fields(name)[0])] {
		return nil
	}
	return []candidate{{Match{m[2], m[2] + len(name), Name}, person}}
}

var notNames = set(`to for there world all everyone back sign log home again friend friends kitty you chaperone assistant`)

// labelled finds the values in a line such as "Name: Ada Quill, Phone: 555 0100".
func (p Place) labelled(text string) (found []candidate) {
	type label struct {
		meaning
		start, valueStart int
	}
	var labels []label
	for from := 0; ; {
		size := strings.IndexAny(text[from:], ":：")
		if size < 0 {
			break
		}
		colon := from + size
		start := labelStart(text[from:colon]) + from
		from = len(text) - len(strings.TrimLeft(text[colon:], ":：* \t"))
		if !strings.HasPrefix(text[from:], "//") && start < colon {
			labels = append(labels, label{p.meaningOf(text[start:colon]), start, from})
		}
	}
	above := unsaid
	for i, l := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1].start
		}
		value := valueAt(text[l.valueStart:end])
		if l.owner != anyone {
			above = l.owner.or(above)
		}
		for _, m := range labelledValue(l.meaning, value) {
			found = append(found, candidate{Match{l.valueStart + m.Start, l.valueStart + m.End, m.Kind}, above})
		}
	}
	return found
}

// labelStart gives where the label begins that the text ends with: after the last punctuation, and three words back at most.
func labelStart(text string) int {
	const mostWords = 3
	start := strings.LastIndexAny(text, `,;.|/("`) + 1
	for strings.Count(strings.TrimSpace(text[start:]), " ") >= mostWords {
		start += strings.IndexByte(text[start:], ' ') + 1
	}
	return start
}

// valueAt cuts a labelled value off where another part of the line begins.
func valueAt(text string) string {
	for _, separator := range []string{" | ", " / ", "; ", "\t", " ("} {
		text, _, _ = strings.Cut(text, separator)
	}
	return strings.TrimRight(text, " ,;.*/|")
}

func labelledValue(label meaning, value string) []Match {
	const longestValue = 160
	whole := func(kind Kind) []Match { return []Match{{0, len(value), kind}} }
	switch {
	case label.kind == Email:
		return emailsIn(value)
	case label.kind == Phone:
		return phonesIn(value, true)
	case value == "" || len(value) > longestValue || label.kind == None && !label.owner.isPerson() || priceShape().MatchString(value):
		return nil
	case label.kind.Family() == Name || label.kind == None && (label.owner == person || strings.HasSuffix(label.joined, "to")):
		if hasStreet(value) {
			return whole(Address)
		}
		name, _, _ := strings.Cut(value, ",")
		name, _, _ = strings.Cut(name, " <")
		if label.kind != None && looksLikeName(name, 1) || looksLikeName(name, 2) {
			return []Match{{0, len(name), cmp.Or(label.kind, Name)}}
		}
	case label.kind == None:
		if hasStreet(value) {
			return whole(Address)
		}
	case canBe(label.kind, value):
		return whole(label.kind)
	}
	return nil
}
