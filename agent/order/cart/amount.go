package cart

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
	"chaperone/agent/schema"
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

// within returns the units that hold inside an object.
func (u units) within(f fields) units {
	named := f.first(currencyKeys...)
	if code, _ := money.CurrencyOf(cmp.Or(named.Str, fieldsOf(named).text("code", "isocode"))); code != "" {
		u.currency = code
	}
	return u
}

// under returns the units that a key asks for, as "total_cents" and "price_chf" do, and the key without a currency.
func (u units) under(key words.Text) (units, words.Text) {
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

// amount reads a number, a text or a money object. It reports whether the value itself shows that it is money.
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
		return found(money.FromMinor(number, cmp.Or(u.decimals, money.Decimals(u.currency)), u.currency))
	}
	return found(money.New(number, u.currency))
}

// moneyObject reads {amount, currency}. Where the object also has a text to display, that text tells whether the
// amount counts minor units. If the two disagree, the higher counts.
func (u units) moneyObject(v gjson.Result) (m *core.Money, marked bool) {
	f := fieldsOf(v)
	if shopify, ok := shopifyMoney(v); ok {
		return shopify, true
	}
	u = u.within(f)
	for _, key := range amountKeys {
		if inner, ok := f[key]; ok && m == nil && len(inner.Raw) < 200 {
			innerUnits, _ := u.under(words.Split(key))
			m, marked = innerUnits.amount(inner)
		}
	}
	if nanos := u.number(strconv.FormatFloat(f["nanos"].Num/1e9, 'f', 9, 64)); m != nil && nanos != nil && f.has("nanos") {
		*m = plus(*m, *nanos)
	}
	shown := found(money.ParseIn(f.text(displayKeys...), u.currency))
	if shown == nil {
		return m, marked || m != nil && f.has(currencyKeys...)
	}
	if m == nil || money.Compare(*shown, *m) >= 0 {
		return shown, true
	}
	for _, decimals := range []int{2, money.Decimals(shown.Currency)} {
		if minor, ok := money.FromMinor(m.Amount, decimals, shown.Currency); ok && float(minor)-float(*shown) < 1 && float(*shown)-float(minor) < 1 {
			return &minor, true
		}
	}
	return found(money.In(*m, shown.Currency), true), true
}

func found(m core.Money, ok bool) *core.Money {
	if !ok {
		return nil
	}
	return &m
}

var inputAmountWords = words.NewList(`amount, max bid, betrag, montant, importe, importo, bedrag, belopp, kwota`)

// AmountInInput returns the highest amount that a call's input names, as in pay{amount, currency}, or nil. Only fields
// that the schema declares count, since the page ignores any other and the model could write what it likes there.
func AmountInInput(input, inputSchema json.RawMessage) *core.Money {
	if len(input) > maxResult || !json.Valid(input) {
		return nil
	}
	root := gjson.ParseBytes(inputSchema)
	var r reading
	var visit func(object, declared gjson.Result, u units, depth int)
	visit = func(object, declared gjson.Result, u units, depth int) {
		if ref := declared.Get("$ref").Str; ref != "" {
			declared = schema.Resolve(root, ref)
		}
		properties, members := declared.Get("properties").Map(), object.Map()
		for _, key := range []string{"currency", "currency_code", "currencyCode"} {
			if properties[key].Exists() {
				u = u.within(fields{"currency": members[key]})
			}
		}
		for key, value := range object.ForEach {
			valueUnits, label := u.under(words.Split(key.Str))
			switch m, _ := valueUnits.amount(value); {
			case !properties[key.Str].Exists():
			case value.IsObject() && depth < maxDepth:
				visit(value, properties[key.Str], valueUnits, depth+1)
			case m != nil && namesMoney(label) && (kindOf(label) == total || inputAmountWords.In(label) || depth > 0 && label == " value "):
				r.add(total, "", *m)
			}
		}
	}
	visit(gjson.ParseBytes(input), root, units{}, 0)
	return r.highest(total)
}
