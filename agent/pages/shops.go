package pages

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"chaperone/agent/policy/classify"
	"chaperone/agent/shop"
	"chaperone/agent/shop/plainhtml"
	"chaperone/agent/shop/woocommerce"
	"chaperone/agent/site"
	"chaperone/browser"
)

// detectors are tried in this order. None sends a request.
var detectors = []shop.Detector{woocommerce.Detect, plainhtml.Detect}

// shops finds out which tabs show a shop that needs derived tools, and keeps those tools for as long as the document.
type shops struct {
	browser *browser.Browser

	mu    sync.Mutex
	byTab map[browser.TabID]*derived
	// registersTools says for an origin whether its pages have had tools. An origin is here once one of its pages has
	// had tools, or has been given its time and turned out to be a shop with none.
	registersTools map[string]bool
	// hasOwnCheckout has the origins that have offered a tool to check out with.
	hasOwnCheckout map[string]bool
}

func newShops(b *browser.Browser) *shops {
	return &shops{browser: b, byTab: map[browser.TabID]*derived{}, registersTools: map[string]bool{}, hasOwnCheckout: map[string]bool{}}
}

func (p *Pages) shops() *shops { return locked(p, func() *shops { return p.derived }) }

// LacksDerivedTools reports whether the current page has no tools, although other pages of its shop got derived ones. A
// confirmation page often shows nothing by which a shop is known.
func (p *Pages) LacksDerivedTools() bool {
	current, s := p.Current(), p.shops()
	s.mu.Lock()
	defer s.mu.Unlock()
	registers, known := s.registersTools[current.Origin]
	return known && !registers && len(current.Tools) == 0
}

// lookForShop serves a page that no call has led to, such as one that the person has opened.
func (p *Pages) lookForShop() {
	if p.shops().settle(p.life, p.Tab()) == nil {
		wake(p.changed)
	}
}

// settle is Browser.Settle that also looks for a shop in a page with no tools. Such a page is given seconds to
// register some, as Shopify's do. WooCommerce is spared that wait, and any other shop has it on its first page only.
func (s *shops) settle(ctx context.Context, id browser.TabID) error {
	if err := s.browser.SettleLoad(ctx, id); err != nil {
		return err
	}
	tab, _ := s.browser.Tab(id)
	s.mu.Lock()
	registers, known := s.registersTools[tab.Origin]
	s.mu.Unlock()
	atOnce := detectors
	if !known {
		atOnce = []shop.Detector{woocommerce.Detect}
	}
	if !registers && s.examine(ctx, id, atOnce) {
		return nil
	}
	if err := s.browser.Settle(ctx, id); err != nil {
		return err
	}
	s.examine(ctx, id, detectors)
	return nil
}

// examine derives a tab's tools if it has none and is a shop, and reports whether it is one.
func (s *shops) examine(ctx context.Context, id browser.TabID, with []shop.Detector) bool {
	tab, _ := s.browser.Tab(id)
	if len(s.browser.Tools(id)) > 0 || !site.IsWeb(tab.URL) || tab.Origin == site.Opaque {
		return false
	}
	if d := s.of(tab); d != nil && d.shop != nil {
		return true
	}
	page := shop.Page{Browser: s.browser, Tab: tab}
	found := detect(ctx, page, with)
	if found == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.registersTools[tab.Origin]; !known {
		s.registersTools[tab.Origin] = false
	}
	// Another goroutine may have examined the same document meanwhile.
	if d := s.byTab[id]; d == nil || d.shop == nil || d.page.Tab.Document != tab.Document {
		s.replace(id, newDerived(page, found, found.Tools()))
	}
	return true
}

// detect takes a page that cannot be examined, as one that is just leaving, for no shop.
func detect(ctx context.Context, page shop.Page, with []shop.Detector) *shop.Shop {
	for _, detector := range with {
		if found, err := detector(ctx, page); err == nil && found != nil {
			return found
		}
	}
	return nil
}

// of gives what was derived for the document that a tab shows, or nil.
func (s *shops) of(tab browser.Tab) *derived {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.byTab[tab.ID]; d != nil && d.page.Tab.Document != tab.Document {
		s.replace(tab.ID, nil)
	}
	return s.byTab[tab.ID]
}

// replace ends a tab's derived tools, and gives it others unless next is nil. The caller holds s.mu.
func (s *shops) replace(id browser.TabID, next *derived) {
	if old := s.byTab[id]; old != nil {
		old.end()
		delete(s.byTab, id)
	}
	if next != nil {
		s.byTab[id] = next
	}
}

// onBrowserEvent ends the tools of a document that has gone, which withdraws their cards.
func (s *shops) onBrowserEvent(event browser.Event) {
	switch e := event.(type) {
	case browser.Navigated:
		tab, _ := s.browser.Tab(e.Tab.ID) // The event may be older than the tools.
		s.of(tab)
	case browser.TabClosed:
		s.of(browser.Tab{ID: e.Tab})
	}
}

// beside gives the derived tools that go with a page's own, or nil. A page with no tools gets a whole set. One with
// tools gets at most a checkout, on its cart or checkout page, if its site has offered none.
func (s *shops) beside(tab browser.Tab, own []*Tool) *derived {
	d := s.of(tab)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(own) == 0 {
		if d != nil && d.shop == nil {
			s.replace(tab.ID, nil)
		}
		return s.byTab[tab.ID]
	}
	s.registersTools[tab.Origin] = true
	if !s.hasOwnCheckout[tab.Origin] && slices.ContainsFunc(own, checksOut) {
		s.hasOwnCheckout[tab.Origin] = true
	}
	switch {
	case s.hasOwnCheckout[tab.Origin] || !isCartOrCheckout(tab.URL) || !slices.ContainsFunc(own, readsCart):
		s.replace(tab.ID, nil)
	case d == nil || d.shop != nil:
		s.replace(tab.ID, newDerived(shop.Page{Browser: s.browser, Tab: tab}, nil, []shop.Tool{shop.ToolNamed(shop.Checkout)}))
	}
	return s.byTab[tab.ID]
}

var cartOrCheckout = regexp.MustCompile(`(?i)(^|[/#=])(cart|basket|bag|checkout|warenkorb|kasse|panier|carrito|carrello|winkelwagen)($|[/.?&])`)

func checksOut(t *Tool) bool {
	return t.Verdict.MayBuy || strings.Contains(strings.ToLower(t.Name), "checkout")
}

func readsCart(t *Tool) bool { return classify.CartReader(t.Words()) > 0 }

func isCartOrCheckout(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (cartOrCheckout.MatchString(u.RequestURI()) || cartOrCheckout.MatchString(u.Fragment))
}
