package gate

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
)

// Open shows an address that the person chose, in its site's tab. The session may use that site from then on.
func (g *Gate) Open(ctx context.Context, address string) error {
	u, err := site.Address(address)
	if err != nil {
		return err
	}
	ctx, leave, err := g.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	g.policy.AllowSite(site.Origin(u))
	g.given.add([]byte(u.String()))
	g.answers.forget()
	if err := g.pages.Visit(ctx, u, false); err != nil {
		return err
	}
	return g.pages.Settle(ctx)
}

func (g *Gate) openPage(ctx context.Context, c *call) Result {
	written := strings.TrimSpace(c.text("url"))
	bare, err := g.resolve(written)
	if err != nil {
		return failed(invalid("%v", err))
	}
	u, err := g.resolve(g.cfg.Vault.FillURL(written))
	if err != nil || bare.Host != u.Host {
		return failed(invalid("a handle cannot be part of a host name"))
	}
	c.facts.Origin, c.facts.Verdict = site.Origin(u), classify.Address(u, "")
	if err := g.readSecretOrigins(c); err != nil {
		return failed(err)
	}
	madeUpQuery := u.RawQuery != "" && !g.given.has(u) && g.pages.Current().URL != u.String()
	if err := g.permit(ctx, c, policy.DecideOpen(c.facts, madeUpQuery, g.policy)); err != nil {
		return failed(err)
	}
	if err := g.recordSent(ctx, c); err != nil {
		return failed(err)
	}
	if g.cfg.Vault.Holds(written) {
		g.pages.EndPictures()
	}
	c.sent = true
	defer g.tripwire.arm(c)()
	if err := g.pages.Visit(ctx, u, true); err != nil {
		return failed(err)
	}
	if err := g.pages.Settle(ctx); err != nil {
		return failed(err)
	}
	return done(g.Whereabouts())
}

// resolve takes a path to be on the current site.
func (g *Gate) resolve(address string) (*url.URL, error) {
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		address = g.pages.Current().Origin + address
	}
	return site.Parse(address)
}

// Whereabouts says in a line where the current tab is. Of a site that may not be used yet, it gives the origin alone.
func (g *Gate) Whereabouts() string {
	p := g.pages.Current()
	switch {
	case p.URL == "":
		return "No page is open."
	case !g.policy.MayUse(p.Origin):
		return "Current page: on " + p.Origin + ", a site that needs the user's yes."
	}
	return g.cfg.Vault.ForModel(fmt.Sprintf("Current page: %s %q", core.Clip(p.URL, core.MaxSentence), p.Title))
}

// givenAddresses keeps the latest texts from the person and the pages, in which an address was or was not given.
type givenAddresses struct {
	mu    sync.Mutex
	texts [][]byte
	bytes int
}

func (a *givenAddresses) add(text []byte) {
	const mostTexts, mostBytes = 100, 2 << 20
	if bytes.IndexByte(text, '?') < 0 || len(text) > mostBytes {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.texts, a.bytes = append(a.texts, text), a.bytes+len(text)
	for len(a.texts) > mostTexts || a.bytes > mostBytes {
		a.bytes -= len(a.texts[0])
		a.texts = slices.Delete(a.texts, 0, 1)
	}
}

func (a *givenAddresses) has(u *url.URL) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.texts, func(text []byte) bool {
		return bytes.Contains(text, []byte(site.Origin(u)+u.RequestURI())) || bytes.Contains(text, []byte(`"`+u.RequestURI()+`"`))
	})
}
