package contact

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/coregx/ahocorasick"
)

// A long text is read only around its cues: the stems of the words for contact data and its owners, and these.
// A stem lacks its word's first letter, which may be a capital.
var otherCues = []string{
	"@", "ame:", "ame*", "Tel", "ill to", "old to", "ent to", "end to", "eft at",
	"Hello", "Hi ", "Hi,", "Hey", "Dear", "Welcome", "Thank", " in as", "Hallo", "Willkommen", "Danke", "et als", "Bonjour", "Merci",
	"Hola", "Gracias", "Ciao", "Olá", "Hej", "Hei", "nvío", "éléphone", "eléfono", "traße", "mpfänger", "〒",
}

var cues = sync.OnceValue(func() *ahocorasick.Automaton {
	const shortest, longest = 5, 6
	stems := slices.Concat(otherCues, deliveryStems)
	add := func(term string) {
		if len(term) >= shortest && term[0] < 0x80 {
			stems = append(stems, term[1:min(len(term), longest)], strings.ToUpper(term[:min(len(term), longest)]))
		} else if len(term) >= shortest {
			stems = append(stems, term)
		}
	}
	for term, kind := range kindTerms {
		if kind != AddressPart && kind != City {
			add(term)
		}
	}
	for term, o := range ownerTerms {
		if o.isPerson() {
			add(term)
		}
	}
	automaton, _ := ahocorasick.NewBuilder().AddStrings(stems).Build() // It fails only without stems, or with an empty one.
	return automaton
})

// linesToRead splits a text into lines, and says of each whether it may begin contact data. In a short text, each may.
func linesToRead(text string) (lines []line, cued []bool) {
	if len(text) <= shortText {
		lines = linesOf(text)
		return lines, slices.Repeat([]bool{true}, len(lines))
	}
	found := cues().FindAll([]byte(text), -1)
	if len(found) == 0 {
		return nil, nil
	}
	// A name and a street may stand above the line that has the cue.
	const linesAbove = 3
	lines = linesOf(text)
	cued = make([]bool, len(lines))
	for _, cue := range found {
		next := sort.Search(len(lines), func(i int) bool { return lines[i].start > cue.Start })
		for i := max(0, next-1-linesAbove); i < next; i++ {
			cued[i] = true
		}
	}
	return lines, cued
}
