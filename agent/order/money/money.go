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

// noCurrency stands in where the library wants a code for plain decimal arithmetic.
const noCurrency = "USD"

// plainNumber also bounds the digits, so that no page can make the arithmetic slow.
var plainNumber = regexp.MustCompile(`^-?\d{1,15}(\.\d{1,20})?$`)

// newMoney writes an amount with its currency's usual decimals. More are kept, unless they are the noise of a float.
func newMoney(number, code string) (core.Money, bool) {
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
		fraction += strings.Repeat("0", max(0, digitsOf(code)-len(fraction)))
	}
	return core.Money{Amount: strings.TrimSuffix(whole+"."+fraction, "."), Currency: code}, true
}

// decimal takes a number that plainNumber has passed.
func decimal(number string) currency.Amount {
	amount, _ := currency.NewAmount(number, noCurrency)
	return amount
}

func digitsOf(code string) int {
	if digits, ok := currency.GetDigits(code); ok {
		return int(digits)
	}
	return 2
}

// shift moves the decimal point to the left.
func shift(number string, places int) string {
	digits, negative := strings.CutPrefix(number, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	whole = strings.Repeat("0", max(0, places+1-len(whole))) + whole
	point := len(whole) - places
	shifted := strings.TrimSuffix(whole[:point]+"."+whole[point:]+fraction, ".")
	if negative {
		return "-" + shifted
	}
	return shifted
}

// Compare orders two amounts, whatever their currencies.
func Compare(a, b core.Money) int { return compare(a.Amount, b.Amount) }

// In gives an amount that has no currency this one, with its usual decimals. Any other amount stays as it is.
func In(m core.Money, code string) core.Money {
	if named, ok := newMoney(m.Amount, code); ok && m.Currency == "" {
		return named
	}
	return m
}

// compare orders two plain numbers.
func compare(a, b string) int {
	order, _ := decimal(a).Cmp(decimal(b))
	return order
}

// Add returns a + b. It fails when a currency is unknown or the two differ.
func Add(a, b core.Money) (core.Money, error) {
	return combine(a, b, currency.Amount.Add)
}

// Subtract returns a - b, and whether b fits into a. It fails when a currency is unknown or the two differ.
func Subtract(a, b core.Money) (left core.Money, fits bool, err error) {
	left, err = combine(a, b, currency.Amount.Sub)
	return left, err == nil && !strings.HasPrefix(left.Amount, "-"), err
}

func combine(a, b core.Money, operation func(a, b currency.Amount) (currency.Amount, error)) (core.Money, error) {
	switch {
	case a.Currency == "" || b.Currency == "":
		return core.Money{}, errors.New("the currency is not known")
	case a.Currency != b.Currency:
		return core.Money{}, fmt.Errorf("%s and %s are different currencies, and Chaperone does not convert", a.Currency, b.Currency)
	}
	if plainNumber.MatchString(a.Amount) && plainNumber.MatchString(b.Amount) {
		if result, err := operation(decimal(a.Amount), decimal(b.Amount)); err == nil {
			if m, ok := newMoney(result.Number(), a.Currency); ok {
				return m, nil
			}
		}
	}
	return core.Money{}, fmt.Errorf("cannot calculate with %q and %q", a.Amount, b.Amount)
}
