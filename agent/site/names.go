package site

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var titleSeparator = regexp.MustCompile(`\s[-–—·•|»]\s|[|:]\s`)

// placeWords come before a shop's name, as in "at Northpine".
var placeWords = []string{"at", "from", "on", "bei", "von", "auf", "chez", "sur", "en", "su", "da", "bij", "hos"}

// CalledByName reports whether a text names the site of an open page by its name, as "Fellgate" names fellgate.example.
// Many names are ordinary words too, so unless the page is known to be a shop, a word such as "at" must come first.
func CalledByName(text, origin, title string, isShop bool) bool {
	const mostWords = 4
	known, words := namesOf(origin, title), wordsOf(text)
	for i := range words {
		if !isShop && (i == 0 || !slices.Contains(placeWords, words[i-1])) {
			continue
		}
		for end := i + 1; end <= min(len(words), i+mostWords); end++ {
			if slices.Contains(known, strings.Join(words[i:end], "")) {
				return true
			}
		}
	}
	return false
}

// namesOf gives a site's names, without spaces and in lower case. A page can put any word in its title, so a name from
// there counts only if the domain starts with it, or if the site is on this computer and has no domain.
func namesOf(origin, title string) (names []string) {
	const shortest = 3
	u, err := url.Parse(Of(origin))
	if err != nil {
		return nil
	}
	label, _, _ := strings.Cut(u.Hostname(), ".")
	label = strings.Join(wordsOf(label), "")
	if !Loopback(origin) && strings.ContainsFunc(label, unicode.IsLetter) {
		names = append(names, label)
	}
	parts := titleSeparator.Split(title, -1)
	for i, part := range parts {
		name, isLast := strings.Join(wordsOf(part), ""), i == len(parts)-1
		if Loopback(origin) && isLast || strings.HasPrefix(label, name) {
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) < shortest })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
