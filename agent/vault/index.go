package vault

import (
	"slices"
	"strings"

	"github.com/coregx/ahocorasick"
)

// The search looks for this many first letters of each form, which keeps the automaton small however long the forms are.
const stemSize = 7

// An index finds known values in a text. A search costs the text's length, whatever the number of values.
type index struct {
	forms map[string]*form
	// lengths lists, in rising order, the lengths of the forms that start with a stem.
	lengths map[string][]int
	// automaton finds stems. It is nil from the moment a stem is added until the next search.
	automaton *ahocorasick.Automaton
	// literals are values made of punctuation, of which folding leaves too little.
	literals map[string]*form
	scratch  folded
}

func (x *index) empty() bool { return len(x.forms)+len(x.literals) == 0 }

func (x *index) put(key string, entry form) {
	if x.forms == nil {
		x.forms, x.lengths = map[string]*form{}, map[string][]int{}
	}
	f := x.forms[key]
	switch {
	case f == nil:
		f = &entry
		x.forms[key] = f
	case f.partial && !entry.partial, f.secret.mayBeCoincidence() && !entry.secret.mayBeCoincidence():
		entry.wholeWord = entry.wholeWord && f.wholeWord
		*f = entry
	case f.breaks != entry.breaks:
		f.breaks = anyBreaks
	}
	entry.secret.forms = append(entry.secret.forms, f)
	stem := key[:min(len(key), stemSize)]
	if x.lengths[stem] == nil {
		x.automaton = nil
	}
	if i, found := slices.BinarySearch(x.lengths[stem], len(key)); !found {
		x.lengths[stem] = slices.Insert(x.lengths[stem], i, len(key))
	}
}

// exactly gives the secret that is the whole of a text, or nil.
func (x *index) exactly(text string) *secret {
	if f := x.forms[string(fold(text, &x.scratch).letters)]; f != nil {
		return f.secret
	}
	return nil
}

func (x *index) stemsIn(letters []byte) []ahocorasick.Match {
	if len(x.lengths) == 0 {
		return nil
	}
	if x.automaton == nil {
		builder := ahocorasick.NewBuilder()
		for stem := range x.lengths {
			builder.AddPattern([]byte(stem))
		}
		x.automaton, _ = builder.Build() // It fails only without stems, or with an empty one.
	}
	return x.automaton.FindAllOverlapping(letters)
}

// find returns the places of known values in text, in no order. They may overlap.
func (x *index) find(text string) (spans []span) {
	if x.empty() || len(text) < shortestForm {
		return nil
	}
	search := func(l layer) {
		add := func(start, end int, f *form) { spans = append(spans, span{l.origin(start), l.origin(end), f.secret}) }
		x.findForms(l.text, add)
		for literal, f := range x.literals {
			for from := 0; strings.Contains(l.text[from:], literal); {
				from += strings.Index(l.text[from:], literal) + len(literal)
				add(from-len(literal), from, f)
			}
		}
	}
	if len(x.literals) > 0 || escapesMoreThanPunctuation(text, `\%`) {
		layers(layer{text: text}, search)
		return spans
	}
	// Unlike "%41", an HTML entity is hardly ever one by chance, so a text with no other escapes is searched only without them.
	plain, _ := layer{text: text}.unescaped("&")
	if escapesMoreThanPunctuation(plain.text, `\%&`) {
		layers(plain, search)
	} else {
		search(plain)
	}
	return spans
}

func (x *index) findForms(text string, add func(start, end int, f *form)) {
	f := fold(text, &x.scratch)
	for _, stem := range x.stemsIn(f.letters) {
		match, size := x.longestAt(f, stem.Start, x.lengths[string(f.letters[stem.Start:stem.End])])
		if match == nil {
			continue
		}
		start, end := f.start(stem.Start), f.end(stem.Start+size-1)
		if strings.HasSuffix(text[:start], match.lead) {
			start -= len(match.lead)
		}
		if strings.HasPrefix(text[end:], match.trail) {
			end += len(match.trail)
		}
		add(start, end, match)
	}
}

func (x *index) longestAt(f *folded, i int, sizes []int) (match *form, size int) {
	for _, size := range slices.Backward(sizes) {
		if i+size > len(f.letters) {
			continue
		}
		match := x.forms[string(f.letters[i:i+size])]
		if match != nil && (!match.wholeWord || f.wordEdge(i) && f.wordEdge(i+size)) &&
			(match.breaks == anyBreaks || match.breaks == f.breaks(i, i+size)) {
			return match, size
		}
	}
	return nil, 0
}
