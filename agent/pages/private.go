package pages

import (
	"net/url"
	"strings"

	"chaperone/agent/vault"
)

// learnContactData makes the vault know the person's data in a page's title and query, before either is recorded.
func (p *Pages) learnContactData(page Page) {
	p.cfg.Vault.SealPage(page.Origin, page.Title)
	if _, query, found := strings.Cut(page.URL, "?"); found {
		// As lines of "name: value", the query reads as a page's labelled text does.
		lines, err := url.QueryUnescape(strings.NewReplacer("&", "\n", "=", ": ").Replace(query))
		if err == nil {
			p.cfg.Vault.SealPage(page.Origin, vault.DefuseText(lines))
		}
	}
}
