package contact

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// pattern compiles on first use, as most commands read no text.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const (
	capitalised = `\p{Lu}[\p{L}'’.-]*`
	// caseless is a word of a script without capitals, such as Arabic or Thai.
	caseless   = `\p{Lo}[\p{Lo}\p{M}]*`
	eastAsian  = `[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]`
	house      = `\d{1,5} ?[A-Za-z]?(?:[/-]\d{1,4})?\b`
	streetName = capitalised + `(?: (?:\p{Ll}{1,3} )?` + capitalised + `){0,3}`
	fullName   = capitalised + `(?: (?:(?:van|von|de|der|den|del|da|di|la|le|bin|al) )*` + capitalised + `){0,3}`
)

var (
	emailShape = pattern(`[\p{Latin}\d][\p{Latin}\d._%+'-]*@[\p{Latin}\d-]+(?:\.[\p{Latin}\d-]+)*\.[A-Za-z]{2,}`)
	phoneShape = pattern(`(?:\+|\(|\b)\d[\d ()./\x{a0}-]{4,22}\d\b`)
	// A number of this shape is a phone's without any word that says so.
	plainPhone        = pattern(`^(?:\+[1-9]|\(?0[1-9]\d{0,4}\)?[ ./-]|0[67]\d{8,9}$|00[1-9]\d* |(?:1[ -])?\(?[2-9]\d\d\)?[ .-]?\d{3}[ .-]\d{4}$)`)
	otherNumberBefore = pattern(`(?i)(?:[#/=_-]|\b(?:isbn|ean|sku|model|order|item|part|tracking|reference)(?: no\.?| number)?:? )$`)
	dateShape         = pattern(`^(?:\d\d?[./-]\d\d?[./-]\d{2,4}|\d{4}-\d\d-\d\d)(?: |$)`)

	streetShape = pattern(strings.Join([]string{
		`\b(?:(?i:unit|flat|apt\.?|suite) \w+, )?` + house + `,? (?:(?:` + capitalised + `|\d+(?:st|nd|rd|th)) ){1,4}(?i:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|row|close|court|ct|` +
			`place|pl|square|terrace|crescent|boulevard|blvd|walk|quay|gardens|grove|hill|mews|parade|parkway|pkwy|highway|circle|trail|rise|wharf)\b`,
		`\b` + house + `(?: bis| ter)?,? (?i:rue|avenue|av\.|boulevard|bd|chemin|allée|impasse|place|quai|route|cours)(?: [\p{L}'’-]+){1,4}`,
		`(?:` + capitalised + ` )?(?:\p{Lu}[\p{L}-]*)?(?i:straße|strasse|str\.|weg|gasse|platz|allee|damm|ufer|straat|laan|gracht|kade|plein|` +
			`gatan|vägen|vej|gade|veien|vegen|gata|katu) ` + house,
		`\b(?:Via|Viale|Piazza|Corso|Calle|C/|Carrer|Avenida|Avda\.|Av\.|Paseo|Plaza|Rua|Travessa|[Uu]l\.)(?: [\p{L}'’.-]+){1,5},? (?:n[º°.] ?)?` + house,
		`〒 ?\d{3}-?\d{4}[^\n、。]*|\p{Han}{2,3}[都道府県][\p{Han}\p{Hiragana}\p{Katakana}]+\d[\d丁目番号-]*`,
	}, "|"))
	// Any capitalised words with a house number are a street if a town with its postcode follows.
	streetBeforeTown = pattern(`(\b` + house + ` ` + streetName + `|` + streetName + ` ` + house + `), (?:\p{Lu}|\d{4})`)
	// Under a heading that announces an address, any words with a house number before or after them are a street.
	anyStreet = pattern(`^(?:` + house + `,? \p{L}[\p{L} '’.-]+|\p{L}[\p{L} '’.-]+,? ` + house + `)(?:$|,)`)
	// A postcode stands at either end of its clause, or alone in it.
	postcodeShape = pattern(`\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]\d[\dW] [A-Z]\d[A-Z\d]{2}|\d{4} ?[A-Z]{2}|\d{5}-\d{3,4}|\d{2,4}-\d{3,4}|\d{3} \d\d|\d{4,6})\b`)
	priceShape    = pattern(`\p{Sc}|\d[.,]\d\d\b|\b(?:EUR|USD|GBP|CHF|SEK|NOK|DKK|PLN|JPY|kr)\b|×`)

	nameShape = pattern(`^` + fullName + `$|^` + eastAsian + `{1,5}[ 　]?` + eastAsian + `{1,5}$|^` + caseless + `(?: ` + caseless + `){1,3}$`)
	// nameAtEnd is the name that stands before a street in the same sentence.
	nameAtEnd = pattern(`(` + capitalised + ` ` + fullName + `)(?:, | at | - | \(| <)$`)
	// townAtStart is the town and postcode that follow a street in the same sentence.
	townAtStart = pattern(`^(?:(?:,| in) (?:(?:\d{3} \d\d|\d[\d-]{2,8}|\d[A-Z]{2}|\d[A-Z]\d|\p{Lu}[\p{L}\d'’-]*)(?: |\b))+){1,3}`)
	greeting    = pattern(`(?:^|[.!|] )(?i:hello|hi|hey|dear|sorry|welcome back|welcome|thank you|thanks|hallo|willkommen zurück|danke|bonjour|merci|hola|gracias|` +
		`ciao|olá|hej|hei|(?:you are |you're )?(?:signed|logged) in as|angemeldet als),? (?:M(?:rs?|s)\.? |Herr |Frau )?(` + fullName + `)`)
)

func emailsIn(text string) (found []Match) {
	const longestSide = 80
	for from := 0; ; {
		at := strings.IndexByte(text[from:], '@')
		if at < 0 {
			return found
		}
		at += from
		start := max(from, at-longestSide)
		from = at + 1
		if at == 0 || text[at-1] == '"' || text[at-1] == ' ' {
			continue
		}
		if m := emailShape().FindStringIndex(text[start:min(len(text), at+longestSide)]); m != nil && start+m[0] < at {
			if from = start + m[1]; !isPicture(text[:from]) {
				found = append(found, Match{start + m[0], from, Email})
			}
		}
	}
}

// isPicture is true for a file name such as tent@2x.png.
func isPicture(name string) bool {
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "png", "jpg", "jpeg", "webp", "gif", "svg", "avif":
		return true
	}
	return false
}

// phonesIn finds phone numbers. Unless the text is known to name one, a number must look like one by itself.
func phonesIn(text string, named bool) (found []Match) {
	for _, m := range phoneShape().FindAllStringIndex(text, -1) {
		number := text[m[0]:m[1]]
		inWord := otherNumberBefore().MatchString(text[max(0, m[0]-16):m[0]])
		if n := countDigits(number); n <= 15 && !inWord && !dateShape().MatchString(number) && (named && n >= 7 || n >= 9 && plainPhone().MatchString(number)) {
			found = append(found, Match{m[0], m[1], Phone})
		}
	}
	return found
}

func countDigits(text string) (n int) {
	for _, r := range text {
		if unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

func hasStreet(text string) bool { return countDigits(text) > 0 && streetShape().MatchString(text) }

// looksLikeName is true for at least that many capitalised words, which are not a label.
func looksLikeName(text string, words int) bool {
	if len(text) > longestLabel || !nameShape().MatchString(text) {
		return false
	}
	m := meaningOf(text)
	first, _ := utf8.DecodeRuneInString(text)
	mayLackSpaces := unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	return (strings.Count(text, " ")+1 >= words || mayLackSpaces) && m.kind == None && m.owner == unsaid
}

// canBe rules out the values that a field of this kind holds when it has no contact data: a switch, a link, a remark.
func canBe(kind Kind, text string) bool {
	switch text = strings.TrimSpace(text); {
	case text == "", strings.HasPrefix(text, "http"), strings.HasPrefix(text, "/"), strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}"):
		return false
	case kind == Email:
		return strings.Contains(text, "@")
	case kind == Phone:
		return countDigits(text) >= 6
	case kind == Postcode:
		return countDigits(text) > 0 && len(text) <= 12
	case kind == Address:
		return countDigits(text) > 0 && strings.ContainsFunc(text, unicode.IsLetter) || strings.ContainsAny(text, ",\n") ||
			strings.Contains(text, " ") && !isLowerCase(rune(text[0]))
	case kind == AddressPart, kind == Identity:
		return true
	}
	return strings.ContainsFunc(text, unicode.IsLetter)
}
