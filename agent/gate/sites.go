package gate

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"chaperone/agent/core"
	"chaperone/agent/journal"
)

// opaque is the origin of a sandboxed frame.
const opaque = "null"

// sites has true for the sites that the session may use, and false for those that came unasked.
type sites map[string]bool

func (s sites) allow(origin string) {
	site := siteOf(origin)
	if site == opaque || site == "" {
		return
	}
	s[site] = true
	if rest, plain := strings.CutPrefix(site, "http://"); plain && !Loopback(origin) {
		s["https://"+rest] = true
	}
}

// bring notes a site that a redirect or a pop-up led to, so that starting a task there does not allow it.
func (s sites) bring(origin string) {
	if site := siteOf(origin); !s[site] {
		s[site] = false
	}
}

func (s sites) allowUnlessBrought(origin string) {
	if _, known := s[siteOf(origin)]; !known {
		s.allow(origin)
	}
}

func (g *Gate) mayUse(origin string) bool {
	return g.cfg.AnySite || locked(g, func() bool { return g.sites[siteOf(origin)] })
}

// permitSite asks before another site is opened or used. A yes to a frame without an origin holds for one call.
func (g *Gate) permitSite(ctx context.Context, c *call, origin string) error {
	if c.Caller == journal.ByHand || g.mayUse(origin) {
		return nil
	}
	reason := "This task did not start on " + origin + ", and you have not named it."
	if origin == opaque {
		reason = "The tool is in a frame with no origin, so there is no telling whose it is."
	}
	_, err := g.askAbout(ctx, c, c.card(journal.KindSite, origin, reason))
	if err == nil {
		g.update(func() { g.sites.allow(origin) })
	}
	return err
}

// siteOf gives an origin's scheme and registrable domain. On loopback, and for a bare host, it gives the origin.
func siteOf(origin string) string {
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

func hostOf(origin string) string { return strings.TrimPrefix(origin, "https://") }

// Address reads a web address as a person types it: the scheme may be missing.
func Address(typed string) (*url.URL, error) {
	typed = strings.TrimSpace(typed)
	if schemeless.MatchString(typed) {
		if Loopback("http://" + typed) {
			return webAddress("http://" + typed)
		}
		return webAddress("https://" + typed)
	}
	return webAddress(typed)
}

var schemeless = regexp.MustCompile(`^([\pL\pN][\pL\pN.-]*|\[[0-9a-fA-F:]+\])(:\d+)?([/?#]|$)`)

// webAddress gives an address in the form that the browser will use, so that a card names the host that is opened.
func webAddress(text string) (*url.URL, error) {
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
	} else if host, err = hostNames.ToASCII(host); err != nil {
		return nil, fmt.Errorf("%q is not a host name", core.Clip(u.Hostname(), core.MaxName))
	}
	if u.Host = host; port != "" && port != map[string]string{"http": "80", "https": "443"}[u.Scheme] {
		u.Host += ":" + port
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}

var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// Origin gives an address's scheme, host and port.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// originsIn finds the sites that a text names, by address or by domain. A mail address names none.
func originsIn(text string) (origins []string) {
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
