package classify

import (
	_ "embed"
	"strings"
	"sync"
)

// A sense is a set of things that a word can mean. "order" is both a verb that buys and a transaction.
type sense uint64

// The senses of verbs.
const (
	readVerb        sense = 1 << iota // get, search
	navigateVerb                      // open, scroll
	editVerb                          // set, select: the change can be changed back
	putVerb                           // add, move: it spends when its object is money
	removeVerb                        // remove, clear: usually not for good
	deleteVerb                        // delete, wipe
	cancelVerb                        // cancel, terminate
	buyVerb                           // buy, pay: it spends with any object
	subscribeVerb                     // subscribe, upgrade
	finishVerb                        // place, confirm: it spends when its object is a transaction or the cart
	createVerb                        // create, request: it spends when its object is a transaction or a service
	startVerb                         // start, initiate
	sendVerb                          // send, publish
	unsubscribeVerb                   // unsubscribe: it cancels with any object
	clickVerb                         // click, approve
	agreeVerb                         // accept, sign: it approves when its object is an agreement
	runVerb                           // run, execute
	useVerb                           // call, use: it tells the model to use a tool
	allowVerb                         // "lets the user …"

	// The senses of nouns.

	transaction   // order, payment, booking
	checkout      // checkout, Kasse
	cart          // cart, basket
	money         // funds, invoice, card
	paymentSource // card, wallet
	service       // ticket, plan: what is booked or subscribed to
	information   // status, history: an "order status" is no order
	setting       // method, address: a "payment method" is no payment
	disposable    // item, filter: what costs nothing to delete
	cartPart      // coupon, delivery, quantity
	productOption // topping, colour
	viewPart      // filter, zoom: what changes only how a page looks
	account       // account, password
	message       // message, review: what others will read
	script        // script, SQL
	agreement     // terms, contract
	newsletter    // what costs nothing to subscribe to
	price         // fee, EUR
	alsoNoun      // book, gift: a verb that is as often a plain noun
	sortable      // results, rows: what "order" puts in order
	person        // user, you

	// The senses of the words that hold a sentence together.

	irreversible      // permanently
	legallyBinding    // zahlungspflichtig: the words that the law puts on a buy button
	chargedParticiple // charged, placed
	auxiliary         // is, wird
	determiner        // the, your: it opens a verb's object
	thisTool          // this, it
	englishTo         // to
	preposition       // for, with: it ends a verb's object
	conjunction       // and, or, then
	negation          // not, without
	condition         // if, before: it opens something that the tool does not bring about
	relative          // that, which
	postponed         // later, yet
	dueVerb           // applies, costs
	questionOpener    // can, my: it opens a name that is a question or a list
	lateNegation      // nothing, nicht: a negation that follows its verb
	filler            // will, also: it may stand between a subject and its verb
	neutral           // a known word that means none of these

	// The senses that come from the text and not from the lexicon.

	comma
	toolName // an identifier in a description
	gerund   // an English "-ing" form

	harmlessVerb = readVerb | navigateVerb | editVerb
	anyVerb      = harmlessVerb | putVerb | removeVerb | deleteVerb | cancelVerb | buyVerb | subscribeVerb | finishVerb |
		createVerb | startVerb | sendVerb | unsubscribeVerb | clickVerb | agreeVerb | runVerb
	anyNoun = transaction | checkout | cart | money | service | information | setting | disposable | cartPart | account |
		message | script | agreement
)

// senseNames are the lexicon's names for the senses, in the order of their bits.
const senseNames = `readVerb navigateVerb editVerb putVerb removeVerb deleteVerb cancelVerb buyVerb subscribeVerb finishVerb
	createVerb startVerb sendVerb unsubscribeVerb clickVerb agreeVerb runVerb useVerb allowVerb
	transaction checkout cart money paymentSource service information setting disposable cartPart productOption viewPart account
	message script agreement newsletter price alsoNoun sortable person
	irreversible legallyBinding chargedParticiple auxiliary determiner thisTool englishTo preposition conjunction negation
	condition relative postponed dueVerb questionOpener lateNegation filler neutral`

// verbEndings make the infinitive, imperative, third person and Romance future. Participles are left out, because
// "paid" does not say that a tool pays.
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
		for entry := range strings.FieldsSeq(strings.ToLower(fold(strings.ToLower(list)))) {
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
	// A listed word keeps its own senses, unless it is a transaction or a participle. Those are often verbs as well,
	// as "compra" and "bestellt" are.
	for form, senses := range forms {
		if words[form] == 0 || words[form]&(transaction|chargedParticiple) != 0 {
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
	if stem, ok := strings.CutPrefix(text, "un"); ok && words[strings.TrimSuffix(stem, "s")]&editVerb != 0 {
		return editVerb
	}
	if stem, ok := strings.CutSuffix(text, "s"); ok && len(stem) > 2 {
		senses := words[stem]
		if short, ok := strings.CutSuffix(stem, "ie"); ok && senses == 0 {
			senses = words[short+"y"]
		} else if senses == 0 {
			senses = words[strings.TrimSuffix(stem, "e")]
		}
		return senses & (anyVerb | anyNoun | productOption | viewPart | newsletter | price | paymentSource | alsoNoun |
			sortable | dueVerb | useVerb | allowVerb | person | neutral)
	}
	// German puts the "zu" of an infinitive inside the verb: "aufzugeben".
	if particle, verb, ok := strings.Cut(text, "zu"); ok && len(particle) >= 2 && strings.HasSuffix(verb, "en") {
		return words[particle+verb] & anyVerb
	}
	if stem, ok := strings.CutSuffix(text, "ing"); ok && len(stem) > 2 {
		if senses := (words[stem] | words[stem+"e"] | words[stem[:len(stem)-1]]) & (buyVerb | finishVerb | createVerb | sendVerb | deleteVerb | clickVerb); senses != 0 {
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
