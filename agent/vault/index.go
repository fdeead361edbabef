package vault

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const (
	shortestForm = 3
	stemSize     = 8
	// A longer value is indexed in overlapping pieces. That bounds the work at each place of a text, and finds most of
	// a value that was cut short.
	pieceSize = 96
	// From these lengths on, a value is found inside other words too.
	looseMixed, looseLetters = 10, 12
	// Below this length, digits with other separators are another number: 10115 is not 101.15.
	regroupedDigits = 7
	phoneTail       = 9
	filterBits      = 20
)

// An index finds known values in a text. Adding one costs its length, and a search costs the text's.
type index struct {
	forms map[string]*form
	// lengths lists, in rising order, the lengths of the forms that start with a stem.
	lengths map[uint64][]int
	// filter has a bit set for each stem, which spares most places the map.
	filter []uint64
	// literals are values made of punctuation, of which folding leaves too little.
	literals map[string]*secret
	// literalLengths lists the lengths of those that start with the same bytes.
	literalLengths map[string][]int
	scratch        folded
}

// A form is one folded spelling of a secret.
type form struct {
	secret    *secret
	wholeWord bool
	// breaks is the number of word edges that a match must have inside it, or anyBreaks.
	breaks int
	// lead and trail are the punctuation around the value, which a match takes along if it is there.
	lead, trail string
	// partial forms give way to a secret that is this text and no more.
	partial bool
}

const anyBreaks = -1

func (x *index) empty() bool { return len(x.forms)+len(x.literals) == 0 }

// add reports whether the index finds more than it did.
func (x *index) add(s *secret) (grew bool) {
	s.forms = []*form{}
	if isOrdinary(s.text, s.label) {
		return false
	}
	if x.forms == nil {
		x.forms, x.lengths = map[string]*form{}, map[uint64][]int{}
		x.literals, x.literalLengths = map[string]*secret{}, map[string][]int{}
		x.filter = make([]uint64, 1<<filterBits/64)
	}
	before := len(x.forms)
	layers(s.text, func(l layer) { x.addText(s, l.text, false) })
	if strings.ContainsAny(s.text, `\%&`) { // In lower case, "\B" becomes an escape, which a search takes off with the real ones.
		for _, spelling := range []string{strings.ToLower(s.text), strings.ToUpper(s.text), norm.NFD.String(s.text)} {
			layers(spelling, func(l layer) { x.addText(s, l.text, false) })
		}
	}
	if len(s.forms) == 0 {
		return x.addLiteral(s)
	}
	for _, part := range append(partsOf(s.text), base64Forms(s.text)...) {
		x.addText(s, part, true)
	}
	// An international number is also written without its country code.
	if digits := fold(s.text, &x.scratch).letters; s.text[0] == '+' && len(digits) > phoneTail && allDigits(string(digits)) {
		x.put(string(digits[len(digits)-phoneTail:]), form{secret: s, breaks: anyBreaks, partial: true})
	}
	return len(x.forms) > before
}

func (x *index) addText(s *secret, text string, partial bool) {
	f := fold(text, &x.scratch)
	key := string(f.letters)
	if len(key) < shortestForm {
		return
	}
	entry := form{secret: s, breaks: anyBreaks, partial: partial}
	entry.lead = strings.TrimSpace(text[:f.places[0].start])
	entry.trail = strings.TrimSpace(text[f.places[len(key)-1].end:])
	lettersOnly := !strings.ContainsAny(key, "0123456789")
	entry.wholeWord = len(key) < looseMixed || lettersOnly && len(key) < looseLetters && !partial
	if lettersOnly && len(key) < stemSize || allDigits(key) && len(key) < regroupedDigits {
		entry.breaks = f.breaks(0, len(key))
	}
	for start := 0; start+pieceSize < len(key); start += pieceSize / 2 {
		x.put(key[start:start+pieceSize], entry)
	}
	x.put(key[max(0, len(key)-pieceSize):], entry)
}

func (x *index) put(key string, entry form) {
	f := x.forms[key]
	switch {
	case f == nil:
		f = &entry
		x.forms[key] = f
	case f.partial && !entry.partial:
		entry.wholeWord = entry.wholeWord && f.wholeWord
		*f = entry
	case f.breaks != entry.breaks:
		f.breaks = anyBreaks
	}
	entry.secret.forms = append(entry.secret.forms, f)
	stem := stemOf([]byte(key))
	word, bit := filterPlace(stem)
	x.filter[word] |= bit
	if len(key) < stemSize {
		return
	}
	if i, found := slices.BinarySearch(x.lengths[stem], len(key)); !found {
		x.lengths[stem] = slices.Insert(x.lengths[stem], i, len(key))
	}
}

// stemOf packs a form's first letters into a number.
func stemOf(letters []byte) (stem uint64) {
	if len(letters) >= stemSize {
		return binary.LittleEndian.Uint64(letters)
	}
	for i, c := range letters {
		stem |= uint64(c) << (8 * i)
	}
	return stem
}

func (x *index) mayHave(stem uint64) bool {
	word, bit := filterPlace(stem)
	return x.filter[word]&bit != 0
}

func filterPlace(stem uint64) (word, bit uint64) {
	hash := stem * 0x9E3779B97F4A7C15 >> (64 - filterBits)
	return hash / 64, 1 << (hash % 64)
}

const literalStem = 6

func (x *index) addLiteral(s *secret) bool {
	// Rules and masks such as "------" and "******" are no secrets.
	if len(s.text) < literalStem || len(s.text) > pieceSize || strings.Trim(s.text, s.text[:1]+" •") == "" {
		return false
	}
	x.literals[s.text] = s
	if stem := s.text[:literalStem]; !slices.Contains(x.literalLengths[stem], len(s.text)) {
		x.literalLengths[stem] = append(x.literalLengths[stem], len(s.text))
	}
	return true
}

// partsOf returns the lines and clauses of a value that would give it away alone, such as the street of an address.
func partsOf(text string) []string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ',' || r == ';' })
	if len(parts) < 2 {
		return nil
	}
	return slices.DeleteFunc(parts, func(part string) bool {
		return len(fold(part, nil).letters) < looseMixed || isOrdinary(part, "")
	})
}

// base64Forms returns the value's encoding, and the characters that it alone decides at each alignment in a longer one.
func base64Forms(text string) []string {
	const shortest, longest = 6, 256
	if len(text) < shortest || len(text) > longest {
		return nil
	}
	forms := []string{base64.StdEncoding.EncodeToString([]byte(text))}
	for shift := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, shift), text...))
		if core := encoded[(shift*8+5)/6 : (shift+len(text))*8/6]; len(core) >= looseMixed {
			forms = append(forms, core)
		}
	}
	return forms
}

// find returns the places of known values in text, in no order. They may overlap.
func (x *index) find(text string) (spans []span) {
	if x.empty() || len(text) < shortestForm {
		return nil
	}
	layers(text, func(l layer) {
		add := func(start, end int, s *secret) { spans = append(spans, span{l.origin(start), l.origin(end), s}) }
		x.findForms(l.text, add)
		for i := 0; len(x.literals) > 0 && i+literalStem <= len(l.text); i++ {
			for _, size := range x.literalLengths[l.text[i:i+literalStem]] {
				if s := x.literals[l.text[i:min(len(l.text), i+size)]]; s != nil {
					add(i, i+len(s.text), s)
				}
			}
		}
	})
	return spans
}

func (x *index) findForms(text string, add func(start, end int, s *secret)) {
	f := fold(text, &x.scratch)
	for i := range f.letters {
		match, size := x.longestAt(f, i)
		if match == nil {
			continue
		}
		start, end := int(f.places[i].start), int(f.places[i+size-1].end)
		if strings.HasSuffix(text[:start], match.lead) {
			start -= len(match.lead)
		}
		if strings.HasPrefix(text[end:], match.trail) {
			end += len(match.trail)
		}
		add(start, end, match.secret)
	}
}

func (x *index) longestAt(f *folded, i int) (match *form, size int) {
	rest := f.letters[i:]
	stem := stemOf(rest)
	if x.mayHave(stem) {
		for _, size := range slices.Backward(x.lengths[stem]) {
			if match := x.formAt(f, i, size); match != nil {
				return match, size
			}
		}
	}
	for size := min(stemSize-1, len(rest)); f.wordEdge(i) && size >= shortestForm; size-- {
		if f.wordEdge(i+size) && x.mayHave(stem&(1<<(8*size)-1)) {
			if match := x.formAt(f, i, size); match != nil {
				return match, size
			}
		}
	}
	return nil, 0
}

func (x *index) formAt(f *folded, i, size int) *form {
	if i+size > len(f.letters) {
		return nil
	}
	match := x.forms[string(f.letters[i:i+size])]
	if match == nil || match.wholeWord && (!f.wordEdge(i) || !f.wordEdge(i+size)) ||
		match.breaks != anyBreaks && match.breaks != f.breaks(i, i+size) {
		return nil
	}
	return match
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
