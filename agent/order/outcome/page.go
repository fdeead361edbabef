package outcome

import (
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/order/cart"
	"chaperone/agent/order/words"
)

var (
	confirmationPaths = words.NewList(`order received, thank you, thankyou, thanks, order confirmation, checkout success, order success, order complete`)
	// bannerWords end a heading such as "Launch confirmed", which names no order.
	bannerWords = words.NewList(`confirmed, thank you, order confirmation, bestellbestätigung, confirmation de commande`)
	stepWords   = words.NewList(`address, delivery, shipping, account, phone`)
)

// FromPage reads the page that followed an order. A page also has menus and small print, so only its title and the rows
// around the first that speaks of the order are read. Some shops show their confirmation page whether or not anything
// was ordered, so Judge believes it only with more evidence.
func FromPage(address, title, text string) Statement {
	const longestRow, rowsBefore, rowsAfter = 200, 2, 6
	var rows []string
	for row := range strings.SplitSeq(cut(text), "\n") {
		// A confirmation may open a paragraph. Of a long one only the first sentence is read.
		if end := sentenceEnd.FindStringIndex(row); len(row) > longestRow && end != nil {
			row = row[:end[1]]
		}
		rows = append(rows, row)
	}
	rows = slices.DeleteFunc(rows, func(row string) bool {
		return len(row) > longestRow || strings.TrimSpace(row) == ""
	})
	c := claims{}
	c.readRow(title)
	if at := slices.IndexFunc(rows, isVerdict); at >= 0 {
		for _, row := range rows[max(0, at-rowsBefore):min(len(rows), at+rowsAfter)] {
			c.readRow(row)
		}
	}
	// What a page says of required fields or an empty cart is not about the order.
	c = claims{SaysPlaced: c[SaysPlaced], SaysDeclined: c[SaysDeclined], awaitsPayment: c[awaitsPayment], SaysUnknown: c[SaysPlaced] && c[SaysUnknown]}
	says := c.together(false)
	if u, err := url.Parse(address); says == Nothing && err == nil && confirmationPaths.In(words.Split(u.Path+" "+u.RawQuery+" "+u.Fragment)) {
		says = SaysPlaced
	}
	if says != SaysPlaced && says != UnderWay {
		return Statement{Says: says}
	}
	return Statement{Says: says, Number: numberIn(title + "\n" + cut(text)), Total: chargedIn(cart.FromText(text))}
}

func (c claims) readRow(row string) {
	c.readText(row)
	heading := words.Split(row)
	isBanner := len(heading.Words()) <= 3 && bannerWords.Ends(heading)
	if isBanner && !negationWords.In(heading) && !sideWords.In(heading) && !stepWords.In(heading) {
		c[SaysPlaced] = true
	}
}

// isVerdict reports whether a row says how an order ended.
func isVerdict(row string) bool {
	c := claims{}
	c.readRow(row)
	return c[SaysPlaced] || c[SaysDeclined] || c[awaitsPayment] && orderWords.In(words.Split(row))
}
