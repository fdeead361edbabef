package vault

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"chaperone/agent/vault/contact"
)

// catalogue is an ordinary result of about the given size.
func catalogue(size int) []byte {
	out := []byte(`{"products":[`)
	for i := 0; len(out) < size; i++ {
		out = fmt.Appendf(out, `{"sku":"NP-%d","name":"Ridge %d tent","price":{"amount":%d.90,"currency":"EUR"},"url":"https://shop.example/p/%d",`+
			`"about":"A light shelter for two, with sealed seams, a secure porch and \"easy\" poles. It packs small and stands in strong winds."},`, 1000+i, i%9, i%400, i)
	}
	return append(out[:len(out)-1], "]}"...)
}

// withCustomers returns a vault that knows n values: names, addresses, email addresses and phone numbers.
func withCustomers(n int) *Vault {
	v, random := New(1), rand.New(rand.NewPCG(1, 2))
	word := func() (word string) {
		for range 3 {
			word += string("bdfgklmnprstvz"[random.IntN(14)]) + string("aeiou"[random.IntN(5)])
		}
		return word
	}
	for range n / 4 {
		sealSensitive(v, fmt.Appendf(nil, `{"name":"%s %s","street":"%d %s Road","email":"%s@mail.example","phone":"+44 7700 %06d"}`,
			word(), word(), random.IntN(200), word(), word(), random.IntN(1e6)))
	}
	return v
}

// BenchmarkResult is all that the vault does for one result of 100 KB. Decoding it once is the yardstick.
func BenchmarkResult(b *testing.B) {
	// Two results take turns, as the vault remembers the last one that it scrubbed.
	plain := [][]byte{catalogue(100_000), catalogue(100_400)}
	with := func(old, replacement string, n int) [][]byte {
		return [][]byte{bytes.Replace(plain[0], []byte(old), []byte(replacement), n), bytes.Replace(plain[1], []byte(old), []byte(replacement), n)}
	}
	b.Run("json.Unmarshal", func(b *testing.B) {
		for b.Loop() {
			var decoded any
			_ = json.Unmarshal(plain[0], &decoded)
		}
	})
	b.Run("looking for contact data", func(b *testing.B) {
		text := string(plain[0])
		for b.Loop() {
			contact.ResultOf(shop, "get_catalogue").MayHold(text)
		}
	})
	for _, c := range []struct {
		name    string
		known   int
		results [][]byte
	}{
		{"0 known", 0, plain},
		{"12 known", 12, plain},
		{"10000 known", 10_000, plain},
		{"12 known, HTML escapes in each product", 12, with(" and ", " &amp; ", -1)},
		{"12 known, a buyer in it", 12, with(`{"products"`, `{"buyer":{"email":"ada@mail.example"},"products"`, 1)},
	} {
		b.Run(c.name, func(b *testing.B) {
			v := withCustomers(c.known)
			v.Hide("sk-0123456789abcdef")
			v.Scrub("The first search builds the automaton.")
			for i := 0; b.Loop(); i++ {
				v.ForModelJSON(v.ScrubJSON(v.ScrubJSON(v.Seal(fromShop, Defuse(c.results[i%2]), PrivateParts))))
			}
		})
	}
}

// BenchmarkPage is the cost of looking for contact data in a page's text of 100 KB that has none.
func BenchmarkPage(b *testing.B) {
	page := strings.Repeat("## Ridge 2 tent\n[View](/p/ridge-2)\n€249.00\nA light shelter for two, with sealed seams and 2 doors. It packs small.\nAdd to cart\n", 780)
	for b.Loop() {
		New(1).SealPage(shop, page)
	}
}

// BenchmarkScrub shows the same bytes a second at every size of text and of vault.
func BenchmarkScrub(b *testing.B) {
	for _, known := range []int{100, 10_000} {
		v := withCustomers(known)
		for _, size := range []int{10_000, 100_000, 1_000_000} {
			text := string(catalogue(size))
			b.Run(fmt.Sprintf("%d known/%d KB", known, size/1000), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					v.Scrub(text)
				}
			})
		}
	}
}

func BenchmarkLearn(b *testing.B) {
	for _, known := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(known), func(b *testing.B) {
			for b.Loop() {
				withCustomers(known).Scrub("The first search builds the automaton.")
			}
		})
	}
}
