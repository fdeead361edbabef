package cart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

//nolint:misspell // keys as shops spell them
var (
	addressKeys = strings.Fields(`shippingaddress deliveryaddress deliverto shipto fulfillmentaddress shippingdetails fulfillmentdetails address destination recipient
		lieferadresse adresse adressedelivraison direccion dirección indirizzo`)
	methodKeys = strings.Fields(`shippingmethod deliverymethod shippingoption deliveryoption selectedshippingoption shippingline deliveryslot deliverydate pickuplocation
		versandart shipping delivery orderdelivery fulfillment`)
	paymentKeys = strings.Fields(`paymentmethodtitle paymentmethod payment paywith paidwith paymentinstrument selectedpaymentmethod paymentdetails card zahlungsart zahlung paiement pago pagamento`)
)

// readDelivery shows how and where the order goes.
func (r *reader) readDelivery(scopes []fields) {
	var parts []string
	for _, f := range scopes {
		if id := f.text("fulfillmentoptionid"); id != "" { // ACP
			parts = append(parts, fieldsOf(chosen(f["fulfillmentoptions"], id)).text("title"))
		}
		for _, key := range slices.Concat(methodKeys, addressKeys) {
			if v, ok := f[key]; ok && (!r.used[key] || v.IsObject()) {
				parts, r.used[key] = append(parts, words(v, 0)...), true
			}
		}
	}
	r.Delivery = joined(parts)
}

func (r *reader) readPayment(scopes []fields) {
	for _, f := range scopes {
		for _, key := range paymentKeys {
			if text := paymentText(f[key]); r.Payment == "" && text != "" {
				r.Payment, r.used[key] = text, true
			}
		}
	}
}

func paymentText(v gjson.Result) string {
	f := fieldsOf(v)
	if f == nil {
		return textOf(v)
	}
	if f.has("instruments") { // UCP
		f = fieldsOf(chosen(f["instruments"], f.text("selectedinstrumentid")))
	}
	if inner := fieldsOf(f.first("card", "display", "method")); inner != nil {
		f = inner
	}
	name := f.text("brand", "network", "label", "title", "name", "display", "description", "method", "type", "provider")
	digits := f.text("last4", "lastfour", "lastdigits", "last4digits", "ending", "endingin", "number", "cardnumber", "maskednumber")
	if digits == "" {
		return name
	}
	if strings.HasSuffix(digits, "}}") { // a handle is shown whole
		return cmp.Or(name, "Card") + " " + digits
	}
	runes := []rune(digits)
	return cmp.Or(name, "Card") + " ending in " + string(runes[max(0, len(runes)-4):])
}

// chosen returns the member of a list that has the id, or that is marked as selected.
func chosen(list gjson.Result, id string) gjson.Result {
	for _, member := range list.Array() {
		if id != "" && member.Get("id").String() == id || member.Get("selected").Bool() {
			return member
		}
	}
	return gjson.Result{}
}

// words returns the texts in an address or a delivery method, in the shop's order. Of a list of choices it takes the
// selected one.
func words(v gjson.Result, depth int) (parts []string) {
	if v.Type == gjson.String {
		v.Str = strings.ReplaceAll(strings.TrimSpace(withoutMarkup(v.Str)), "\n", ", ")
	}
	if v.Type != gjson.JSON || depth == maxDepth {
		return []string{textOf(v)}
	}
	f := fieldsOf(v)
	for key, value := range v.ForEach {
		name := bare(key.Str)
		switch {
		case name == "destinations", name == "options", name == "rates":
			id := f.text("selected"+strings.TrimSuffix(name, "s")+"id", "selected")
			parts = append(parts, words(chosen(value, id), depth+1)...)
		case isVolatile(key.Str, value), isTechnical(name), name == "lastname" && f.has("firstname"):
		case name == "firstname":
			parts = append(parts, strings.TrimSpace(textOf(value)+" "+f.text("lastname")))
		default:
			parts = append(parts, words(value, depth+1)...)
		}
	}
	return parts
}

// isTechnical is true for the keys in an address or a method that tell a shopper nothing, or are shown as a charge.
func isTechnical(key string) bool {
	return key == "id" || strings.HasSuffix(key, "id") && strings.HasPrefix(key, "selected") || strings.HasSuffix(key, "ids") ||
		slices.Contains(amountKeys, key) || slices.Contains(currencyKeys, key) ||
		slices.Contains([]string{"type", "typename", "cost", "totals", "display", "latitude", "longitude"}, key)
}

func joined(parts []string) string {
	var kept []string
	for _, part := range parts[:min(len(parts), maxLines)] {
		if part != "" && !slices.Contains(kept, part) {
			kept = append(kept, part)
		}
	}
	return plain(strings.Join(kept, ", "))
}
