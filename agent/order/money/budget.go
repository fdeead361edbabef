package money

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// ParseBudget reads a budget as people type it: "300 EUR", "€300", "1.299,50 €". A bare $ means US dollars here, since
// the person is shown what was understood.
func ParseBudget(text string) (core.Money, error) {
	m, marks, ok := parse(text, "")
	if ok && m.Currency == "" && len(marks) == 1 && (marks[0] == "$" || strings.HasPrefix(strings.ToLower(marks[0]), "dollar")) {
		m, ok = New(m.Amount, "USD")
	}
	switch {
	case !ok:
		return core.Money{}, fmt.Errorf("cannot read the budget %.40q: write an amount and a currency, such as \"300 EUR\"", text)
	case Sign(m) < 0:
		return core.Money{}, fmt.Errorf("the budget %q is negative: write the most that the task may spend", text)
	case m.Currency == "":
		return core.Money{}, fmt.Errorf("the budget %q does not say which currency: add its three-letter code, as in \"%s EUR\"", text, m.Amount)
	}
	return m, nil
}

// anyOf makes a pattern that matches one of several phrases as whole words, in either case.
func anyOf(phrases string) string { return `(?i)(?:^|\PL)(?:` + phrases + `)` }

const (
	limitWords = `under|below|less than|(?:no|not|\pL+n't|never)(?: \pL+){0,3} (?:more than|over|above|exceed)|at most|up to|max\pL*|within|limit\pL*|cap|spend|cheaper than|` +
		`unter|bis|höchstens|nicht mehr als|weniger als|moins de|jusqu'à|pas plus de|menos de|hasta|máximo|no más de|meno di|sotto|massimo|entro|até|onder|hooguit|högst|poniżej|maks\pL*`
	budgetWords = `budget\pL*|budżet|presupuesto|orçamento|予算は?`
	// fillerWords may stand between a limit's word and its amount: "my budget is now only 200 EUR".
	fillerWords = `is|of|to|at|it|me|be|now|only|just|about|around|roughly|say|a|total|price|cost|for \pL+(?: \pL+)?|down|up|ist|von|zu|nur|beträgt|liegt bei|est|de|es|è|di|i|gli|los|é|van|är|på|to jest`
	wholeWords  = `total\pL*|altogether|overall|in all|all in|everything|insgesamt|en tout|in tutto|totaal|合計|全部で`
	// extraWords name what is only a part of an order's cost, or no cost at all.
	extraWords = `shipping|delivery|postage|fees?|tips?|tax|vouchers?|coupons?|gift ?cards?|credit|discount|versand\pL*|lieferung|gutschein|livraison|frais de port|envío|spedizione|frete|verzend\pL*|frakt|送料は?`
)

// These patterns look at the words of an amount's own clause, before and after it.
var (
	limitBefore = regexp.MustCompile(anyOf(limitWords+`|`+budgetWords) + `\.?(?::| (?:` + fillerWords + `)){0,4} ?$|[<≤]=? ?$`)
	limitAfter  = regexp.MustCompile(`(?i)^ ?(?:(?:max\pL*|tops|at (?:the )?most|or (?:less|under|below|cheaper)|budget|limit|to spend|is my (?:budget|limit|max\pL*)|oder weniger|ou moins|o menos)(?:\PL|$)|以下|以内|まで|未満)`)
	// priceBefore is a wish such as "a tent for 250 euros", which counts when nothing plainer does.
	priceBefore   = regexp.MustCompile(anyOf(`for|around|about|roughly|(?:only )?have(?: only| got)?|between .+ and|für|um|pour|environ|por|per|voor|för|za`) + `(?: [\d.,]+ ?(?:-|to))? ?$`)
	minimumBefore = regexp.MustCompile(anyOf(`over|above|more than|at least|min\pL*|über|mindestens|plus de|más de|più di`) + `\.? ?$`)
	negation      = regexp.MustCompile(anyOf(`no|not|\pL+n't|never|nicht|pas|non`) + `\PL`)
	// oneProduct points at a product that has been found already, whose price is no limit.
	oneProduct  = regexp.MustCompile(anyOf(`the|this|that|these|those|it|das|den|dieses|celui|celle`) + `\PL`)
	question    = regexp.MustCompile(`(?i)^ ?(?:is|are|was|does|do) (?:the|it|this|that|they|these|those) `)
	extraBefore = regexp.MustCompile(anyOf(extraWords) + `(?: [\pL']+){0,6}:? ?$`)
	extraAfter  = regexp.MustCompile(`(?i)^(?: (?:on|for|in|of|für|de)(?: the)?)? (?:` + extraWords + `)(?: ?$| [^iI])`)
	included    = regexp.MustCompile(anyOf(`with|incl\pL*|free|mit|inkl\pL*|avec|con|met`) + `\.?(?: \pL+)? (?:` + extraWords + `)`)
	perPiece    = regexp.MustCompile(`(?i)^ ?(?:/|(?:each|apiece|per|a (?:night|month|piece|head)|pro|par|por|off|of|in weight)\b)`)
	wholeOrder  = regexp.MustCompile(anyOf(budgetWords+`|`+wholeWords) + `(?:\PL|$)`)
	clauseEnd   = regexp.MustCompile(`[,;!?] |\pL{5}\. |[;。、]| but | and (?:keep|use|pay) `)
)

// These patterns find amounts that are written in a short way.
var (
	priceRange = regexp.MustCompile(`(\p{Sc}) ?\d[\d.,]*(?:-| to )(\d)`) // "€100-150"
	thousands  = regexp.MustCompile(`(\d+(?:\.\d+)?)(k\b|万)`)
	bareBudget = regexp.MustCompile(`(?i)(budget(?: is| of|:)(?: only| now)? )(\d[\d.,]*\d)([.,;!]? ?$|[.,;!] )`)
)

// How plainly a text makes an amount the limit on the whole order.
const (
	noLimit = iota
	wishedPrice
	statedLimit
	limitOnWhole
)

// BudgetIn returns the limit on the whole order that a task's text sets, as in "a tent under 300 EUR". The price of a
// product, a voucher, a minimum, and a limit on one piece or on the delivery are no budget. It returns nil if the text
// has no limit, or several that are equally plain. A sign that several currencies share leaves the currency empty,
// and is kept as the symbol.
func BudgetIn(task string) *core.Money {
	const longest = 20_000
	text := spellOutAmounts(Tidy(strings.ReplaceAll(task[:min(len(task), longest)], "\n", "; ")))
	var limits []core.Money
	best := wishedPrice
	for _, m := range Find(text) {
		m.Symbol = symbolIn(text[m.From:m.To])
		switch rank := rankAsLimit(clauseAround(text, m)); {
		case rank > best:
			best, limits = rank, []core.Money{m.Money}
		case rank == best && !slices.Contains(limits, m.Money):
			limits = append(limits, m.Money)
		}
	}
	if len(limits) != 1 {
		return nil
	}
	return &limits[0]
}

// spellOutAmounts rewrites "€100-150", "$2k" and "my budget is 300" so that Find sees the amount that is meant.
func spellOutAmounts(text string) string {
	text = thousands.ReplaceAllStringFunc(text, func(short string) string {
		parts := thousands.FindStringSubmatch(short)
		m, _ := Times(core.Money{Amount: parts[1]}, map[string]string{"k": "1000", "万": "10000"}[parts[2]])
		return m.Amount
	})
	return bareBudget.ReplaceAllString(priceRange.ReplaceAllString(text, "$1$2"), "$1$$$2$3")
}

// clauseAround returns the words before and after an amount, as far as its clause goes.
func clauseAround(text string, m Mention) (before, after string) {
	const reach = 120
	clauses := clauseEnd.Split(text[max(0, m.From-reach):m.From], -1)
	return clauses[len(clauses)-1], clauseEnd.Split(text[m.To:min(len(text), m.To+reach)], 2)[0]
}

func rankAsLimit(before, after string) int {
	isWhole := wholeOrder.MatchString(before + " " + after)
	isExtra := extraBefore.MatchString(before) && !included.MatchString(before) && !isWhole || extraAfter.MatchString(after)
	isMinimum := minimumBefore.MatchString(before) && !negation.MatchString(before)
	isLimit := limitBefore.MatchString(before) || limitAfter.MatchString(after)
	switch {
	case isExtra, isMinimum, perPiece.MatchString(after), question.MatchString(before):
		return noLimit
	case isLimit && isWhole:
		return limitOnWhole
	case isLimit:
		return statedLimit
	case priceBefore.MatchString(before) && !oneProduct.MatchString(before):
		return wishedPrice
	}
	return noLimit
}
