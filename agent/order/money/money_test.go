package money

import (
	"flag"
	"strings"
	"testing"

	"github.com/bojanz/currency"
	"pgregory.net/rapid"

	"chaperone/agent/core"
)

// Every run draws the same cases, unless -rapid.seed names others.
func init() { _ = flag.Set("rapid.seed", "1") }

var written = map[string]string{
	"€1,299.50": "1299.50 EUR", "1.299,50 €": "1299.50 EUR", "1\u202f299,50\u00a0€": "1299.50 EUR", "EUR 1.299": "1299.00 EUR",
	"1 299,00 kr": "1299", "kr. 1.299,95": "1299.95", "249,- €": "249.00 EUR", "CHF 1’299.–": "1299.00 CHF", "$19.99": "19.99",
	"US$ 19.99": "19.99 USD", "$19.99 CAD": "19.99 CAD", "R$ 1.234,56": "1234.56 BRL", "₹1,23,456.00": "123456.00 INR",
	"１２００円": "1200 JPY", "KWD 1.250": "1.250 KWD", "12,5 zł": "12.50 PLN", "-£5": "-5.00 GBP", "€−5,00": "-5.00 EUR",
	"€0.125": "0.125 EUR", "£.99": "0.99 GBP", "49€99": "49.99 EUR", "1,000,000": "1000000",
	"": "", "free": "", "€": "", "12 items": "", "€5 USD": "", "1,2,3": "", "€5 - €10": "", "1.2.2027": "", "1e9 EUR": "",
	strings.Repeat("9", 40): "",
}

func TestMoneyIsReadAsAnyLocaleWritesIt(t *testing.T) {
	for text, want := range written {
		if got := parsed(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// The library formats by CLDR's patterns, which the parser does not use.
func TestFormattedMoneyIsReadBack(t *testing.T) {
	locales := strings.Fields("en en-IN en-ZA de de-CH de-AT fr fr-CH fr-CA es es-MX it pt pt-PT nl sv da nb fi pl cs hu ro tr el ru uk ja ko zh id vi th he")
	rapid.Check(t, func(t *rapid.T) {
		code := rapid.SampledFrom(strings.Fields("EUR USD GBP JPY CHF SEK PLN INR BRL")).Draw(t, "currency")
		amount, _ := currency.NewAmountFromInt64(rapid.Int64Range(0, 9_999_999_999).Draw(t, "minor units"), code)
		formatter := currency.NewFormatter(currency.NewLocale(rapid.SampledFrom(locales).Draw(t, "locale")))
		formatter.CurrencyDisplay = currency.DisplayCode
		text := formatter.Format(amount)
		if got := parsed(text); got != amount.String() {
			t.Fatalf("%q: got %q, want %s", text, got, amount)
		}
	})
}

func TestArithmeticIsExactAndNeverConverts(t *testing.T) {
	eur := func(amount string) core.Money { return core.Money{Amount: amount, Currency: "EUR"} }
	if sum, err := Add(eur("0.1"), eur("0.2")); sum != eur("0.30") || err != nil {
		t.Errorf("0.1 + 0.2 = %s, %v", sum, err)
	}
	for price, want := range map[string]string{"253.90": "46.10", "300.00": "0.00", "300.01": "-0.01"} {
		if left, fits, err := Subtract(eur("300"), eur(price)); left != eur(want) || fits != (want[0] != '-') || err != nil {
			t.Errorf("300 - %s = %s, %t, %v", price, left, fits, err)
		}
	}
	for _, other := range []core.Money{{Amount: "1", Currency: "USD"}, {Amount: "1"}, eur("NaN"), eur("")} {
		if _, fits, err := Subtract(eur("300"), other); fits || err == nil {
			t.Errorf("300 EUR - %q fits", other)
		}
	}
}

func TestBudgetsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"300 EUR": "300.00 EUR", " 300eur ": "300.00 EUR", "€300": "300.00 EUR", "300 Euro": "300.00 EUR", "1.299,50 €": "1299.50 EUR",
		"$50": "50.00 USD", "50 dollars": "50.00 USD", "£1,000": "1000.00 GBP", "sek 2 500": "2500.00 SEK", "0 EUR": "0.00 EUR",
		"300": "which currency", "300 kr": "which currency", "-5 EUR": "negative", "cheap": "cannot read", "": "cannot read", "2k EUR": "cannot read",
	} {
		m, err := ParseBudget(text)
		if err == nil && m.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", text, m, err, want)
		}
	}
}

func TestATaskOffersItsBudget(t *testing.T) {
	for task, want := range map[string]string{
		"a two-person tent under 300 EUR":                              "300.00 EUR",
		"Ein Zelt für 2 Personen bis 1.200 €.":                         "1200.00 EUR",
		"shoes, size 42 €120 max":                                      "120.00 EUR",
		"size 42 under $80, please":                                    "80",
		"between £50 and £90":                                          "90.00 GBP",
		"a jacket for 100-150 EUR":                                     "150.00 EUR",
		"a jacket for €100-150":                                        "150.00 EUR",
		"don't spend more than 60 euros":                               "60.00 EUR",
		"I have a €500 voucher; spend up to €200":                      "200.00 EUR",
		"a tent under 3 pounds in weight":                              "",
		"2 pounds of coffee":                                           "",
		"something over €50":                                           "",
		"a hotel under €90 per night":                                  "",
		"a tent under €300 and a mat under €50":                        "",
		"try 2 of the top 10":                                          "",
		"a laptop under $2k":                                           "2000",
		"Buy the €249 one":                                             "",
		"Buy the one for 249 EUR":                                      "",
		"Is the 349 EUR one better?":                                   "",
		"Is it under 400 EUR?":                                         "",
		"Can you find me a tent under 300 EUR?":                        "300.00 EUR",
		"use my 20 EUR voucher":                                        "",
		"I have a voucher for 20 EUR":                                  "",
		"shipping under 10 euros":                                      "",
		"spend at most 10 euros on shipping":                           "",
		"tent for 250 euros, shipping under 10 euros":                  "250.00 EUR",
		"tent for 250 euros and keep shipping under 10 euros":          "250.00 EUR",
		"a tent with free shipping under 300 EUR":                      "300.00 EUR",
		"a tent under 300 EUR including shipping":                      "300.00 EUR",
		"a tent under 300 EUR shipping included":                       "300.00 EUR",
		"a tent under €300 and a mat under €50, at most €320 in total": "320.00 EUR",
		"under 50 bucks":                                               "50",
		"under 40 quid":                                                "40.00 GBP",
		"under ¥12,800":                                                "12800 ¥",
		"under 3000 kr":                                                "3000 kr",
		"my budget is only 200 EUR":                                    "200.00 EUR",
		"my budget is 300.":                                            "300",
		"lower the budget to 150 EUR":                                  "150.00 EUR",
		"a budget tent like the 249 EUR one":                           "",
		"I only have 80 euros":                                         "80.00 EUR",
		"200 EUR or less":                                              "200.00 EUR",
		"it must not exceed 90 CHF":                                    "90.00 CHF",
		"I don't want to spend more than £45":                          "45.00 GBP",
		"spend at least 50 EUR":                                        "",
		"Last time I paid 80 EUR":                                      "",
		"tip 5 dollars":                                                "",
		"Get a lamp\nmax. 35 €\nshipping under 5 €":                    "35.00 EUR",
		"une tente à moins de 300 €, livraison moins de 10 €":          "300.00 EUR",
		"una tienda por menos de 200 euros":                            "200.00 EUR",
		"テントを3万円以下で買って":                                                "30000 JPY",
		"予算は12,800円です":                                                 "12800 JPY",
	} {
		if got := show(BudgetIn(task)); got != want {
			t.Errorf("%q: got %q, want %q", task, got, want)
		}
	}
}

func FuzzMoney(f *testing.F) {
	for text := range written {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		BudgetIn(text)
		m, ok := Parse(text)
		if ok && (!plainNumber.MatchString(m.Amount) || m.Currency != "" && !currency.IsValid(m.Currency)) {
			t.Fatalf("%q gave %q", text, m)
		}
		if sum, err := Add(m, core.Money{Amount: "0", Currency: m.Currency}); ok && m.Currency != "" && (err != nil || sum != m) {
			t.Fatalf("%s + 0 = %s, %v", m, sum, err)
		}
	})
}

func show(m *core.Money) string {
	if m == nil {
		return ""
	}
	return m.String()
}

func parsed(text string) string {
	if m, ok := Parse(text); ok {
		return m.String()
	}
	return ""
}
