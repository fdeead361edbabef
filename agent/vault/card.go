package vault

import (
	"slices"
	"strings"
)

// issuers lists the ranges of the first four digits that card networks use, with their lengths.
var issuers = []struct {
	from, to string
	lengths  []int
}{
	{"4000", "4999", []int{13, 16, 19}}, // Visa
	{"5100", "5599", []int{16}},         // Mastercard
	{"2221", "2720", []int{16}},
	{"3400", "3499", []int{15}}, // American Express
	{"3700", "3799", []int{15}},
	{"3000", "3059", []int{14, 16}}, // Diners Club
	{"3600", "3699", []int{14, 16}},
	{"3800", "3899", []int{14, 16}},
	{"3528", "3589", []int{16}},     // JCB
	{"6011", "6011", []int{16, 19}}, // Discover
	{"6440", "6599", []int{16, 19}},
	{"6200", "6299", []int{16, 17, 18, 19}}, // UnionPay
	{"2200", "2204", []int{16}},             // Mir
	{"5018", "5020", []int{16, 18, 19}},     // Maestro, Dankort
	{"5038", "5038", []int{16, 18, 19}},
	{"5893", "5893", []int{16, 18, 19}},
	{"6304", "6304", []int{16, 18, 19}},
	{"6703", "6703", []int{16, 17, 19}}, // Bancontact
	{"6759", "6763", []int{16, 18, 19}},
}

// cardSeparators may stand between groups of digits, in plain text, JSON, an address or HTML.
var cardSeparators = []string{
	" - ", "  ", " ", "-", ".", "+", "_", "\t", "\n", "\u00a0", "\u2009", "\u202f", "\u2011", "\u2013", "%20", "%2520", "%2B", "%2D",
	`\t`, `\n`, `\u00a0`, `\u00A0`, `\u2009`, `\u202f`, `\u2011`, `\u2013`, "&nbsp;", "&#160;",
}

const shortestCard, longestCard, cardGroup = 13, 19, 4

// findCards returns the full card numbers in text, which may be raw JSON. It runs on every result, so it looks only at
// every fourth byte until it meets a digit.
func findCards(text string) (cards []span) {
	for i := cardGroup - 1; i < len(text); i += cardGroup {
		if !isDigit(text[i]) {
			continue
		}
		start := i
		for start > 0 && isDigit(text[start-1]) {
			start--
		}
		i = digitsEnd(text, i)
		if i-start < cardGroup {
			continue
		}
		if start, ok := numberStart(text, start); ok {
			if end := cardEnd(text, start); end > 0 {
				cards, i = append(cards, span{start: start, end: end}), end
			}
		}
	}
	return cards
}

func digitsEnd(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

// numberStart steps over digits that belong to an escape, as in "%204111". It refuses digits that go on from a word,
// such as a hash, or from a decimal point.
func numberStart(text string, start int) (int, bool) {
	for i := start - 1; i >= max(0, start-len(`\u0000`)); i-- {
		if text[i] != '%' && text[i] != '\\' {
			continue
		}
		escape := text[i:min(len(text), i+len("%252520"))]
		_, size := escapeAt(escape)
		for plain := escape[1:]; escape[0] == '%' && strings.HasPrefix(plain, "25") && len(plain) >= 4; plain = plain[2:] {
			size += 2
		}
		if size > 0 && i+size >= start {
			return i + size, true
		}
	}
	inFraction := start > 1 && text[start-1] == '.' && isDigit(text[start-2])
	return start, start == 0 || !isAlphanumeric(text[start-1]) && !inFraction
}

// cardEnd returns where the longest card number that starts here ends, or 0.
func cardEnd(text string, start int) (end int) {
	var buffer [longestCard]byte
	digits := buffer[:0]
	for i := start; ; {
		groupEnd := digitsEnd(text, i)
		size := groupEnd - i
		if size == 0 || len(digits)+size > longestCard || i > start && size > 6 {
			return end
		}
		digits = append(digits, text[i:groupEnd]...)
		if (groupEnd == len(text) || !isAlphanumeric(text[groupEnd])) && isCard(digits) && (i > start || !isArticleNumber(text, start, size)) {
			end = groupEnd
		}
		gap := separatorAt(text, groupEnd)
		if gap == 0 || size != cardGroup && (size != 6 || len(digits) != 10) {
			return end
		}
		i = groupEnd + gap
	}
}

func separatorAt(text string, i int) int {
	for _, s := range cardSeparators {
		if i+len(s) <= len(text) && text[i] == s[0] && text[i:i+len(s)] == s {
			return len(s)
		}
	}
	return 0
}

// isArticleNumber settles the rare card lengths that barcodes (13) and shops' ids (14) share, by the words before them.
func isArticleNumber(text string, start, size int) bool {
	if size > 14 {
		return false
	}
	before := strings.ToLower(text[max(0, start-24):start])
	return !strings.Contains(before, "card") && (size == shortestCard || strings.HasSuffix(before, "/"))
}

func isCard(digits []byte) bool {
	if len(digits) < shortestCard {
		return false
	}
	sum := 0
	for i, c := range digits {
		n := int(c - '0')
		if (len(digits)-i)%2 == 0 {
			n = n*2%10 + n/5
		}
		sum += n
	}
	if sum%10 != 0 {
		return false
	}
	for _, issuer := range issuers {
		if prefix := string(digits[:4]); issuer.from <= prefix && prefix <= issuer.to && slices.Contains(issuer.lengths, len(digits)) {
			return true
		}
	}
	return false
}

// plainCard undoes the escapes between a card number's groups.
func plainCard(number string) string {
	layers(layer{text: number}, func(l layer) { number = l.text })
	return strings.ReplaceAll(number, "+", " ")
}

// namesOtherNumber reports whether the words before a number call it an order's, a product's or a parcel's. One number
// in ten passes a card's check by chance. Any word for a card or a payment outweighs them.
func namesOtherNumber(before string) bool {
	const reach = 40
	words := wordsOf(before[max(0, len(before)-reach):])
	has := func(words []string, listed map[string]bool) bool {
		return slices.ContainsFunc(words, func(word string) bool { return listed[word] || listed[strings.TrimSuffix(word, "s")] })
	}
	return !has(words, cardWords) && has(words[max(0, len(words)-4):], otherNumberWords)
}

var (
	cardWords = setOf(`card creditcard cardnumber cc pan visa mastercard amex payment pay paid wallet karte kartennummer kreditkarte carte
		tarjeta carta cartao kaart kort`)
	otherNumberWords = setOf(`id gid order ordernumber orderid confirmation booking invoice receipt reference tracking parcel shipment sku variant
		product item article barcode ean gtin upc isbn imei serial bestellung bestellnummer auftrag artikelnummer sendungsnummer commande pedido
		ordine bestelnummer ordernummer ordrenummer`)
)
