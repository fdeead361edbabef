package money

import (
	"slices"
	"strings"

	"chaperone/agent/core"
)

type sharedSymbol struct{ symbol, spellings, currencies string }

// sharedSymbols has the signs that a few currencies share, with their spellings and those currencies. The dollar's sign
// is not among them, since people also write it for money of any kind.
var sharedSymbols = []sharedSymbol{
	{"kr", "kr kronor kroner kronen", "SEK NOK DKK ISK CZK"},
	{"¥", "¥", "JPY CNY"},
	{"元", "元", "CNY TWD HKD MOP"},
	{"Fr", "fr francs", "CHF XOF XAF XPF"},
	{"Rs", "rs rupees", "INR PKR LKR NPR MUR SCR"},
	{"pesos", "pesos", "MXN ARS CLP COP UYU DOP CUP PHP"},
}

// symbolIn gives the shared sign with which an amount is written, or "".
func symbolIn(written string) string {
	m, marks, ok := parse(written, "")
	if !ok || m.Currency != "" {
		return ""
	}
	for _, mark := range marks {
		for _, shared := range sharedSymbols {
			if slices.Contains(strings.Fields(shared.spellings), strings.ToLower(strings.TrimSuffix(mark, "."))) {
				return shared.symbol
			}
		}
	}
	return ""
}

// IsSymbol reports whether a text is one of the symbols that BudgetIn gives.
func IsSymbol(text string) bool {
	return slices.ContainsFunc(sharedSymbols, func(shared sharedSymbol) bool { return shared.symbol == text })
}

// SymbolFits reports whether an amount's symbol can stand for a currency: "kr" can for NOK, but not for EUR. It is true
// if there is no symbol, or no currency.
func SymbolFits(m core.Money, code string) bool {
	for _, shared := range sharedSymbols {
		if shared.symbol == m.Symbol && code != "" {
			return slices.Contains(strings.Fields(shared.currencies), code)
		}
	}
	return true
}
