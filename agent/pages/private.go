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
		p.learnAccessKeys(page.Origin, query)
		// As lines of "name: value", the query reads as a page's labelled text does.
		lines, err := url.QueryUnescape(strings.NewReplacer("&", "\n", "=", ": ").Replace(query))
		if err == nil {
			p.cfg.Vault.SealPage(page.Origin, vault.DefuseText(lines))
		}
	}
}

// accessKeys name the parts of a query with which anyone can open a page that is the person's, such as an order's
// confirmation with its addresses.
var accessKeys = []string{"key", "order_key", "access_token"}

func (p *Pages) learnAccessKeys(origin, query string) {
	const shortest = 16                // A shorter one is more likely a word that was searched for.
	values, _ := url.ParseQuery(query) // The parts that can be read are enough.
	for _, name := range accessKeys {
		if key := values.Get(name); len(key) >= shortest && !strings.Contains(key, " ") {
			p.cfg.Vault.SealValue(origin, "access key", vault.DefuseText(key))
		}
	}
}
