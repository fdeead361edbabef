package classify

import (
	"strings"
	"sync"
	"unicode"
)

// with appends a word: joined to the last one if the lexicon has the pair, or in parts if it is a compound.
func (p phrase) with(text string) phrase {
	text = fold(strings.ToLower(text))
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
