package builtin

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/policy"
	"chaperone/agent/site"
	"chaperone/browser"
)

func (t *Tools) openPage(ctx context.Context, c Call) (Output, error) {
	written := strings.TrimSpace(c.text("url"))
	bare, err := t.resolve(written)
	if err != nil {
		return Output{}, ending.Invalid("%v", err)
	}
	u, err := t.resolve(t.Vault.FillURL(written))
	if err != nil || bare.Host != u.Host {
		return Output{}, ending.Invalid("a handle cannot be part of a host name")
	}
	verdict, link := t.judgeAddress(ctx, u)
	madeUpQuery := u.RawQuery != "" && link == nil && !t.given.has(u) && t.Pages.Current().URL != u.String()
	decide := func(facts policy.Call) policy.Decision { return policy.DecideOpen(facts, madeUpQuery, t.Policy) }
	if _, err := c.Permit(ctx, policy.Tool{Origin: site.Origin(u), Verdict: verdict}, decide); err != nil {
		return Output{}, err
	}
	ended, err := c.Send(ctx)
	if err != nil {
		return Output{}, err
	}
	defer ended()
	if t.Vault.Holds(written) {
		t.Pages.EndPictures()
	}
	var notes []string
	err = t.Pages.Open(ctx, u, link)
	switch {
	case errors.Is(err, browser.ErrStayed) && verdict.Class == core.Read:
		notes = append(notes, "The page handled that link itself and kept its address. To load the address anyway, open it again.")
	case errors.Is(err, browser.ErrStayed):
		notes = append(notes, "The page handled that link itself and kept its address. Do not open it again.")
	case err != nil:
		return Output{}, err
	}
	if err := t.Pages.Settle(ctx); err != nil {
		return Output{}, err
	}
	return Output{Value: t.Whereabouts(), Notes: notes}, nil
}

// resolve takes a path to be on the current site.
func (t *Tools) resolve(address string) (*url.URL, error) {
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		address = t.Pages.Current().Origin + address
	}
	return site.Parse(address)
}

// Whereabouts says where the current tab is, and which other sites are open.
// Of a site that may not be used yet, it gives the origin alone.
func (t *Tools) Whereabouts() string {
	p := t.Pages.Current()
	switch {
	case p.URL == "":
		return "No page is open."
	case !t.Policy.MayUse(p.Origin):
		return "Current page: on " + p.Origin + ", a site that needs the user's yes."
	}
	return t.Vault.ForModel(fmt.Sprintf("Current page: %s %q", core.Clip(p.URL, core.MaxSentence), p.Title) + t.otherSites(p.Origin) + t.missingTools())
}

// otherSites tells which other sites the session has open and may use, or is empty.
func (t *Tools) otherSites(current string) string {
	const most = 8
	var origins []string
	for _, p := range slices.Backward(t.Pages.Pages()) {
		if p.Origin != current && t.Policy.MayUse(p.Origin) && !slices.Contains(origins, p.Origin) && len(origins) < most {
			origins = append(origins, p.Origin)
		}
	}
	if len(origins) == 0 {
		return ""
	}
	return "\nAlso open (open_page returns to one as it was left): " + strings.Join(origins, ", ")
}

// missingTools tells a model where a shop has the tools that this page lacks. It is empty on any other page.
func (t *Tools) missingTools() string {
	switch {
	case t.Pages.LacksCheckout():
		return "\nNo tool here buys. To buy, open the cart's page, which gets a checkout tool. If there is no such page, the user has to finish in the page."
	case t.Pages.LacksDerivedTools():
		return "\nThis page has no tools. The shop's tools are on its front page."
	}
	return ""
}
