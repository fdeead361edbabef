package classify

import (
	"chaperone/agent/core"
)

// CartReader scores a tool as the source of a purchase card: 0 if it reads neither checkout nor cart, and more the
// closer it is to what will be charged. The caller still checks that it needs no input and may run.
func CartReader(t Tool) int { return judge(t).cartReaderScore(t) }

func (j judgement) cartReaderScore(t Tool) (score int) {
	name := j.name
	isReader := j.named == reads || j.named == unclear && (t.ReadOnly || j.described.first == reads)
	if !isReader || Classify(t).Class == core.Consequential || name.has(setting|cartPart|message|account) ||
		name.hasText("count", "history", "id", "policy", "faq", "help", "saved", "abandoned", "recommendations", "suggestions") {
		return 0
	}
	switch {
	case name.has(checkout):
		score = 40
	case name.has(transaction) && name.hasText("summary", "preview", "review", "current", "pending", "recapitulatif", "resumen", "riepilogo", "ubersicht"):
		score = 30
	case name.has(cart):
		score = 20
	case j.described.readsCart && !name.has(transaction|disposable|service):
		score = 10
	default:
		return 0
	}
	if name.hasText("total", "totals", "status", "items") {
		score -= 5 // It may give only a part of the order.
	}
	return score
}

// OnlyReadsCart reports whether a tool plainly does nothing but read the cart or the checkout, so that it may be called
// without a grant.
func OnlyReadsCart(t Tool) bool {
	j := judge(t)
	if j.cartReaderScore(t) == 0 {
		return false
	}
	return t.ReadOnly || j.name.has(cart|checkout|transaction) && j.isRoutine() && !j.described.changes
}
