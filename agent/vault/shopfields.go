package vault

import (
	"slices"
	"strings"

	"chaperone/agent/vault/contact"
)

// These words end the names of a catalogue's and a cart's own fields. They are folded.
//
//nolint:misspell // The words are in many languages.
var (
	priceWords = setOf(`price amount total subtotal cost tax vat fee discount saving balancedue quantity qty count stock weight currency
		preis gesamt summe betrag menge prix montant precio importe prezzo totale prijs totaal pris summa`)
	productWords = setOf(`id gid sku handle slug gtin ean upc isbn barcode key product item article variant name title label brand vendor category
		collection tag colour color size material option description image thumbnail artikel titel nom nombre nome naam navn nazwa produkt produit titre producto prodotto`)
	// listWords name the lists and objects that an order is made of.
	listWords = setOf(`item line lineitem product total charge figure option rate method discount coupon fee tax price artikel position positionen`)
	// stateWords name what says how a call or an order stands.
	stateWords = setOf(`status state code type kind format version severity currency country ordernumber orderid reference number path step`)
	// messageWords name the shop's sentences, and addresses of its pages.
	messageWords = setOf(`message error warning notice reason detail content text summary note label url link`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func endsIn(field string, listed map[string]bool) bool {
	words := wordsOf(field)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return listed[last] || listed[strings.TrimSuffix(last, "s")] || listed[strings.TrimSuffix(last, "es")]
}

func isPriceField(field string) bool {
	return slices.ContainsFunc(wordsOf(field), func(word string) bool { return endsIn(word, priceWords) })
}

// isShopField is true for an id, a product's name or a price. "first_name" and "national_id" end as such fields do.
func isShopField(field string) bool {
	words := wordsOf(field)
	switch {
	case len(words) > 1 && (contact.KindOf(field) != contact.None || slices.ContainsFunc(words, func(word string) bool { return personalWords[word] })):
		return false
	case len(words) > 1 && words[0] == "order", isPriceField(field):
		return true
	}
	return endsIn(field, productWords) && !strings.EqualFold(field, "key")
}

var personalWords = setOf(`api secret private access national tax passport license licence patient customer user member account`)
