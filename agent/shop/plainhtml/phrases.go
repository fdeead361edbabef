package plainhtml

import (
	"strings"
	"unicode"

	"chaperone/agent/order/words"

	"golang.org/x/text/unicode/norm"
)

// fold leaves a text's words and numbers, in lower case and without accents, with one space between them.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return ' '
	}, norm.NFD.String(text))), " ")
}

// foldName is fold for a name in code. It also splits "addToCart" into its words.
func foldName(name string) string { return strings.TrimSpace(string(words.Split(name))) }

// phrases are matched as whole words. One that ends in * matches the beginning of a word.
type phrases words.List

// newPhrases takes phrases that are separated by commas.
func newPhrases(list string) phrases { return phrases(words.NewList(list)) }

// inFolded reports whether a text that fold or foldName gave holds one of the phrases.
func (p phrases) inFolded(folded string) bool {
	return words.List(p).In(words.Text(" " + folded + " "))
}

// inText reports whether a text as it stands in a page holds one of the phrases.
func (p phrases) inText(text string) bool { return p.inFolded(fold(text)) }

// inNamesOf reports whether an element's id, class, name or itemprop holds one of the phrases.
func (p phrases) inNamesOf(n *node) bool { return p.inFolded(markupNames(n)) }
