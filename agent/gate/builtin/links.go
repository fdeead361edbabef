package builtin

import (
	"bytes"
	"context"
	"net/url"
	"slices"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/browser"
)

// judgeAddress gives an address its class, and chooses the page's link by which to open it, if there is one.
//
// One link that calls the address a last step makes it one, also on a page that was read earlier. Otherwise the most
// harmless link counts, and is the one that is followed: a product's name and its "Add to cart" often share an address.
func (t *Tools) judgeAddress(ctx context.Context, u *url.URL) (verdict classify.Verdict, chosen *browser.Link) {
	shown, read := t.Pages.LinksTo(ctx, u), t.given.linksTo(u)
	candidates := shown
	if len(shown) == 0 {
		candidates = read
	}
	verdict = classify.Address(u, "")
	for i, link := range candidates {
		if v := classify.Address(u, link.Text); i == 0 || v.Class == core.Read && verdict.Class != core.Read {
			verdict, chosen = v, &link
		}
	}
	for _, link := range slices.Concat(shown, read) {
		if v := classify.Address(u, link.Text); v.Class == core.Consequential {
			verdict, chosen = v, &link
			break
		}
	}
	if len(shown) == 0 {
		chosen = nil
	}
	return verdict, chosen
}

// givenAddresses keeps the latest texts from the person and the pages, in which an address was or was not given, and the
// links of the pages that were read last.
type givenAddresses struct {
	mu    sync.Mutex
	texts [][]byte
	bytes int
	links []browser.Link
}

func (a *givenAddresses) addLinks(links []browser.Link) {
	const most = 10_000
	a.mu.Lock()
	defer a.mu.Unlock()
	a.links = append(a.links, links...)
	a.links = slices.Delete(a.links, 0, max(0, len(a.links)-most))
}

func (a *givenAddresses) linksTo(u *url.URL) (links []browser.Link) {
	a.mu.Lock()
	defer a.mu.Unlock()
	address := u.String()
	for _, link := range a.links {
		if link.URL == address {
			links = append(links, link)
		}
	}
	return links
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
	if len(a.linksTo(u)) > 0 {
		return true
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.texts, func(text []byte) bool {
		return bytes.Contains(text, []byte(site.Origin(u)+u.RequestURI())) || bytes.Contains(text, []byte(`"`+u.RequestURI()+`"`))
	})
}

// NoteGiven takes in a text from the person or a page, whose addresses then count as given.
func (t *Tools) NoteGiven(text []byte) { t.given.add(text) }
