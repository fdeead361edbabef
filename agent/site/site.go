// Package site reads web addresses, and says which origins belong to one site. Its functions are pure.
package site

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"chaperone/agent/core"
)

// Opaque is the origin of a sandboxed frame.
const Opaque = "null"

// Of gives an origin's scheme and registrable domain. On loopback, and for a bare host, it gives the origin.
func Of(origin string) string {
	u, err := url.Parse(origin)
	if err != nil || Loopback(origin) {
		return origin
	}
	if _, err := netip.ParseAddr(u.Hostname()); err == nil {
		return origin
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname())
	if err != nil {
		return origin
	}
	return u.Scheme + "://" + domain
}

// Loopback reports whether an origin or an address is on this computer.
func Loopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || u.Hostname() == "localhost" || strings.HasSuffix(u.Hostname(), ".localhost")
}

// Host gives an origin without "https://", which goes without saying.
func Host(origin string) string { return strings.TrimPrefix(origin, "https://") }

// Address reads a web address as a person types it: the scheme may be missing.
func Address(typed string) (*url.URL, error) {
	typed = strings.TrimSpace(typed)
	if schemeless.MatchString(typed) {
		if Loopback("http://" + typed) {
			return Parse("http://" + typed)
		}
		return Parse("https://" + typed)
	}
	return Parse(typed)
}

var schemeless = regexp.MustCompile(`^([\pL\pN][\pL\pN.-]*|\[[0-9a-fA-F:]+\])(:\d+)?([/?#]|$)`)

// Parse gives an address in the form that the browser will use, so that a card names the host that is opened.
func Parse(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fmt.Errorf("%q is not a web address: it must start with http:// or https://", core.Clip(text, core.MaxName))
	}
	if u.User != nil {
		return nil, errors.New("an address with a user name or password in it is not opened")
	}
	host, port := u.Hostname(), u.Port()
	if ip, err := netip.ParseAddr(host); err == nil && ip.Is6() {
		host = "[" + ip.String() + "]"
	} else {
		ascii, err := hostNames.ToASCII(host)
		if err != nil {
			return nil, fmt.Errorf("%q is not a host name", core.Clip(host, core.MaxName))
		}
		host = ascii
	}
	u.Host = host
	if port != "" && port != map[string]string{"http": "80", "https": "443"}[u.Scheme] {
		u.Host += ":" + port
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}

// IsWeb reports whether an address is one that Parse takes.
func IsWeb(address string) bool {
	_, err := Parse(address)
	return err == nil
}

var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// Origin gives an address's scheme, host and port.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// NamedIn finds the origins that a text names, by address or by domain. A mail address names none.
func NamedIn(text string) (origins []string) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n,;()<>\"'“”‘’„«»`", r) }) {
		word = strings.TrimRight(word, ".:!?")
		u, err := Address(word)
		if err != nil {
			continue
		}
		suffix, listed := publicsuffix.PublicSuffix(u.Hostname())
		isDomain := (listed || strings.Contains(suffix, ".")) && suffix != u.Hostname()
		if isDomain || strings.Contains(word, "://") || Loopback(u.String()) {
			origins = append(origins, Origin(u))
		}
	}
	return origins
}
