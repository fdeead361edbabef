package money

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"

	"chaperone/agent/core"
)

// signs maps signs and words to currencies. Those that several currencies share map to "".
var signs = sync.OnceValue(func() map[string]string {
	known := map[string]string{}
	for code, list := range map[string]string{
		"EUR": "€ euro euros ユーロ", "GBP": "£ pound pounds quid", "USD": "us$ $us u$s", "CAD": "ca$ can$ $ca", "AUD": "a$ au$ $au",
		"NZD": "nz$", "HKD": "hk$", "SGD": "s$", "MXN": "mx$", "BRL": "r$ reais", "TWD": "nt$", "JPY": "円 jp¥ yen",
		"CNY": "cn¥ rmb yuan", "KRW": "₩ 원", "INR": "₹", "PLN": "zł zl złotych", "CZK": "kč", "HUF": "ft", "RON": "lei",
		"TRY": "₺ tl", "UAH": "₴ грн", "RUB": "₽ руб", "ILS": "₪", "VND": "₫", "THB": "฿", "PHP": "₱", "NGN": "₦",
		"IDR": "rp", "MYR": "rm", "CHF": "sfr franken", "DKK": "dkr", "SEK": "skr", "NOK": "nkr",
		"": "$ c$ ¥ 元 kr kronor kroner kronen fr francs r rs dollar dollars dólares dollari ドル bucks pesos rupees",
	} {
		for sign := range strings.FieldsSeq(list) {
			known[sign] = code
		}
	}
	return known
})

// CurrencyOf returns the currency that a code, sign or word stands for, and whether it stands for any.
func CurrencyOf(mark string) (code string, known bool) {
	mark = strings.TrimSuffix(strings.TrimSpace(mark), ".")
	if upper := strings.ToUpper(mark); len(upper) == 3 && currency.IsValid(upper) {
		return upper, true
	}
	code, known = signs()[strings.ToLower(mark)]
	return code, known
}

const (
	numberPattern = `\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*`
	markPattern   = `(?:[\pL\p{Sc}]*\pL\.|[\pL\p{Sc}]+)`
	// noCents is the dash in "249,-".
	noCents = `(?:[.,:]-{1,2})?`
)

var price = regexp.MustCompile(`^(-?) ?((?:` + markPattern + ` ?){0,2})(-?)(` + numberPattern + `|\.\d+)` + noCents + ` ?((?:` + markPattern + ` ?){0,2})$`)

var euroAsPoint = regexp.MustCompile(`(\d)€(\d\d)\b`) // "49€99"

// Tidy gives spaces, dashes, apostrophes and digits their plain forms, and drops invisible characters.
func Tidy(text string) string {
	if strings.Contains(text, "€") {
		text = euroAsPoint.ReplaceAllString(text, "$1,$2 €")
	}
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case strings.ContainsRune("−–—", r):
			return '-'
		case r == '’':
			return '\''
		}
		return r
	}, norm.NFKC.String(text))), " ")
}

// Parse reads a text that is one amount, as any locale writes it: "€1,299.50", "1 299,00 kr", "CHF 1'299.-".
// The currency is empty when the text has none, or only a sign that several share, such as $ or kr.
func Parse(text string) (core.Money, bool) {
	m, _, ok := parse(text, "")
	return m, ok
}

// ParseIn is Parse for a text whose currency is this one, unless the text names another.
func ParseIn(text, code string) (core.Money, bool) {
	m, _, ok := parse(text, code)
	return m, ok
}

// parse also returns the currency marks that the text has. A text that names no one currency is read in assumed.
func parse(text, assumed string) (m core.Money, marks []string, ok bool) {
	const longest = 100
	if len(text) > longest {
		return m, nil, false
	}
	parts := price.FindStringSubmatch(Tidy(text))
	if parts == nil {
		return m, nil, false
	}
	marks = strings.Fields(parts[2] + " " + parts[5])
	code := ""
	for _, mark := range marks {
		named, known := CurrencyOf(mark)
		if !known && len(mark) > 3 { // "USD$"
			named, known = CurrencyOf(strings.Trim(mark, "$"))
		}
		if !known || named != "" && code != "" && named != code {
			return m, nil, false
		}
		code = max(code, named)
	}
	if code == "" {
		code = assumed
	}
	number, ok := ungroup(parts[4], Decimals(code))
	if !ok {
		return m, nil, false
	}
	m, ok = New(parts[1]+parts[3]+number, code)
	return m, marks, ok
}

// grouped takes groups of three, and India's groups of two before the last.
var grouped = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d{2})+_\d{3})$`)

// ungroup tells the decimal mark from group marks. In "1.299" the currency decides: few have three decimals.
func ungroup(number string, digits int) (string, bool) {
	whole, fraction := number, ""
	if i := strings.LastIndexAny(number, ".,"); i >= 0 && strings.Count(number, number[i:i+1]) == 1 {
		before, after := number[:i], number[i+1:]
		couldGroup := len(after) == 3 && len(before) >= 1 && len(before) <= 3 && before[0] != '0'
		if !couldGroup || digits == 3 && number[i] == '.' {
			whole, fraction = before, "."+after
		}
	}
	if whole == "" {
		whole = "0"
	}
	if strings.Contains(whole, ".") && strings.Contains(whole, ",") {
		return "", false
	}
	whole = groupMarks.Replace(whole)
	return strings.ReplaceAll(whole, "_", "") + fraction, grouped.MatchString(whole)
}

var groupMarks = strings.NewReplacer(".", "_", ",", "_", " ", "_", "'", "_")
