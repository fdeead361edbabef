// Package money reads amounts as shops and people write them, and calculates with them exactly. Its functions are pure.
// It knows nothing of carts or tools, and it never guesses a currency or converts one.
package money

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/bojanz/currency"

	"chaperone/agent/core"
)

// anyCurrency stands in where the library wants a code for plain decimal arithmetic.
const anyCurrency = "USD"

// plainNumber also bounds the digits, so that no page can make the arithmetic slow.
var plainNumber = regexp.MustCompile(`^-?\d{1,15}(\.\d{1,20})?$`)

// New makes money of a plain decimal number such as "12.5", written with its currency's usual decimals. More decimals
// are kept, unless they are the noise of a float. The currency may be empty.
func New(number, code string) (core.Money, bool) {
	if !plainNumber.MatchString(number) {
		return core.Money{}, false
	}
	const mostDecimals = 6
	amount := decimal(number).RoundTo(mostDecimals, currency.RoundHalfUp)
	whole, fraction, _ := strings.Cut(amount.Number(), ".")
	if amount.IsZero() {
		whole, fraction = "0", ""
	}
	fraction = strings.TrimRight(fraction, "0")
	if code != "" || fraction != "" {
		fraction += strings.Repeat("0", max(0, Decimals(code)-len(fraction)))
	}
	return core.Money{Amount: strings.TrimSuffix(whole+"."+fraction, "."), Currency: code}, true
}

// FromMinor makes money of a number that counts minor units: "1250" with two decimals is 12.50.
func FromMinor(number string, decimals int, code string) (core.Money, bool) {
	const mostDecimals = 9
	if decimals < 0 || decimals > mostDecimals {
		return core.Money{}, false
	}
	if decimals == 0 {
		return New(number, code)
	}
	return Times(core.Money{Amount: number, Currency: code}, "0."+strings.Repeat("0", decimals-1)+"1")
}

// Decimals returns how many decimals a currency has, and 2 for an unknown one.
func Decimals(code string) int {
	if digits, ok := currency.GetDigits(code); ok {
		return int(digits)
	}
	return 2
}

// In gives an amount that has no currency this one, with its usual decimals. Any other amount stays as it is.
func In(m core.Money, code string) core.Money {
	if m.Currency != "" || code == "" {
		return m
	}
	if named, ok := New(m.Amount, code); ok {
		return named
	}
	return m
}

// Compare orders two amounts, whatever their currencies.
func Compare(a, b core.Money) int {
	order, _ := decimal(a.Amount).Cmp(decimal(b.Amount))
	return order
}

// Sign returns -1, 0 or 1 for an amount below, at or above zero.
func Sign(m core.Money) int { return Compare(m, core.Money{Amount: "0"}) }

// Times multiplies an amount by a plain decimal number, such as a quantity.
func Times(m core.Money, factor string) (core.Money, bool) {
	if !plainNumber.MatchString(m.Amount) || !plainNumber.MatchString(factor) {
		return core.Money{}, false
	}
	product, err := decimal(m.Amount).Mul(factor)
	if err != nil {
		return core.Money{}, false
	}
	return New(product.Number(), m.Currency)
}

// Add returns a + b. It fails when the currencies differ, or when only one of them is known.
func Add(a, b core.Money) (core.Money, error) {
	return combine(a, b, currency.Amount.Add)
}

// Subtract returns a - b, and whether b fits into a. It fails as Add does.
func Subtract(a, b core.Money) (left core.Money, fits bool, err error) {
	left, err = combine(a, b, currency.Amount.Sub)
	return left, err == nil && Sign(left) >= 0, err
}

func combine(a, b core.Money, operation func(a, b currency.Amount) (currency.Amount, error)) (core.Money, error) {
	switch {
	case (a.Currency == "") != (b.Currency == ""):
		return core.Money{}, errors.New("the currency is not known")
	case a.Currency != b.Currency:
		return core.Money{}, fmt.Errorf("%s and %s are different currencies, and Chaperone does not convert", a.Currency, b.Currency)
	}
	if plainNumber.MatchString(a.Amount) && plainNumber.MatchString(b.Amount) {
		if result, err := operation(decimal(a.Amount), decimal(b.Amount)); err == nil {
			if m, ok := New(result.Number(), a.Currency); ok {
				return m, nil
			}
		}
	}
	return core.Money{}, fmt.Errorf("cannot calculate with %q and %q", a.Amount, b.Amount)
}

// decimal reads a plain number. Anything else is zero.
func decimal(number string) currency.Amount {
	amount, err := currency.NewAmount(number, anyCurrency)
	if err != nil {
		amount, _ = currency.NewAmount("0", anyCurrency)
	}
	return amount
}
