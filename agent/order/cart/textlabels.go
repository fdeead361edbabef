package cart

import (
	"strings"

	"chaperone/agent/order/words"
)

// This file tells from the words around an amount in a text what the amount is.

// kindInRow tells what an amount is by the words around it.
func (r *textReader) kindInRow(a rowAmount, isLast bool) kind {
	before, after := a.before, a.after
	label := words.Split(brackets.ReplaceAllString(lastClause(before), ""))
	k := kindOf(label)
	if full := kindOf(words.Split(lastClause(before))); k == tax && full == ignored || k == total && full == partialTotal {
		k = full // "VAT (included)", "Total (excl. VAT)"
	}
	if next := strings.IndexAny(after, ".,;!("); k == unlabelled && (isLast || next >= 0) { // "€45.90 in total"
		if next >= 0 {
			after = after[:next]
		}
		if trailing, _ := qualifiers.Before(words.Split(after)); len(trailing.Words()) <= 2 && (kindOf(trailing) != total || quantityOf(before) == "") {
			label, k = trailing, kindOf(trailing)
		}
	}
	isPlainLabel := len(labelWords.Remove(label).Words()) <= 1
	switch {
	case r.inAside && (k == unlabelled || !isPlainLabel):
		return ignored
	case k == total || k == subtotal:
		r.inAside = false
	}
	head, _ := qualifiers.Before(label)
	onlyStartsLikeTotal := k == total && !linkWords.In(label) && len(labelWords.Remove(head).Words()) > 1 && totalWords.Is(words.Split(head.Words()[0]))
	isName := quantityOf(before) != "" || onlyStartsLikeTotal
	if isName && !isPlainLabel && !totalWords.Ends(label) { // "Total Care toothpaste", "2 x Shipping box"
		return unlabelled
	}
	return k
}

func isPlainTotal(row string) bool {
	label := words.Split(row)
	return kindOf(label) == total && len(labelWords.Remove(label).Words()) == 0 && !strings.Contains(row, "|")
}

func lastClause(text string) string {
	clauses := clauseEnd.Split(text, -1)
	return clauses[len(clauses)-1]
}

// figureName keeps a short label, and no sentence, which could hold anything.
func figureName(k kind, label string) string {
	if len(labelWords.Remove(words.Split(label)).Words()) <= 2 {
		return nameIn(label)
	}
	if k == fee {
		return "Fee"
	}
	return "Total"
}

func nameIn(text string) string {
	return plainLine(strings.Trim(strings.TrimLeft(strings.ReplaceAll(text, " | ", " "), ")"), " -:|=@,.(…"))
}
