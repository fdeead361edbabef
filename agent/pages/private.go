package pages

import (
	"context"
	_ "embed" // the script
	"errors"
	"fmt"
	"net/url"
	"strings"

	"chaperone/agent/site"
	"chaperone/agent/vault"
	"chaperone/agent/vault/contact"
	"chaperone/browser"
)

//go:embed markup.js
var markupSource string

var markupScript = &browser.Script{Global: "chaperoneMarkup", Source: markupSource}

func (p *Pages) readMarkup(ctx context.Context) (markup contact.Markup, origin string, err error) {
	tab, _ := p.Browser().Tab(p.Tab())
	err = p.Browser().RunScript(ctx, tab, markupScript, "read", &markup)
	return markup, tab.Origin, err
}

// LearnFromMarkup makes the vault know the person's data that the current page's markup points to: in its filled
// fields, its addresses and its account menu.
func (p *Pages) LearnFromMarkup(ctx context.Context) error {
	markup, origin, err := p.readMarkup(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the page: %w", err)
	}
	p.cfg.Vault.LearnMarkup(origin, markup)
	return nil
}

// sealDefinition makes the vault know the person's data in a tool's definition, before that is recorded or offered.
func (p *Pages) sealDefinition(t *Tool) {
	t.SealedSchema = t.OfferedSchema
	if t.IsDerived() {
		return
	}
	from := vault.Source{Origin: t.Origin, Tool: t.Name, Schema: t.OfferedSchema}
	t.SealedSchema = p.cfg.Vault.SealInputSchema(from)
	p.cfg.Vault.SealDescription(from, t.Title+"\n"+t.Description)
}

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

// LeavePages sends some tabs to their sites' front pages, and closes one that cannot go there. The current tab stays
// the current one.
func (p *Pages) LeavePages(ctx context.Context, mustLeave func(browser.Tab) bool) (err error) {
	defer p.Hold()()
	b := p.Browser()
	for _, tab := range b.Tabs() {
		if !site.IsWeb(tab.URL) || !mustLeave(tab) {
			continue
		}
		if b.Navigate(ctx, tab.ID, tab.Origin) != nil {
			err = errors.Join(err, b.CloseTab(ctx, tab.ID))
		} else {
			_ = b.Settle(ctx, tab.ID) // Ignored: the tab has left its page, which is all that counts.
		}
	}
	return err
}
