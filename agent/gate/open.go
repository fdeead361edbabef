package gate

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/policy"
	"chaperone/agent/site"
	"chaperone/browser"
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
	if err := g.pages.Visit(ctx, u); err != nil {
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
	verdict, link := g.judgeAddress(ctx, u)
	c.facts.Origin, c.facts.Verdict = site.Origin(u), verdict
	if err := g.readSecrets(c); err != nil {
		return failed(err)
	}
	madeUpQuery := u.RawQuery != "" && link == nil && !g.given.has(u) && g.pages.Current().URL != u.String()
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
	err = g.pages.Open(ctx, u, link)
	switch {
	case errors.Is(err, browser.ErrStayed) && verdict.Class == core.Read:
		c.effects.note("The page handled that link itself and kept its address. To load the address anyway, open it again.")
	case errors.Is(err, browser.ErrStayed):
		c.effects.note("The page handled that link itself and kept its address. Do not open it again.")
	case err != nil:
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

// Whereabouts says where the current tab is, and which other sites are open.
// Of a site that may not be used yet, it gives the origin alone.
func (g *Gate) Whereabouts() string {
	p := g.pages.Current()
	switch {
	case p.URL == "":
		return "No page is open."
	case !g.policy.MayUse(p.Origin):
		return "Current page: on " + p.Origin + ", a site that needs the user's yes."
	}
	return g.cfg.Vault.ForModel(fmt.Sprintf("Current page: %s %q", core.Clip(p.URL, core.MaxSentence), p.Title) + g.otherSites(p.Origin) + g.howToBuy())
}

// otherSites tells which other sites the session has open and may use, or is empty.
func (g *Gate) otherSites(current string) string {
	const most = 8
	var origins []string
	for _, p := range slices.Backward(g.pages.Pages()) {
		if p.Origin != current && g.policy.MayUse(p.Origin) && !slices.Contains(origins, p.Origin) && len(origins) < most {
			origins = append(origins, p.Origin)
		}
	}
	if len(origins) == 0 {
		return ""
	}
	return "\nAlso open (open_page returns to one as it was left): " + strings.Join(origins, ", ")
}
