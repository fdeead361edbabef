package words

import "testing"

func TestKeysAndLabelsGiveTheSameWords(t *testing.T) {
	for text, want := range map[string]Text{
		"totalPrice": " total price ", "TOTAL_PRICE": " total price ", "Total price:": " total price ", "Crème": " creme ", "": " ", "合計（税込）": " 合計 税込 ",
	} {
		if got := Split(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAPhraseMatchesWholeWordsUnlessItSaysOtherwise(t *testing.T) {
	list := NewList("tax, to pay, gesamt*, 合計")
	for text, want := range map[string]bool{
		"salesTax": true, "Amount to pay": true, "Gesamtbetrag": true, "お支払い合計額": true, "taxi": false, "insgesamt": false, "pay to": false,
	} {
		if got := list.In(Split(text)); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
	if got := list.Remove(Split("tax tax rate")); got != " rate " {
		t.Errorf("without the phrases: got %q", got)
	}
	if got, found := list.Before(Split("total before tax")); got != " total before " || !found {
		t.Errorf("before the phrase: got %q", got)
	}
}
