package pages

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"chaperone/agent/site"
	"chaperone/browser"
)

// Visit shows an address that the person chose, in its site's tab. It only switches to a tab that shows it already.
func (p *Pages) Visit(ctx context.Context, address *url.URL) error {
	defer p.count(&p.activity.callsInPage)()
	tab, _, err := p.switchTo(ctx, address)
	if err != nil || tab.URL == address.String() {
		return err
	}
	return p.Browser().Navigate(ctx, tab.ID, address.String())
}

// Open shows an address for a call, in its site's tab, and avoids loading a new document where it can: a single-page
// shop keeps its cart in the one that it has. Going back to a site by its front page only switches to its tab, wherever
// that is. Otherwise the page's own link is followed, if one is given. The error may be browser.ErrStayed.
func (p *Pages) Open(ctx context.Context, address *url.URL, link *browser.Link) error {
	defer p.count(&p.activity.callsInPage)()
	tab, switched, err := p.switchTo(ctx, address)
	if err != nil {
		return err
	}
	if switched && tab.Origin == site.Origin(address) && (tab.URL == address.String() || p.isFrontPage(tab.ID, address)) {
		return nil
	}
	if link != nil {
		if err := p.Browser().FollowLink(ctx, tab, link.URL, link.Text); !errors.Is(err, browser.ErrNoLink) {
			return err
		}
	}
	return p.Browser().Navigate(ctx, tab.ID, address.String())
}

// switchTo makes the tab of an address's site the current one, and reports whether another was before.
func (p *Pages) switchTo(ctx context.Context, address *url.URL) (tab browser.Tab, switched bool, err error) {
	b, before := p.Browser(), p.Tab()
	id, err := p.tabFor(ctx, site.Of(site.Origin(address)))
	if err != nil {
		return browser.Tab{}, false, err
	}
	if id != before && before != "" {
		_ = b.Show(ctx, id) // Ignored: a tab works as well behind another.
	}
	tab, _ = b.Tab(id)
	tab.ID = id // If the tab has just closed, the next step says so.
	if tab.Origin != site.Origin(address) {
		p.update(func() { p.tabs.entries[id] = address.String() })
	}
	return tab, id != before, nil
}

// isFrontPage is true for a site's root, and for the address by which a tab first came to its site.
func (p *Pages) isFrontPage(id browser.TabID, address *url.URL) bool {
	if address.RawQuery != "" {
		return false // A query may ask for something to be done, or be a search.
	}
	return address.RequestURI() == "/" && address.Fragment == "" ||
		locked(p, func() bool { return p.tabs.entries[id] == address.String() })
}

// LinksTo lists the links to an address in the page that Open would leave for it. A page that does not say in time has none.
func (p *Pages) LinksTo(ctx context.Context, address *url.URL) (links []browser.Link) {
	ctx, cancel := context.WithTimeout(ctx, textTimeout)
	defer cancel()
	for _, id := range slices.Backward(p.TabOrder()) {
		if tab, open := p.Browser().Tab(id); open && site.Of(tab.Origin) == site.Of(site.Origin(address)) {
			texts, _ := p.Browser().LinkTexts(ctx, tab, address.String())
			for _, text := range texts {
				links = append(links, browser.Link{URL: address.String(), Text: text})
			}
			break
		}
	}
	return links
}
