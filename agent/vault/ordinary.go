package vault

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bojanz/currency"

	"chaperone/agent/vault/contact"
)

// isOrdinary reports whether a value is so common that replacing it everywhere would damage other text. It still gets
// a handle where it is sealed. A password or code of four characters or more is never ordinary.
func isOrdinary(text, label string) bool {
	const longestPhrase = 3
	if len(text) >= 4 && namesCredential(label) {
		return false
	}
	if len(text) > 48 {
		return false
	}
	if isSmallNumber(text) {
		return true
	}
	words, numbers := wordsOf(text), 0
	for _, word := range words {
		if allDigits(word) && len(word) <= 2 {
			numbers++
		} else if !contact.IsOrdinaryWord(word) && !currency.IsValid(strings.ToUpper(word)) {
			return false
		}
	}
	// "2 items" is ordinary, and "12 High Street" is an address.
	return len(words) > 0 && len(words)+numbers <= longestPhrase
}

func namesCredential(label string) bool {
	for _, word := range wordsOf(label) {
		switch word {
		case "password", "passphrase", "passcode", "pin", "otp", "cvv", "cvc":
			return true
		}
	}
	return false
}

// isSmallNumber is true below 1000 with at most two decimals, with or without a currency, and for a year.
func isSmallNumber(text string) bool {
	if year, err := strconv.Atoi(text); err == nil && len(text) == 4 && 1900 <= year && year <= 2100 {
		return true
	}
	if n := len(text) - len(" EUR"); n > 0 && text[n] == ' ' && currency.IsValid(text[n+1:]) {
		text = text[:n]
	}
	whole, fraction, _ := strings.Cut(strings.Replace(strings.Trim(text, "-+ %€$£"), ",", ".", 1), ".")
	return allDigits(whole) && len(whole) <= 3 && allDigits(fraction+"0") && len(fraction) <= 2
}

// wordsOf splits at punctuation and at the humps of camelCase, and folds each word.
func wordsOf(text string) (words []string) {
	f := fold(text, nil)
	start := 0
	for i := 1; i <= len(f.letters); i++ {
		if f.wordEdge(i) || isHump(text[f.start(i-1)], text[f.start(i)]) {
			words, start = append(words, string(f.letters[start:i])), i
		}
	}
	return words
}

func isHump(before, after byte) bool { return before-'a' < 26 && after-'A' < 26 }

// isFieldName tells a key that a programmer wrote from one that is data, such as an email address, a name or a number.
func isFieldName(key string) bool {
	const longest, mostDigits = 40, 2
	name := strings.TrimLeft(key, "_$@")
	if name == "" || len(name) > longest || isDigit(name[0]) {
		return false
	}
	digits, identifier := 0, true
	for i, r := range name {
		if unicode.IsDigit(r) {
			digits++
		}
		identifier = identifier && (unicode.IsLower(r) || i > 0 && (unicode.IsUpper(r) || unicode.IsDigit(r) || r == '_' || r == '-'))
	}
	// "PostalCode" and "first name" pass for their words, and "Jane Doe" does not.
	return digits <= mostDigits && (identifier || !strings.ContainsAny(name, "@.") && isOrdinary(strings.TrimRight(name, "0123456789"), ""))
}

func isStatusWord(word string) bool {
	switch word {
	case "ok", "success", "done", "error", "failed", "needs_input", "refused", "cancelled_by_user", "cancelled", "canceled",
		"forbidden", "not_found", "pending", "placed", "confirmed", "completed", "saved", "added", "updated", "removed", "declined":
		return true
	}
	return false
}

func isContentType(word string) bool {
	switch word {
	case "text", "image", "audio", "resource", "resource_link", secretReference:
		return true
	}
	return false
}
