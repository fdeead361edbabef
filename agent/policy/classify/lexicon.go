package classify

import (
	_ "embed"
	"strings"
	"sync"
)

// A sense is a set of things that a word can mean. "order" is both a verb that buys and a deal.
type sense uint64

const (
	// Verbs.
	look      sense = 1 << iota // only reads
	move                        // browses
	edit                        // changes what can be changed back
	put                         // spends when its object is money, and may when it is a deal
	remove                      // takes away, as a rule not for good
	erase                       // deletes
	cancel                      // cancels its object
	buy                         // spends by itself
	subscribe                   // subscribes by itself
	finish                      // spends when its object is a deal or the cart
	create                      // spends when its object is a deal or a service
	start                       // opens a process, which may or may not complete
	send                        // sends to others
	quit                        // cancels by itself
	control                     // clicks or approves by itself
	agree                       // approves when its object is a consent
	run                         // runs its object, which may be a script
	call                        // tells the model to use a tool
	let                         // "lets the user …"

	// Nouns.
	deal     // an order, payment or booking
	till     // the checkout
	cart     //
	money    // or a means of payment
	purse    // where money comes from
	service  // what is booked or subscribed to
	info     // a view of something: "order status" is no order
	part     // a setting of something: "payment method" is no payment
	light    // what it costs nothing to delete
	basketry // what belongs to a cart or checkout
	account  //
	message  // what others will read
	script   //
	consent  // what is approved or signed
	news     // what it costs nothing to subscribe to
	cost     // a price that is paid
	stage    // a step of a process
	thing    // a verb that is as often a plain noun
	sortable // what is put in order and not ordered
	person   // the shopper, as the one who acts

	// Grammar.
	forever // "permanently"
	binding // the words that the law puts on a buy button
	charged // a participle that says that money moved
	bought  // one that says so whatever its subject
	passive // "is", "wird"
	the     // opens a verb's object
	self    // "this"
	toward  // the English "to"
	link    // a preposition, which ends an object
	and     //
	not     //
	when    // opens a condition or a time, which the tool does not bring about
	which   //
	later   // puts an act off
	wish    // "the user wants to …"
	final   // "the last step"
	applies // "a fee applies", "costs 5 EUR"
	asks    // opens a name that is a question or a list
	many    // a plural that does not end in "s"
	denial  // a "not" that follows its verb
	will    // may stand between a subject and its verb
	plain   // known, and of no weight

	// Senses that come from the text and not from the lexicon.
	comma
	toolName // an identifier in a description
	gerund

	harmless = look | move | edit
	verbs    = harmless | put | remove | erase | cancel | buy | subscribe | finish | create | start | send | quit | control | agree | run
	nouns    = deal | till | cart | money | service | info | part | light | basketry | account | message | script | consent
)

// senseNames are the lexicon's names for the senses, in the order of their bits.
const senseNames = `look move edit put remove erase cancel buy subscribe finish create start send quit control agree run call let
	deal till cart money purse service info part light basketry account message script consent news cost stage thing sortable person
	forever binding charged bought passive the self toward link and not when which later wish final applies asks many denial will plain`

// verbEndings make the infinitive, imperative, third person and Romance future. Participles are left out: "paid" tells of no act.
var verbEndings = []string{"", "e", "en", "t", "et", "n", "er", "ez", "a", "ar", "ir", "i", "re", "are", "ere", "ire", "it", "r", "ara", "era", "ira"}

//go:embed lexicon.txt
var lexiconText string

var lexicon = sync.OnceValue(func() map[string]sense {
	bits := map[string]sense{}
	for i, name := range strings.Fields(senseNames) {
		bits[name] = 1 << i
	}
	words, forms := map[string]sense{}, map[string]sense{}
	for line := range strings.Lines(lexiconText) {
		name, list, _ := strings.Cut(line, ":")
		if bits[name] == 0 {
			continue
		}
		for entry := range strings.FieldsSeq(strings.ToLower(skeleton(strings.ToLower(list)))) {
			stem, isStem := strings.CutSuffix(entry, "-")
			if !isStem {
				words[entry] |= bits[name]
				continue
			}
			for _, ending := range verbEndings {
				// Short bare stems such as "pag" and "don" are words of other languages.
				if len(stem+ending) >= 4 {
					forms[stem+ending] |= bits[name]
				}
			}
		}
	}
	// A listed word keeps its own senses, unless it is a deal or a participle, which often double as verbs ("compra", "bestellt").
	for form, senses := range forms {
		if words[form] == 0 || words[form]&(deal|charged) != 0 {
			words[form] |= senses
		}
	}
	return words
})

// pairOpeners holds the first word of each pair in the lexicon, without a final "s".
var pairOpeners = sync.OnceValue(func() map[string]bool {
	openers := map[string]bool{}
	for entry := range lexicon() {
		if i := strings.LastIndex(entry, "_"); i > 0 {
			openers[strings.TrimSuffix(entry[:i], "s")] = true
		}
	}
	return openers
})

// senseOf looks a folded word up, also as an English plural, third person or "-ing" form.
func senseOf(text string) sense {
	words := lexicon()
	if senses := words[text]; senses != 0 {
		return senses
	}
	if stem, ok := strings.CutPrefix(text, "un"); ok && words[strings.TrimSuffix(stem, "s")]&edit != 0 {
		return edit
	}
	if stem, ok := strings.CutSuffix(text, "s"); ok && len(stem) > 2 {
		senses := words[stem]
		if short, ok := strings.CutSuffix(stem, "ie"); ok && senses == 0 {
			senses = words[short+"y"]
		} else if senses == 0 {
			senses = words[strings.TrimSuffix(stem, "e")]
		}
		return senses & (verbs | nouns | news | cost | purse | thing | sortable | call | let | person | wish | plain)
	}
	// German puts the "zu" of an infinitive inside the verb: "aufzugeben".
	if particle, verb, ok := strings.Cut(text, "zu"); ok && len(particle) >= 2 && strings.HasSuffix(verb, "en") {
		return words[particle+verb] & verbs
	}
	if stem, ok := strings.CutSuffix(text, "ing"); ok && len(stem) > 2 {
		if senses := (words[stem] | words[stem+"e"] | words[stem[:len(stem)-1]]) & (buy | finish | create | send | erase | control); senses != 0 {
			return senses | gerund
		}
	}
	return 0
}

// rootOf gives a word of a language with many endings the senses of the longest root that it starts with.
func rootOf(text string) sense {
	const shortest, longest = 4, 20
	var key [longest + 1]byte
	for n := copy(key[:longest], text); n >= shortest; n-- {
		key[n] = '*'
		if senses := lexicon()[string(key[:n+1])]; senses != 0 {
			return senses
		}
	}
	return 0
}
