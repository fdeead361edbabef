package cart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

// units say how the bare numbers of an object, and of those inside it, are meant.
type units struct {
	currency string
	// minor is set when whole numbers count cents or the like. places then overrides the currency's decimals.
	minor  bool
	places *int
}

var (
	currencyKeys = strings.Fields(`currency currencycode pricecurrency currencyiso quotecurrencycode presentmentcurrency währung waehrung devise moneda valuta`)
	amountKeys   = strings.Fields(`amount value centamount amountcents cents amountminor minorunits amountmicros micros gross price raw betrag montant`)
	displayKeys  = strings.Fields(`display formatted displayvalue displayamount formattedvalue formattedamount formattedwithsymbol text`)
)

// within returns the units that hold inside an object.
func (u units) within(f fields) units {
	named := f.first(currencyKeys...)
	if code, _ := codeOf(cmp.Or(named.Str, fieldsOf(named).text("code", "isocode"))); code != "" {
		u.currency = code
	}
	places := func(n int) { u.minor, u.places = true, &n }
	switch stated := f.first("currencyminorunit", "fractiondigits"); {
	case stated.Type == gjson.Number && stated.Int() >= 0 && stated.Int() <= 6: // WooCommerce, commercetools
		places(int(stated.Int()))
	case f.has("itemssubtotalprice", "originaltotalprice") && f["totalprice"].Type == gjson.Number:
		places(2) // Shopify's cart.js counts hundredths of any currency
	case f.has("ucp"), f.has("lineitems") && f["totals"].Get("0.type").Exists(), // UCP and ACP
		f.has("amounttotal") && f.has("amountsubtotal"), f["object"].Type == gjson.String && f.has("livemode", "amounttotal", "amount", "amountdue"): // Stripe
		u.minor = true
	}
	return u
}

// find returns the amount under the first of the keys that has one. A key may end in a unit, as "total_cents" does.
func (r *reader) find(f fields, u units, keys ...string) *core.Money {
	if len(f) == 0 {
		return nil
	}
	suffixes := slices.Concat([]string{"", "cents", "incents", "minor", "money", "micros", strings.ToLower(u.currency)}, f.currencySuffixes(), []string{"formatted", "display"})
	for _, key := range keys {
		for _, suffix := range suffixes {
			v, ok := f[key+suffix]
			if !ok {
				continue
			}
			shown := f.text(key+"formatted", "formatted"+key, key+"display", "display"+key)
			if m := r.amount(v, u.named(suffix), shown, 0); m != nil {
				r.used[key+suffix] = true
				return m
			}
		}
	}
	return nil
}

// currencySuffixes returns the codes that keys end in, as "price_chf" does.
func (f fields) currencySuffixes() (codes []string) {
	for key := range f {
		if code := key[max(0, len(key)-3):]; isMark(code) {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// named returns the units that the end of a key asks for.
func (u units) named(key string) units {
	switch code, _ := codeOf(key); {
	case code != "":
		u.currency = code
	case strings.Contains(key, "micros"):
		places := 6
		u.minor, u.places = true, &places
	case strings.Contains(key, "cent"), strings.Contains(key, "minor"):
		u.minor = true
	case key == "money": // Square's are objects of whole numbers; a text or a fraction stays as it is
		u.minor = true
	}
	return u
}

// amount reads a number, a text or a money object. shown is the same amount as the shop displays it, if it does.
func (r *reader) amount(v gjson.Result, u units, shown string, depth int) *core.Money {
	if !v.IsObject() {
		return r.scalar(v, u, shown)
	}
	if depth > 2 {
		return nil
	}
	f := fieldsOf(v)
	u = u.within(f)
	shown = cmp.Or(f.text(displayKeys...), shown)
	if display := v.Get("display"); display.Exists() && f.has("amount") && f.has("currency") && r.storefront {
		u.minor = true // also where the display text is null or cannot be read
	}
	if f.has("units", "nanos") && f.has("currencycode") { // google.type.Money
		sum, _ := decimal(strconv.FormatInt(f["units"].Int(), 10)).Add(decimal(shift(strconv.FormatInt(f["nanos"].Int(), 10), 9)))
		return found(newMoney(sum.Number(), u.currency))
	}
	for _, key := range amountKeys {
		if inner, ok := f[key]; ok {
			return r.amount(inner, u.named(key), shown, depth+1)
		}
	}
	if inner := f.first("presentmentmoney", "shopmoney"); inner.Exists() {
		return r.amount(inner, units{}, shown, depth+1)
	}
	return r.scalar(gjson.Result{}, u, shown)
}

func (r *reader) scalar(v gjson.Result, u units, shown string) *core.Money {
	displayed, _, isDisplayed := parse(shown, u.currency)
	number := textOf(v)
	if v.Type == gjson.Number && !plainNumber.MatchString(number) {
		number = strconv.FormatFloat(v.Num, 'f', 6, 64) // it has an exponent
	}
	// In a text, "1.299" may be a thousand and more.
	if !plainNumber.MatchString(number) || v.Type == gjson.String && strings.Contains(number, ".") {
		if m, _, ok := parse(number, u.currency); ok {
			return &m
		}
		if isFree(number) {
			return found(newMoney("0", u.currency))
		}
		return found(displayed, isDisplayed)
	}
	code := cmp.Or(u.currency, displayed.Currency)
	places := digitsOf(code)
	if u.places != nil {
		places = *u.places
	}
	meant := number
	if u.minor && !strings.Contains(number, ".") {
		meant = shift(number, places)
	}
	if !isDisplayed {
		return found(newMoney(meant, code))
	}
	for _, reading := range []string{meant, number, shift(number, places), shift(number, 2)} {
		if rounded, ok := newMoney(reading, code); ok && isRounded(displayed.Amount, rounded.Amount) && displayed.Currency == cmp.Or(code, displayed.Currency) {
			return &rounded
		}
	}
	r.note("The shop gives two different figures for one amount; the higher is shown.")
	if m, ok := newMoney(meant, code); ok && compare(m.Amount, displayed.Amount) > 0 {
		return &m
	}
	return &displayed
}

// isRounded reports whether shown is exact without its sign, or exact rounded to a whole number as in "€250".
func isRounded(shown, exact string) bool {
	shown, exact = strings.TrimPrefix(shown, "-"), strings.TrimPrefix(exact, "-")
	return compare(shown, exact) == 0 || compare(shown, decimal(exact).RoundTo(0, 0).Number()) == 0 && compare(shown, "0") != 0
}

func isFree(text string) bool {
	switch strings.ToLower(text) {
	case "free", "gratis", "kostenlos", "gratuit", "gratuito", "offert", "offerte":
		return true
	}
	return false
}

func found(m core.Money, ok bool) *core.Money {
	if !ok {
		return nil
	}
	return &m
}
