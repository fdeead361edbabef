package classify

import (
	"iter"
	"slices"
	"strings"
)

// A word is a folded word of a text, with all that it can mean.
type word struct {
	text   string
	senses sense
}

func (w word) is(s sense) bool { return w.senses&s != 0 }

// isForm is true for one of the verbs, with or without the "s" of the third person.
func (w word) isForm(verbs ...string) bool {
	return slices.Contains(verbs, w.text) || slices.Contains(verbs, strings.TrimSuffix(w.text, "s"))
}

func (w word) isNumber() bool { return w.text != "" && w.text[0] >= '0' && w.text[0] <= '9' }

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
	if senses := words[particle.text+verb] | words[strings.TrimSuffix(verb, "s")+"_"+particle.text]; senses&anyVerb != 0 {
		p[0].senses, p[len(p)-1].senses = senses&anyVerb, neutral
	}
}

var particles = strings.Fields("up out off back auf ab ein aus an vor zuruck hinzu op af over in uit toe terug vast")

// endsInS is true for an English plural, and for the third person of an English verb.
func endsInS(w word) bool {
	return len(w.text) > 2 && strings.HasSuffix(w.text, "s") && !strings.HasSuffix(w.text, "ss") && lexicon()[w.text] == 0
}

// isSureVerb is true for a verb that cannot be read as a noun.
func (w word) isSureVerb() bool { return w.is(anyVerb) && !w.is(anyNoun|gerund) && !endsInS(w) }
