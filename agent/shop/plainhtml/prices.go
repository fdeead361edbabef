package plainhtml

import (
	"regexp"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"

	"golang.org/x/net/html"
)

// price is an amount as a page shows it.
type price struct {
	core.Money
	// element is the smallest one that holds the whole amount, and source is that or the text node in it.
	element, source *node
	// before and after are the words beside it in that element.
	before, after string
}

var (
	cents       = regexp.MustCompile(`^[.,]?(\d\d)$`)
	wholeAmount = regexp.MustCompile(`(\.\d{3}|\d)[.,]?\s*$`)
)

// joinCents moves cents that have an element of their own, as in $49<sup>99</sup>, into the text before them.
func joinCents(n *node) {
	if !isInline(n) || n.FirstChild == nil || n.FirstChild != n.LastChild || n.FirstChild.Type != html.TextNode {
		return
	}
	said := strings.TrimSpace(n.FirstChild.Data)
	digits := cents.FindStringSubmatch(said)
	if digits == nil || said == digits[1] && !isTag(n, "sup") && !centsNames.inNamesOf(n) {
		return
	}
	for before := n.PrevSibling; before != nil; before = before.PrevSibling {
		last := before
		for last.LastChild != nil {
			last = last.LastChild
		}
		if last.Type != html.TextNode || strings.Trim(last.Data, "., \t\r\n") == "" {
			continue
		}
		if end := wholeAmount.FindStringSubmatchIndex(last.Data); end != nil {
			point := "."
			if last.Data[end[2]] == '.' { // The point groups thousands here.
				point = ","
			}
			last.Data, n.FirstChild.Data = last.Data[:end[3]]+point+digits[1], ""
		}
		return
	}
}

// pricesIn finds the amounts that an element shows, in the document's order. Those in controls are left out.
func pricesIn(n *node) []price {
	var found []price
	holdsBlocks := false
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			found = append(found, pricesInText(child, child.Data)...)
		case child.Type == html.ElementNode && !isMarkedHidden(child):
			if !isTag(child, "select", "textarea") {
				found = append(found, pricesIn(child)...)
			}
			holdsBlocks = holdsBlocks || !isInline(child)
		}
	}
	if len(found) == 0 && !holdsBlocks && n.FirstChild != n.LastChild { // The sign and the number may be in elements of their own.
		return pricesInText(n, text(n))
	}
	return found
}

func pricesInText(source *node, said string) []price {
	const longest = 160 // An amount in a longer text is prose, and no price.
	if !strings.ContainsAny(said, "0123456789") {
		return nil
	}
	said = money.Tidy(said)
	if len(said) > longest {
		return nil
	}
	var found []price
	element, from := closest(source, func(n *node) bool { return n.Type != html.TextNode }), 0
	for _, mention := range money.Find(said) {
		found = append(found, price{mention.Money, element, source, said[from:mention.From], said[mention.To:]})
		from = mention.To
	}
	return found
}

// isOld reports whether the price is struck out, or named as the one before a reduction.
func (p price) isOld() bool {
	return first(selfAndAncestors(p.element, 3), func(n *node) bool {
		isNamedOld := oldPriceNames.inNamesOf(n) && len(pricesIn(n)) == 1
		return isTag(n, "s", "del", "strike") || isNamedOld || strings.Contains(attr(n, "style"), "line-through")
	}) != nil
}

// isNoPrice reports whether the amount is a saving, a charge, or a price by weight.
func (p price) isNoPrice() bool {
	unit, isRate := strings.CutPrefix(strings.TrimSpace(strings.Replace(p.after, "per ", "/", 1)), "/")
	isSurcharge := strings.HasSuffix(strings.TrimSpace(p.before), "+")
	return isSurcharge || otherPriceWords.inText(p.before) || otherPriceNames.inNamesOf(p.element) || isRate && perUnitWords.inText(unit) || money.Sign(p.Money) < 0
}

// currentPrices leaves out the old prices and the other amounts, unless there is nothing else.
func currentPrices(prices []price) []price {
	var kept, old []price
	for _, p := range prices {
		switch {
		case p.isNoPrice():
		case p.isOld():
			old = append(old, p)
		default:
			kept = append(kept, p)
		}
	}
	if len(kept) == 0 {
		return old
	}
	return kept
}

// priceOf gives the price that a product's part of a page shows first, and the price before a reduction. Either may
// be nil.
func priceOf(part *node) (now, regular *core.Money) {
	all := pricesIn(part)
	shown := currentPrices(all)
	if len(shown) == 0 {
		return nil, nil
	}
	for _, p := range all {
		if p.isOld() && money.Compare(p.Money, shown[0].Money) > 0 {
			return &shown[0].Money, &p.Money
		}
	}
	return &shown[0].Money, nil
}
