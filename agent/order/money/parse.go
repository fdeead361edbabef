package money

import (
	"regexp"
	"slices"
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
		"EUR": "€ euro euros", "GBP": "£ pound pounds", "USD": "us$ $us u$s", "CAD": "ca$ can$ $ca", "AUD": "a$ au$ $au",
		"NZD": "nz$", "HKD": "hk$", "SGD": "s$", "MXN": "mx$", "BRL": "r$ reais", "TWD": "nt$", "JPY": "円 jp¥ yen",
		"CNY": "cn¥ rmb yuan", "KRW": "₩ 원", "INR": "₹", "PLN": "zł zl złotych", "CZK": "kč", "HUF": "ft", "RON": "lei",
		"TRY": "₺ tl", "UAH": "₴ грн", "RUB": "₽ руб", "ILS": "₪", "VND": "₫", "THB": "฿", "PHP": "₱", "NGN": "₦",
		"IDR": "rp", "MYR": "rm", "CHF": "sfr franken", "DKK": "dkr", "SEK": "skr", "NOK": "nkr",
		"": "$ c$ ¥ 元 kr kronor kroner fr r rs dollar dollars bucks pesos rupees",
	} {
		for sign := range strings.FieldsSeq(list) {
			known[sign] = code
		}
	}
	return known
})

// codeOf returns the currency that a code, sign or word stands for, and whether it stands for any.
func codeOf(mark string) (code string, known bool) {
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

// tidy gives spaces, dashes, apostrophes and digits their plain forms, and drops invisible characters.
func tidy(text string) string {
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
	}, norm.NFKC.String(euroAsPoint.ReplaceAllString(text, "$1,$2 €")))), " ")
}

// Parse reads a text that is one amount, as any locale writes it: "€1,299.50", "1 299,00 kr", "CHF 1'299.-".
// The currency is empty when the text has none, or only a sign that several share, such as $ or kr.
func Parse(text string) (core.Money, bool) {
	m, _, ok := parse(text, "")
	return m, ok
}

// parse also returns the currency marks that the text has. A text that names no one currency is read in assumed.
func parse(text, assumed string) (m core.Money, marks []string, ok bool) {
	const longest = 100
	if len(text) > longest {
		return m, nil, false
	}
	parts := price.FindStringSubmatch(tidy(text))
	if parts == nil {
		return m, nil, false
	}
	marks = strings.Fields(parts[2] + " " + parts[5])
	code := ""
	for _, mark := range marks {
		named, known := codeOf(mark)
		if !known && len(mark) > 3 { // "USD$"
			named, known = codeOf(strings.Trim(mark, "$"))
		}
		if !known || named != "" && code != "" && named != code {
			return m, nil, false
		}
		code = max(code, named)
	}
	if code == "" {
		code = assumed
	}
	number, ok := ungroup(parts[4], digitsOf(code))
	if !ok {
		return m, nil, false
	}
	m, ok = newMoney(parts[1]+parts[3]+number, code)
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

var numberInText = regexp.MustCompile(`(?:` + numberPattern + `)` + noCents)

// A mention is an amount with a currency mark, and its place in a text.
type mention struct {
	text     string
	from, to int
}

var (
	markBefore = regexp.MustCompile(`(?:^|[^\pL\p{Sc}])(` + markPattern + ` ?)$`)
	markAfter  = regexp.MustCompile(`^ ?[\pL\p{Sc}]+`)
)

// mentions finds the amounts in tidy prose.
func mentions(text string) (found []mention) {
	const reach = 16
	taken := 0
	for _, at := range numberInText.FindAllStringIndex(text, -1) {
		from, to := at[0], at[1]
		window := max(taken, from-reach)
		if before := markBefore.FindStringSubmatchIndex(text[window:from]); before != nil && isMark(text[window+before[2]:from]) {
			from = window + before[2]
		}
		after := markAfter.FindString(text[to:min(len(text), to+reach)])
		// In "size 42 €300" the sign belongs to the next number.
		next := text[to+len(after):]
		if isMark(after) && (next == "" || next[0]-'0' > 9) {
			to += len(after)
		} else if after != "" && after[0] != ' ' {
			continue // "$2k"
		}
		if _, marks, ok := parse(text[from:to], ""); ok && len(marks) > 0 {
			found, taken = append(found, mention{text[from:to], from, to}), to
		}
	}
	return found
}

var everydayWords = strings.Fields(`all top try cup pen mad gel bob sos mop bam cop rub ron tnd ern ft r tl rm lei`)

// isMark leaves out the codes and signs that are everyday words, as in "try 2" and "top 10", unless in capitals.
func isMark(word string) bool {
	word = strings.TrimSuffix(strings.TrimSpace(word), ".")
	_, known := codeOf(word)
	return known && (!slices.Contains(everydayWords, strings.ToLower(word)) || len(word) == 3 && word == strings.ToUpper(word))
}
