package cart

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// stamp matches the times and ids in prose that differ between two readings.
	stamp = regexp.MustCompile(`(?i)(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d\.\d+Z?|\b(?:generated|updated|as of|timestamp|request[ _-]?id|trace[ _-]?id)\b(?: at| on)?:? ?\S*\d\S*(?: \d\d?:\S+)?(?: [AP]M)?`)
	// totalWords must come just before an amount for it to be the total.
	totalWords = regexp.MustCompile(`(?i)(?:^|[.,;:(|] ?|\b(?:your|the|a|order|cart|basket|with|items?|is) )(?:grand total|total(?: due| to pay| price| amount| cost| ttc)?|totall?ing|amount due|to pay|` +
		`gesamt(?:summe|betrag|preis)?|summe|totale|totaal|totalt|razem)(?: ?\([^()]*\))?(?: is| of| comes to)? ?[:=|]? ?$`)
	bareTotal = regexp.MustCompile(`(?i)^(?:grand |order |cart )?total ?[:=] ?(.+)$`)
)

// readProse shows a text line by line, and takes the last amount that it calls the total.
func (r *reader) readProse(text string) {
	for line := range strings.Lines(withoutMarkup(text)) {
		line = strings.Trim(stamp.ReplaceAllString(strings.ReplaceAll(tidy(line), "**", ""), ""), " -*#•|")
		if parts := bareTotal.FindStringSubmatch(line); parts != nil {
			if m, ok := ParseMoney(parts[1]); ok {
				r.Total = &m
				continue
			}
		}
		for _, amount := range mentions(line) {
			const reach = 60
			if m, ok := ParseMoney(amount.text); ok && totalWords.MatchString(line[max(0, amount.from-reach):amount.from]) {
				r.Total = &m
			}
		}
		label, value, isLabelled := strings.Cut(line, ": ")
		_, isAmount := ParseMoney(value)
		switch key := bare(label); {
		case !isLabelled || len(label) > 40:
			r.addRow("", plain(line))
		case isAmount && r.Total != nil && slices.Contains(totalKeys, key):
		case slices.Contains(addressKeys, key) && r.Delivery == "":
			r.Delivery = plain(value)
		case slices.Contains(paymentKeys, key) && r.Payment == "":
			r.Payment = plain(value)
		default:
			r.addRow(label, plain(value))
		}
	}
}
