package vault

import (
	"encoding/base64"
	"strings"

	"chaperone/agent/vault/contact"

	"golang.org/x/text/unicode/norm"
)

const (
	shortestForm = 3
	// A longer value is indexed in overlapping pieces. That bounds the work at each place of a text, and finds most of
	// a value that was cut short.
	pieceSize = 96
	// From these lengths on, a value is found inside other words too.
	looseMixed, looseLetters = 10, 12
	// Below these lengths, other separators make another word or number: 10115 is not 101.15.
	regroupedLetters, regroupedDigits = 8, 7
	phoneTail                         = 9
	shortestLiteral                   = 6
)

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

// add puts every spelling of a value into the index, and reports whether the index finds more than it did.
func (x *index) add(s *secret) (grew bool) {
	before := len(x.forms)
	spellings := []string{s.text}
	if strings.ContainsAny(s.text, `\%&`) { // In lower case, "\B" becomes an escape, which a search takes off with the real ones.
		spellings = append(spellings, strings.ToLower(s.text), strings.ToUpper(s.text), norm.NFD.String(s.text))
	}
	for _, spelling := range spellings {
		layers(layer{text: spelling}, func(l layer) { x.addText(s, l.text, false) })
	}
	if len(s.forms) == 0 {
		return x.addLiteral(s)
	}
	if s.whole == nil {
		for _, encoded := range base64Forms(s.text) {
			x.addText(s, encoded, true)
		}
	}
	// An international number is also written without its country code, and a national one with it.
	if digits := string(fold(s.text, &x.scratch).letters); (s.text[0] == '+' || s.kind == contact.Phone) && len(digits) > phoneTail && allDigits(digits) {
		x.put(digits[len(digits)-phoneTail:], form{secret: s, breaks: anyBreaks, partial: true})
	}
	return len(x.forms) > before
}

func (x *index) addText(s *secret, text string, partial bool) {
	f := fold(text, &x.scratch)
	key := string(f.letters)
	if len(key) < shortestForm {
		return
	}
	entry := form{secret: s, breaks: anyBreaks, partial: partial || s.whole != nil}
	entry.lead = strings.TrimSpace(text[:f.start(0)])
	entry.trail = strings.TrimSpace(text[f.end(len(key)-1):])
	lettersOnly := !strings.ContainsAny(key, "0123456789")
	entry.wholeWord = len(key) < looseMixed || !partial && (lettersOnly && len(key) < looseLetters || s.mayBeCoincidence())
	if lettersOnly && len(key) < regroupedLetters || allDigits(key) && len(key) < regroupedDigits {
		entry.breaks = f.breaks(0, len(key))
	}
	for start := 0; start+pieceSize < len(key); start += pieceSize / 2 {
		x.put(key[start:start+pieceSize], entry)
	}
	x.put(key[max(0, len(key)-pieceSize):], entry)
}

func (x *index) addLiteral(s *secret) bool {
	// Rules and masks such as "------" and "******" are no secrets.
	if len(s.text) < shortestLiteral || len(s.text) > pieceSize || strings.Trim(s.text, s.text[:1]+" •") == "" {
		return false
	}
	if x.literals == nil {
		x.literals = map[string]*form{}
	}
	x.literals[s.text] = &form{secret: s}
	return true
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

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
