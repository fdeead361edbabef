package guide

import (
	"regexp"
	"strings"
)

// An intent is how far the person's words ask the model to go. It only steers the model: the gate asks before every
// purchase whatever the words were. Words that are not recognised, as in most languages, steer nothing.
type intent int

const (
	unclear intent = iota
	// onlyLook is a search, a comparison or a question.
	onlyLook
	// onlyCart is a change of the cart with no word of buying it.
	onlyCart
	// toGet is "get me a tent", which usually means to buy it. The task does not count as undone without an order.
	toGet
	// toBuy is a plain request to buy, order or check out.
	toBuy
)

func (i intent) buys() bool { return i == toGet || i == toBuy }

const buyVerbs = `buy|purchase|order|re-?order|check ?out|pay|book`

var (
	notBuying = regexp.MustCompile(`\b(don'?t|do not|not|never|without|no)\b( \w+){0,2}? (` + buyVerbs + `|buying|ordering|paying|checking out)\b( or (` + buyVerbs + `))?`)
	// aboutBuying matches the same words where they ask for nothing, as in "my last order" or "which should I buy?".
	aboutBuying = regexp.MustCompile(`\b(last|previous|past|latest|earlier|in) (order|purchase)\b|\b(should|would|can|could|did|do) i (buy|order|pay|book)\b|\b(a|an|the|this|that|one|my)( \w+)? book\b|\border by (price|weight|name|rating|date)\b`)
	// reminding matches words that look like a refusal and are the opposite.
	reminding = regexp.MustCompile(`\b(don'?t|do not) forget( to)?\b`)
	buying    = regexp.MustCompile(`\b(` + buyVerbs + `)\b`)
	getting   = regexp.MustCompile(`\bget (me|us) `)
	// proceedWords matches words that may lead past the cart without naming a purchase.
	proceedWords = regexp.MustCompile(`\b(yes|ok|okay|sure|get (it|them|one)|finish|complete|proceed|go ahead|send|ship|deliver|delivered|sent|shipped|confirm|submit|reserve)\b`)
	cartWords    = regexp.MustCompile(`\b(cart|basket|trolley|(my|shopping) bag)\b`)
	lookWords    = regexp.MustCompile(`^(please |can you |could you )?(find|search|show|compare|list|look|tell|what|which|how|is|are|does|do (they|you)|should|check (what|if|whether)|read|summari[sz]e)\b`)
)

// intentOf reads what the person wrote in one task. A later message wins over an earlier one.
func intentOf(messages []string) (found intent) {
	for _, message := range messages {
		text := strings.ReplaceAll(strings.ToLower(message), "’", "'")
		text = reminding.ReplaceAllString(text, "")
		refuses := notBuying.MatchString(text)
		text = aboutBuying.ReplaceAllString(notBuying.ReplaceAllString(text, ""), "")
		switch {
		case buying.MatchString(text):
			found = toBuy
		case getting.MatchString(text) && !refuses && !cartWords.MatchString(text):
			found = toGet
		case proceedWords.MatchString(text) && !refuses:
			found = unclear
		case found.buys() && !refuses: // "Add a stove too" leaves the purchase standing.
		case lookWords.MatchString(text) && !addWords.MatchString(text):
			if len(messages) == 1 || refuses {
				found = onlyLook
			}
		case cartWords.MatchString(text) || strings.HasPrefix(text, "add ") || refuses && addWords.MatchString(text):
			found = onlyCart
		case refuses:
			found = onlyLook
		}
	}
	return found
}
