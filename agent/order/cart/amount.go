package cart

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
)

// units say how the bare numbers of an object, and of those inside it, are meant.
type units struct {
	currency string
	// minor is set when whole numbers count cents or the like. Decimals then overrides the currency's own, if not 0.
	minor    bool
	decimals int
}

var (
	currencyKeys = strings.Fields(`currency currencycode pricecurrency currencyiso wahrung waehrung devise moneda moeda valuta waluta 通貨`)
	amountKeys   = strings.Fields(`amount value centamount amountcents cents amountminor minorunits amountmicros micros units gross raw betrag montant presentmentmoney`)
	displayKeys  = strings.Fields(`display formatted displayvalue displayamount formattedvalue formattedamount formattedwithsymbol`)
)

// forObject returns the units that hold inside an object.
func (u units) forObject(f fields) units {
	named := f.first(currencyKeys...)
	if code, _ := money.CurrencyOf(cmp.Or(named.Str, fieldsOf(named).text("code", "isocode"))); code != "" {
		u.currency = code
	}
	return u
}

// forKey returns the units that a key asks for, as "total_cents" and "price_chf" do, and the key without a currency.
func (u units) forKey(key words.Text) (units, words.Text) {
	last := strings.TrimSpace(string(key.Last(1)))
	if code, _ := money.CurrencyOf(last); code != "" && namesMoney(key[:max(0, len(key)-len(last)-1)]) {
		u.currency, key = code, key[:len(key)-len(last)-1]
	}
	switch name := string(key); {
	case strings.Contains(name, "micros"):
		u.minor, u.decimals = true, 6
	case strings.Contains(name, "cents"), strings.Contains(name, " cent"), strings.Contains(name, "minor"), strings.Contains(name, " pence "):
		u.minor = true
	}
	return u, key
}

// amount reads a number, a text or a money object. marked reports whether the value itself shows that it is money.
func (u units) amount(v gjson.Result) (m *core.Money, marked bool) {
	switch {
	case v.IsObject():
		return u.moneyObject(v)
	case v.Type == gjson.Number:
		return u.number(strconv.FormatFloat(v.Num, 'f', -1, 64)), false
	case v.Type != gjson.String || len(v.Str) > 80:
		return nil, false
	case v.Str != "" && strings.Trim(v.Str, "-0123456789") == "":
		return u.number(v.Str), false
	case freeWords.Is(words.Split(v.Str)):
		return u.number("0"), false
	}
	text := money.Tidy(withoutMarkup(v.Str))
	mentions := money.Find(text)
	if m, ok := money.ParseIn(text, u.currency); ok {
		return &m, len(mentions) > 0
	}
	if len(mentions) == 0 || strings.Count(text[:mentions[0].From], " ") > 1 || kindOf(words.Split(text[:mentions[0].From])) != unlabelled {
		return nil, false
	}
	first := money.In(mentions[0].Money, u.currency) // "€1,299.00 incl. VAT"
	return &first, true
}

func (u units) number(number string) *core.Money {
	if u.minor && !strings.Contains(number, ".") {
		return orNil(money.FromMinor(number, cmp.Or(u.decimals, money.Decimals(u.currency)), u.currency))
	}
	return orNil(money.New(number, u.currency))
}

// moneyObject reads {amount, currency}. Where the object also has a text to display, that text tells whether the
// amount counts minor units. If the two disagree, the higher counts.
func (u units) moneyObject(v gjson.Result) (m *core.Money, marked bool) {
	f := fieldsOf(v)
	if shopify, ok := shopifyMoney(v); ok {
		return shopify, true
	}
	u = u.forObject(f)
	for _, key := range amountKeys {
		if inner, ok := f[key]; ok && m == nil && len(inner.Raw) < 200 {
			innerUnits, _ := u.forKey(words.Split(key))
			m, marked = innerUnits.amount(inner)
		}
	}
	if m != nil && f.has("nanos") { // Google's money type has its fraction in billionths.
		if fraction := u.number(strconv.FormatFloat(f["nanos"].Num/1e9, 'f', 9, 64)); fraction != nil {
			*m = plus(*m, *fraction)
		}
	}
	shown := orNil(money.ParseIn(f.text(displayKeys...), u.currency))
	if shown == nil {
		return m, marked || m != nil && f.has(currencyKeys...)
	}
	if m == nil || money.Compare(*shown, *m) >= 0 {
		return shown, true
	}
	for _, decimals := range []int{2, money.Decimals(shown.Currency)} {
		if minor, ok := money.FromMinor(m.Amount, decimals, shown.Currency); ok && math.Abs(approximate(minor)-approximate(*shown)) < 1 {
			return &minor, true
		}
	}
	return new(money.In(*m, shown.Currency)), true
}
