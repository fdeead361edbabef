package outcome

import (
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/order/words"
)

var (
	sentenceEnd = regexp.MustCompile(`[.!?]+(?:\s|$)|[\n。！？]`)
	clauseEnd   = regexp.MustCompile(`[,;、(] ?| [-–—] | (?:and|but|because|und|aber|et|mais|y|pero) `)
	// numberSign is the "no." of "order no. 12", which is no negation and ends no sentence.
	numberSign = regexp.MustCompile(`(?i)\b(?:n[or]\.?|n\.? ?[º°]|n\.):? ?(#?[A-Z-]*\d)`)
	// orderNumber follows a word for an order, with at most a few words such as "number is" between them.
	orderNumber = regexp.MustCompile(`(?i)(?:\b(?:order|ordre|booking|reservation|confirmation|bestell|buchung|auftrag|bestel|beställning|commande|pedido|encomenda|ordine|zamówieni)\pL*|注文|予約)` +
		`(?:[ _-]?(?:number|id|ref\pL*|code|num\pL*|n[uú]mero|is|ist|lautet|est|es|è|番号は?)){0,2}[\s:：#*"]*((?:[A-Z]{1,6}[-_]?)*\d[\w-]*)([.,:/]\d| ?[\pL%€]*)`)
)

var nothingToPayWords = words.NewList(`no payment required, no payment is required, no payment was required, no payment needed,
	keine zahlung erforderlich, aucun paiement requis`)

// readText adds what each clause of a text claims.
func (c claims) readText(text string) {
	text = numberSign.ReplaceAllString(text, "#$1")
	c[SaysFailed] = c[SaysFailed] || strings.HasPrefix(strings.ToLower(text), "error")
	for _, sentence := range sentenceEnd.Split(strings.ReplaceAll(text, "?", " if?"), -1) {
		// "If the payment fails, the order is cancelled" reports nothing in either of its clauses.
		isConditional := false
		for _, clause := range clauseEnd.Split(sentence, -1) {
			said := words.Split(clause)
			isConditional = isConditional || conditionWords.In(said) && !negationWords.In(said)
			claim := claimOf(said, isConditional)
			// What is said of a numbered order and is not understood may well speak against it.
			if number := numberIn(clause); claim == Nothing && number != "" && !onlyGivesNumber(strings.Replace(clause, number, "", 1)) {
				claim = unclear
			}
			c[claim] = true
		}
	}
}

func onlyGivesNumber(clause string) bool {
	return len(slices.Concat(numberKeys, orderWords, numberWords, fillerWords, neutralStatuses).Remove(words.Split(clause)).Words()) == 0
}

// claimOf reads one clause. Whatever keeps it from being a plain report about the order is looked for first.
func claimOf(clause words.Text, isConditional bool) Claim {
	isPayment, isNegated := paymentWords.In(clause), negationWords.In(clause)
	isAboutOrder := orderWords.In(clause) || isPayment
	wentWrong := failedWords.In(clause) || declinedWords.In(clause)
	switch {
	case cartWords.In(clause) && addedWords.In(clause) && !isNegated, closedWords.In(clause) && !orderWords.In(clause):
		return NoOrder
	case nothingToPayWords.In(clause):
		return Nothing
	case unconfirmedWords.In(clause):
		return SaysDeclined
	case sideWords.In(subjectOf(clause)):
		return sideClaim(clause)
	case doubtWords.In(clause), isPayment && takenWords.In(clause) && wentWrong && !isNegated:
		return SaysUnknown
	case buyerWords.In(clause) && !wentWrong:
		return NeedsBuyer
	case awaitedWords.In(clause), isPayment && (underWayWords.In(clause) || inputWords.In(clause)) && !wentWrong:
		return awaitsPayment
	case isNegated:
		return negatedClaim(clause, isAboutOrder, isConditional)
	case isConditional:
		return unclearIf(payWords.In(clause) || isPayment && paidWords.In(clause) || orderWords.In(clause) && !underWayWords.In(clause))
	}
	return reportedClaim(clause)
}

// reportedClaim reads a clause that has no negation and no condition.
func reportedClaim(clause words.Text) Claim {
	isOrder, isPayment := orderWords.In(clause), paymentWords.In(clause)
	// A clause such as "Declined" or "Cancelled by user" can be about nothing but the order.
	isBare := len(clause.Words()) == 1 || strings.HasSuffix(string(clause), " by user ")
	switch {
	case declinedWords.In(clause) && (isPayment || (isOrder || isBare) && !failedWords.In(clause)):
		return SaysDeclined
	case cartWords.In(clause) && strings.Contains(string(clause), " now "): // "Your cart is now empty" is no failure.
		return Nothing
	case declinedWords.In(clause), failedWords.In(clause):
		return SaysFailed
	case inputWords.In(clause):
		return NeedsInput
	case underWayWords.In(clause):
		return UnderWay
	case placedWords.In(clause) && (isOrder || isBare), isOrder && confirmedWords.In(clause), isPayment && paidWords.In(clause), boughtWords.In(clause):
		return SaysPlaced
	case successWords.Is(clause), isPayment && takenWords.In(clause): // Neither makes an order, but both contradict a failure.
		return SaysSuccess
	}
	return unclearIf(payWords.In(clause))
}

// subjectOf returns the words before the verb if they name the order, and else the whole clause.
func subjectOf(clause words.Text) words.Text {
	if subject, _ := slices.Concat(placedWords, confirmedWords).Before(clause); orderWords.In(subject) {
		return subject
	}
	return clause
}

// sideClaim reads a clause about something else, such as a coupon or a draft. It settles nothing, but may cast doubt.
func sideClaim(clause words.Text) Claim {
	return unclearIf(orderWords.In(clause) && !confirmedWords.In(clause))
}

// negatedClaim reads a clause such as "the order was not placed" or "it could not be cancelled".
func negatedClaim(clause words.Text, isAboutOrder, isConditional bool) Claim {
	isPayment := paymentWords.In(clause)
	beforeVerb, isPlaced := placedWords.Before(clause)
	switch {
	case declinedWords.In(clause):
		return SaysUnknown
	case isConditional || conditionWords.In(clause) && !isPlaced:
		return unclearIf(isAboutOrder)
	case yetWords.In(clause) && isAboutOrder:
		return UnderWay
	case isPlaced && negationWords.In(beforeVerb) && (isAboutOrder || len(clause.Words()) <= 3) && !conditionWords.In(clause):
		return SaysDeclined
	case isAboutOrder && attemptWords.In(clause):
		return SaysFailed
	case orderWords.In(clause), isPlaced, isPayment && confirmedWords.In(clause):
		return SaysUnknown
	}
	return Nothing
}

func unclearIf(condition bool) Claim {
	if condition {
		return unclear
	}
	return Nothing
}

// numberIn returns the order number in a text, and none if the text has several.
func numberIn(text string) (number string) {
	for _, match := range orderNumber.FindAllStringSubmatch(numberSign.ReplaceAllString(text, "#$1"), -1) {
		found, rest := strings.TrimRight(match[1], "-"), match[2]
		// "Order 2 pizzas" and "order: 12.50" give a quantity and a price.
		isMarked := strings.Contains(match[0], "#") || len(found) >= 4
		if !isMarked && rest != "" || strings.ContainsAny(rest, ".,:/%€") {
			continue
		}
		if number != "" && number != found {
			return ""
		}
		number = found
	}
	return number
}
