package compare

import (
	"regexp"
	"slices"
	"strings"
)

// sentence is a text cut into words. gaps[i] stands before words[i], and the last gap ends the text.
type sentence struct{ words, gaps []string }

func split(text string) sentence {
	var s sentence
	end := 0
	for _, at := range token.FindAllStringIndex(text, -1) {
		s.words, s.gaps, end = append(s.words, text[at[0]:at[1]]), append(s.gaps, text[end:at[0]]), at[1]
	}
	s.gaps = append(s.gaps, text[end:])
	return s
}

var (
	// idGap may stand between an id and its label.
	idGap    = regexp.MustCompile(`^[\s.:#=/"'*(]{1,5}$`)
	unitSign = regexp.MustCompile(`^[\s\x{a0}]?[\p{Sc}%]`)
	// recordVerbs beside a number say that it is a record's name, as in "order 1042 is placed".
	recordVerbs = set("is", "was", "has", "placed", "confirmed", "created", "received", "registered")
)

func (s sentence) word(i int) string {
	if i < 0 || i >= len(s.words) {
		return ""
	}
	return s.words[i]
}

// isAmount reports whether a word is followed by a currency, a percent sign or decimals.
func (s sentence) isAmount(i int) bool {
	next, gap := s.word(i+1), s.gaps[i+1]
	hasDecimals := (gap == "." || gap == ",") && next != "" && digits.FindString(next) == next
	return hasDecimals || unitSign.MatchString(gap) || gap == " " && isCurrency(next)
}

// label gives the words that stand before a word like a field's name, as "order number" does in "order number is 17".
func (s sentence) label(i int) []string {
	if i == 0 || !idGap.MatchString(s.gaps[i]) || s.isAmount(i) {
		return nil
	}
	if s.word(i-1) == "is" {
		i--
	}
	return append(words(s.word(i-2)), words(s.word(i-1))...)
}

// mentionsID reports whether a word follows the name of an id, or of a thing that a site makes.
func (s sentence) mentionsID(i int) bool {
	label := s.label(i)
	_, isID := idOf(label)
	return isID || len(label) > 0 && madeBySite.has(label[len(label)-1])
}

// namesNewID reports whether the text around a word says that it is an id which the site has made. A number that merely
// follows "order" or "ticket" may as well be a price.
func (s sentence) namesNewID(i int) bool {
	label := s.label(i)
	if len(label) == 0 {
		return false
	}
	last, word, gap := label[len(label)-1], s.words[i], s.gaps[i]
	switch {
	case namesNewID(label):
		return true
	case gap == "/":
		return slices.ContainsFunc(words(s.words[i-1]), records.has)
	case madeBySite.has(last) && strings.HasSuffix(gap, "#"):
		return true
	case madeBySite.has(last) || last == "reference":
		if isSerialNumber(word) || characterSwitches(word) >= 3 {
			return true
		}
	}
	hasVerb := recordVerbs[strings.ToLower(s.word(i-2))] || recordVerbs[s.word(i+1)]
	return records.has(last) && gap == " " && len(word) >= 3 && hasVerb
}

// compareTexts compares two texts word by word, without their times. It learns their ids only if nothing else differs.
func (o Options) compareTexts(a, b string, mayHoldIDs bool) string {
	if a == b {
		return sameText
	}
	a, b = o.withoutTimes(a, b)
	if a == b {
		return ATime
	}
	recorded, now := split(a), split(b)
	if !slices.Equal(recorded.gaps, now.gaps) {
		return ""
	}
	var pairs [][2]string
	for i, was := range recorded.words {
		is := now.words[i]
		generated := func() bool {
			return lookRandom(was, is) || o.holdClockReadings(was, is) || sameScheme(was, is) && (recorded.namesNewID(i) || now.namesNewID(i))
		}
		switch {
		case was == is, o.Carried.knows(was, is) && (len(was) >= longID || recorded.mentionsID(i)):
		case mayHoldIDs && generated() && o.isNewID(was, is):
			pairs = append(pairs, [2]string{was, is})
		default:
			return ""
		}
	}
	for _, pair := range pairs {
		o.Carried.learn("", pair[0], pair[1])
	}
	return AnID
}
