package classify

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Each letter in lookAlikes is drawn like, or written for, the Latin one at the same place in latin.
var (
	lookAlikes = []rune("аеорсухіјѕԁкмтвнАЕОРСУХІЈЅКМТВНαεορνικυτΑΒΕΖΗΙΚΜΝΟΡΤΥΧıłŁøØđɑɡ")
	latin      = []rune("aeopcyxijsdkmtbhAEOPCYXIJSKMTBHaeopvikutABEZHIKMNOPTYXilLoOdag")
)

// skeleton drops accents and invisible characters and makes look-alike letters Latin. The lexicon passes through it
// too, so real Cyrillic and Greek words still match.
func skeleton(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var out strings.Builder
	for _, r := range norm.NFKD.String(text) {
		switch {
		case r < utf8.RuneSelf:
			out.WriteRune(r)
		case r == '“' || r == '”' || r == '„':
			out.WriteByte('"')
		case r == 'ß':
			out.WriteString("ss")
		case r == 'æ':
			out.WriteString("ae")
		case unicode.In(r, unicode.Mn, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
		default:
			if i := slices.Index(lookAlikes, r); i >= 0 {
				r = latin[i]
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

// nameWords splits an identifier or a path in any naming style.
func nameWords(name string) (p phrase) {
	const longestName = 1024
	name = skeleton(name[:min(len(name), longestName)])
	for runVerb := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, from := []rune(runVerb), 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || unicode.IsUpper(letters[i]) &&
				(unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
				p, from = p.with(string(letters[from:i])), i
			}
		}
	}
	return p
}

// sentences yields a description's sentences. Each is valid until the next. The tool's own name counts as "this".
func sentences(text, ownName string) iter.Seq[phrase] {
	const longestSentence, longestWord = 200, 300
	text = skeleton(text)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	inNumber := func(r rune) bool { return inWord(r) || r == '.' || r == ',' }
	return func(yield func(phrase) bool) {
		var p phrase
		for rest := text; rest != ""; {
			r, size := utf8.DecodeRuneInString(rest)
			if unicode.IsDigit(r) {
				size = len(strings.TrimRight(rest[:len(rest)-len(strings.TrimLeftFunc(rest, inNumber))], ".,"))
			} else if inWord(r) {
				runVerb := rest[:min(len(rest), longestWord)]
				size = len(runVerb) - len(strings.TrimLeftFunc(runVerb, inWord))
			}
			label := labelLength(text, len(text)-len(rest))
			size = max(size, label)
			switch token := strings.Trim(rest[:size], "_"); {
			case label > 0:
				p = append(p, word{token, neutral})
			case isIdentifier(token) && token == ownName:
				p = append(p, word{token, thisTool})
			case isIdentifier(token):
				p = append(p, word{token, toolName})
			case unicode.IsDigit(r):
				p = append(p, word{token, determiner})
			case token == "I": // not the Polish "and"
				p = append(p, word{token, person})
			case inWord(r):
				p = p.with(token)
			case unicode.Is(unicode.Sc, r):
				p = append(p, word{token, price})
			case strings.ContainsRune(",:()—–•、", r):
				p = append(p, word{token, comma})
			}
			rest = rest[size:]
			if len(p) > 0 && (strings.ContainsRune(".!?;\n。", r) || rest == "" || len(p) >= longestSentence) {
				if !yield(p) {
					return
				}
				p = p[:0]
			}
		}
	}
}

var closingMarks = map[byte]byte{'"': '"', '\'': '\'', '`': '`', '{': '}'}

// labelLength returns the length of the quoted value or the JSON example that starts at a place in a text, or 0. Such
// a label names data and says nothing of what the tool does, unless it is the label of a button.
func labelLength(text string, at int) int {
	const longestQuote, longestExample = 40, 300
	closing, opens := closingMarks[text[at]]
	if !opens || at == 0 || !strings.ContainsRune(" \n([:=/", rune(text[at-1])) {
		return 0
	}
	longest := longestQuote
	if closing == '}' {
		longest = longestExample
	}
	end := strings.IndexByte(text[at+1:min(len(text), at+longest)], closing)
	if end < 0 || strings.HasPrefix(text[at+end+2:], " button") {
		return 0
	}
	return end + 2
}

// isIdentifier is true for snake_case and lowerCamelCase.
func isIdentifier(token string) bool {
	return strings.Contains(token, "_") || len(token) > 4 && token[0]-'a' < 26 && strings.ContainsFunc(token[2:], unicode.IsUpper)
}

// with appends a word: joined to the last one if the lexicon has the pair, or in parts if it is a compound.
func (p phrase) with(text string) phrase {
	text = skeleton(strings.ToLower(text))
	if strings.ContainsFunc(text, isEastAsian) {
		return p.withKnownParts(text)
	}
	if n := len(p) - 1; n >= 0 && pairOpeners()[strings.TrimSuffix(p[n].text, "s")] {
		pair := p[n].text + "_"
		if senses := lexicon()[pair+text] | lexicon()[strings.TrimSuffix(p[n].text, "s")+"_"+text]; senses != 0 {
			p[n] = word{pair + text, senses}
			return p
		}
	}
	if senses := senseOf(text); senses != 0 {
		return append(p, word{text, senses})
	}
	// German writes an umlaut as two letters where a name must be ASCII.
	for _, spelling := range []string{text, umlauts().Replace(text)} {
		if parts := compound(spelling, 3); parts != nil {
			return append(p, parts...)
		}
	}
	if senses := rootOf(text); senses != 0 {
		return append(p, word{text, senses})
	}
	return append(p, word{text, headOf(text)})
}

func isEastAsian(r rune) bool {
	return r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// withKnownParts appends the known words of a text that has no spaces between its words or before its endings.
func (p phrase) withKnownParts(text string) phrase {
	const longest = 30
	for text != "" {
		n := min(len(text), longest)
		for n > 1 && lexicon()[text[:n]] == 0 {
			n--
		}
		if n > 1 {
			p = append(p, word{text[:n], lexicon()[text[:n]]})
		}
		text = text[n:]
	}
	return p
}

var umlauts = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("ae", "a", "oe", "o", "ue", "u") })

// compound splits "placeorder" or "Zahlungsart" into known words, and returns nil if that cannot be done.
func compound(text string, splitsLeft int) phrase {
	const shortest, longest = 3, 40
	if senses := senseOf(text); senses&(anyVerb|anyNoun) != 0 || text == "now" {
		return phrase{{text, senses}}
	}
	if splitsLeft == 0 || len(text) > longest {
		return nil
	}
	for i := len(text) - shortest; i >= 2; i-- {
		senses := lexicon()[text[:i]]
		if senses&(anyVerb|anyNoun|englishTo) == 0 && text[:i] != "and" {
			continue
		}
		for _, rest := range []string{text[i:], strings.TrimPrefix(text[i:], "s")} {
			if tail := compound(rest, splitsLeft-1); tail != nil {
				return append(phrase{{text[:i], senses}}, tail...)
			}
		}
	}
	return nil
}

// headOf gives a compound whose first part is unknown, such as "Sofortkauf" or "quickbuy", the sense of its last.
func headOf(text string) sense {
	const shortestHead, longestHead = 6, 16
	for i := max(2, len(text)-longestHead); i <= len(text)-3; i++ {
		head := text[i:]
		if senses := lexicon()[head]; senses&(transaction|checkout|cart|paymentSource) != 0 && len(head) >= shortestHead || head == "kauf" || head == "buy" || head == "kop" {
			return senses
		}
	}
	return 0
}
