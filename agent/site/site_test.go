package site

import (
	"strings"
	"testing"
)

func TestASiteIsSchemeAndRegistrableDomain(t *testing.T) {
	for origin, want := range map[string]string{
		"https://www.shop.example.co.uk": "https://example.co.uk",
		"https://pay.shop.com:8443":      "https://shop.com",
		"http://shop.com":                "http://shop.com",
		"https://one.github.io":          "https://one.github.io",
		"http://localhost:3000":          "http://localhost:3000",
		"http://a.localhost:3000":        "http://a.localhost:3000",
		"http://192.168.1.20:8080":       "http://192.168.1.20:8080",
		"null":                           "null",
	} {
		if got := Of(origin); got != want {
			t.Errorf("%s is on %s, want %s", origin, got, want)
		}
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		" Shop.Example.com ":         "https://shop.example.com/",
		"localhost:3000/a?b=1":       "http://localhost:3000/a?b=1",
		"[::1]:80":                   "http://[::1]/",
		"HTTPS://bücher.example:443": "https://xn--bcher-kva.example/",
		"https://shop.com@evil.com":  "",
		`https://shop.com\.evil.com`: "",
		"file:///tmp/a":              "",
		"javascript:alert(1)":        "",
		"two words":                  "",
		"":                           "",
	} {
		got := ""
		if u, err := Address(typed); err == nil {
			got = u.String()
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
}

func TestTheSitesThatATaskNames(t *testing.T) {
	for text, want := range map[string]string{
		"Compare shop.com and (http://localhost:81/x).": "https://shop.com http://localhost:81",
		"Mail me@gmail.com a 2.5 kg tent, e.g. today":   "",
		"Try “zelte.de”!":                               "https://zelte.de",
		"a tent for the shop":                           "",
	} {
		if got := strings.Join(NamedIn(text), " "); got != want {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}
