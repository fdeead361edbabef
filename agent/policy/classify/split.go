package classify

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Each letter in lookAlikes is drawn like, or written for, the Latin one at the same place in latin.
var (
	lookAlikes = []rune("аеорсухіјѕԁкмтвнАЕОРСУХІЈЅКМТВНαεορνικυτΑΒΕΖΗΙΚΜΝΟΡΤΥΧıłŁøØđɑɡ")
	latin      = []rune("aeopcyxijsdkmtbhAEOPCYXIJSKMTBHaeopvikutABEZHIKMNOPTYXilLoOdag")
)

// fold drops accents and invisible characters and makes look-alike letters Latin. The lexicon passes through it
// too, so real Cyrillic and Greek words still match.
func fold(text string) string {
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
	name = fold(name[:min(len(name), longestName)])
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
	text = fold(text)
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
	return strings.Contains(token, "_") || len(token) > 4 && token[0] >= 'a' && token[0] <= 'z' && strings.ContainsFunc(token[2:], unicode.IsUpper)
}
