package contact

import (
	"slices"
	"strings"
	"unicode"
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
	goesTo        = pattern(`(?i)\b(?:(?:deliver|ship|sen[dt]|bill|dispatch|post|mail|arriv|text|SMS)\w*(?: [\w']+){0,4} (?:to|at)|left at|(?:parcel|package|order) for|` +
		`(?:i|we) (?:live|am|are) (?:at|in|on)|i'm|lives? (?:at|in|on)|(?:my|your) [\w ]{0,12}(?:address|number|phone|mobile)|(?:call|reach) (?:you|me)|` +
		`\w*liefer\w*(?: \w+){0,3} (?:an|nach)|wohne|livr\pL*|habite|bezorg\w*|env[ií]\pL*|entreg\w*|consegn\w*|sped\w*)|届`)
	comesFrom = pattern(`(?i)\b(?:us|our|store|shop|branch|hotel|restaurant|pick(?:ed)? ?up|collect\w*|returns?|support|\w*service|author|` +
		`uns\w*|filiale|abhol\w*|nous|notre|magasin|tienda)\b`)
)

// inLine finds the contact data in one line that is not a heading.
func (p Place) inLine(l line, thorough bool) []candidate {
	found := p.labelled(l.text)
	loose := emailsIn(l.text)
	if (thorough || len(l.text) <= shortLine || len(loose) > 0 || mentionsDelivery(l.text)) && strings.ContainsAny(l.text, "0123456789") {
		loose = slices.Concat(loose, phonesIn(l.text, false), p.addressesIn(l.text), postcodesIn(l.text))
	}
	for _, m := range loose {
		loose = append(loose, nameBefore(l.text, m.Start)...)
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

// addressesIn finds each street in a sentence, with the town after it. "500 GB Hard Drive" looks like a street too, so
// one counts only with a postcode, or where the words or the place say that it is one.
func (p Place) addressesIn(text string) (found []Match) {
	add := func(start, end int, isKnownShape bool) {
		town := throughPostcode(strings.TrimRight(townAtStart().FindString(text[end:]), " "))
		announced := p.owner.isPerson() || ownerBefore(text[:start]) == delivery
		hasPostcode := postcodeShape().MatchString(town) && strings.ContainsFunc(town, unicode.IsLower) && !priceShape().MatchString(town)
		if hasPostcode || announced && (isKnownShape || nameBefore(text, start) != nil) || isKnownShape && postcodeShape().MatchString(town) {
			found = append(found, Match{start, end + len(town), kindOfClause(text[start:end]+town, true)})
		}
	}
	for _, m := range streetShape().FindAllStringIndex(text, -1) {
		add(m[0], m[1], true)
	}
	for _, m := range streetBeforeTown().FindAllStringSubmatchIndex(text, -1) {
		start := m[2]
		// In "Shipping to Am Hang 2", the first words only look like a part of the street.
		if lead := goesTo().FindStringIndex(text[start:m[3]]); lead != nil && lead[0] == 0 && strings.HasPrefix(text[start+lead[1]:m[3]], " ") {
			start += lead[1] + 1
		}
		add(start, m[3], false)
	}
	return found
}

// throughPostcode cuts off the clauses that follow the one with the postcode, such as the country.
func throughPostcode(text string) string {
	first := strings.IndexByte(text, ',') + 1
	if postcode := postcodeShape().FindStringIndex(text[first:]); first > 0 && postcode != nil {
		end := first + postcode[1]
		if comma := strings.IndexByte(text[end:], ','); comma >= 0 && strings.ContainsFunc(text[first:end+comma], unicode.IsLower) {
			return text[:end+comma]
		}
	}
	return text
}

// nameBefore finds the name in "Ada Quill, 4 Quay Lane" or "Ada Quill <ada@…>", given where the rest starts.
func nameBefore(text string, start int) []Match {
	from := max(0, start-longestLabel)
	if name := nameAtEnd().FindStringSubmatchIndex(text[from:start]); name != nil {
		found := Match{from + name[2], from + name[3], Name}
		if _, after, introduced := strings.Cut(text[found.Start:found.End], "'m "); introduced {
			found.Start = found.End - len(after)
		}
		if looksLikeName(text[found.Start:found.End], 2) {
			return []Match{found}
		}
	}
	return nil
}

var namedPostcode = pattern(`(?i:post(?:al )?code|zip(?: code)?|PLZ) "?([A-Z\d]*\d[A-Z\d]*(?:[ -][A-Z\d]*\d[A-Z\d]*)?)\b`)

func postcodesIn(text string) (found []Match) {
	for _, m := range namedPostcode().FindAllStringSubmatchIndex(text, -1) {
		found = append(found, Match{m[2], m[3], Postcode})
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
