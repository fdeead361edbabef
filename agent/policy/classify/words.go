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

type word struct {
	text   string
	senses sense
}

func (w word) is(s sense) bool { return w.senses&s != 0 }

// isForm is true for one of the verbs, with or without the "s" of the third person.
func (w word) isForm(verbs ...string) bool {
	return slices.Contains(verbs, strings.TrimSuffix(w.text, "s"))
}

func (w word) isNumber() bool { return w.text != "" && w.text[0]-'0' < 10 }

// A phrase is words in a row: a name, a sentence or a part of one.
type phrase []word

func (p phrase) has(s sense) bool { return p.index(s) >= 0 }

func (p phrase) hasText(texts ...string) bool {
	return slices.ContainsFunc(p, func(w word) bool { return slices.Contains(texts, w.text) })
}

func (p phrase) index(s sense) int {
	return slices.IndexFunc(p, func(w word) bool { return w.is(s) })
}

// at returns the empty word past either end.
func (p phrase) at(i int) word {
	if i < 0 || i >= len(p) {
		return word{}
	}
	return p[i]
}

// until returns the words before the first that has one of the senses.
func (p phrase) until(s sense) phrase {
	if i := p.index(s); i >= 0 {
		return p[:i]
	}
	return p
}

// split yields the parts between words that have one of the senses.
func (p phrase) split(s sense) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		for len(p) > 0 {
			head := p.until(s)
			if len(head) > 0 && !yield(head) {
				return
			}
			p = p[min(len(p), len(head)+1):]
		}
	}
}

// joinParticle gives the first word the senses of the verb that it makes with a particle at the end, as in "Lädt das
// Guthaben auf" and "Tops the card up".
func (p phrase) joinParticle() {
	particle := p[len(p)-1]
	if len(p) < 2 || !slices.Contains(particles, particle.text) {
		return
	}
	words, verb := lexicon(), p[0].text
	if senses := words[particle.text+verb] | words[strings.TrimSuffix(verb, "s")+"_"+particle.text]; senses&verbs != 0 {
		p[0].senses, p[len(p)-1].senses = senses&verbs, plain
	}
}

var particles = strings.Fields("up out off auf ab ein aus an vor zuruck hinzu op af over in uit toe terug vast")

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
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, from := []rune(run), 0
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
				run := rest[:min(len(rest), longestWord)]
				size = len(run) - len(strings.TrimLeftFunc(run, inWord))
			}
			switch token := strings.Trim(rest[:size], "_"); {
			case isIdentifier(token) && token == ownName:
				p = append(p, word{token, self})
			case isIdentifier(token):
				p = append(p, word{token, toolName})
			case unicode.IsDigit(r):
				p = append(p, word{token, the})
			case token == "I": // not the Polish "and"
				p = append(p, word{token, person})
			case inWord(r):
				p = p.with(token)
			case unicode.Is(unicode.Sc, r):
				p = append(p, word{token, cost})
			case strings.ContainsRune(",:()—–、", r):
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
	if senses := senseOf(text); senses&(verbs|nouns) != 0 || text == "now" {
		return phrase{{text, senses}}
	}
	if splitsLeft == 0 || len(text) > longest {
		return nil
	}
	for i := len(text) - shortest; i >= 2; i-- {
		senses := lexicon()[text[:i]]
		if senses&(verbs|nouns|toward) == 0 && text[:i] != "and" {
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
		if senses := lexicon()[head]; senses&(deal|till|cart|purse) != 0 && len(head) >= shortestHead || head == "kauf" || head == "buy" || head == "kop" {
			return senses
		}
	}
	return 0
}
