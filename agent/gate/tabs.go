package gate

import (
	"context"
	"slices"

	"chaperone/browser"
)

// maxTabs is how many tabs the gate opens before it uses the oldest again.
const maxTabs = 8

// tabs are the session's tabs.
type tabs struct {
	current browser.TabID
	// own is in the order of last use, the current one last.
	own []browser.TabID
	// bySite has the tab that was opened for each site.
	bySite map[string]browser.TabID
	// addresses has what each tab showed last, which tells a move from a change of title.
	addresses map[browser.TabID]string
	// popups have been opened by the page, and not yet looked at.
	popups []browser.TabID
}

func newTabs() tabs {
	return tabs{bySite: map[string]browser.TabID{}, addresses: map[browser.TabID]string{}}
}

func (t *tabs) has(id browser.TabID) bool { return slices.Contains(t.own, id) }

func (t *tabs) use(id browser.TabID) {
	t.drop(id)
	t.own, t.current = append(t.own, id), id
}

func (t *tabs) drop(id browser.TabID) {
	t.own = slices.DeleteFunc(t.own, func(other browser.TabID) bool { return other == id })
	if t.current = ""; len(t.own) > 0 {
		t.current = t.own[len(t.own)-1]
	}
}

// add takes a tab in without making it current.
func (t *tabs) add(tab browser.Tab, everyTab bool) {
	popup := t.has(tab.Opener)
	if t.has(tab.ID) || !popup && !everyTab {
		return
	}
	if t.own = slices.Insert(t.own, 0, tab.ID); popup {
		t.popups = append(t.popups, tab.ID)
	}
	t.current = t.own[len(t.own)-1]
}

// adoptTabs starts the session on the newest tab that shows a site.
func (g *Gate) adoptTabs() {
	for _, tab := range g.cfg.Browser.Tabs() {
		g.update(func() {
			g.tabs.addresses[tab.ID] = tab.URL
			if g.tabs.add(tab, true); isWeb(tab.URL) {
				g.tabs.use(tab.ID)
			}
		})
	}
	g.sync()
}

func isWeb(address string) bool {
	_, err := webAddress(address)
	return err == nil
}

func (g *Gate) tabChanged(event browser.Event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch e := event.(type) {
	case browser.TabOpened:
		g.tabs.add(e.Tab, g.cfg.EveryTab)
	case browser.TabClosed:
		g.tabs.drop(e.Tab)
		delete(g.tabs.addresses, e.Tab)
	case browser.Navigated:
		idle := len(g.turn) == 0 && !g.task.running
		moved := g.tabs.addresses[e.Tab.ID] != e.Tab.URL
		if g.tabs.addresses[e.Tab.ID] = e.Tab.URL; moved && g.cfg.EveryTab && (idle || g.handedOver > 0) && g.tabs.has(e.Tab.ID) && isWeb(e.Tab.URL) {
			g.tabs.use(e.Tab.ID)
		}
	}
}

func (g *Gate) currentTab() browser.TabID {
	return locked(g, func() browser.TabID { return g.tabs.current })
}

// tabFor makes a site's tab the current one, and opens one if it has none.
func (g *Gate) tabFor(ctx context.Context, site string) (id browser.TabID, err error) {
	b := g.cfg.Browser
	own := locked(g, func() []browser.TabID { return slices.Clone(g.tabs.own) })
	var blank browser.TabID
	for _, other := range own {
		if tab, open := b.Tab(other); open && siteOf(tab.Origin) == site {
			id = other
		} else if open && tab.URL == "about:blank" && tab.Opener == "" {
			blank = other
		}
	}
	switch opened := locked(g, func() browser.TabID { return g.tabs.bySite[site] }); {
	case id != "":
	case slices.Contains(own, opened):
		id = opened
	case blank != "":
		id = blank
	case len(own) >= maxTabs && !g.cfg.EveryTab:
		id = own[0]
	default:
		if id, err = b.NewTab(ctx); err != nil {
			return "", err
		}
	}
	g.update(func() {
		g.tabs.use(id)
		g.tabs.bySite[site] = id
	})
	return id, nil
}

// followPopups makes a new pop-up the current tab if it has tools.
func (g *Gate) followPopups(ctx context.Context) {
	b := g.cfg.Browser
	var popups []browser.TabID
	open := b.Tabs()
	g.update(func() {
		for _, tab := range open {
			g.tabs.add(tab, g.cfg.EveryTab)
		}
		popups, g.tabs.popups = g.tabs.popups, nil
	})
	for _, id := range popups[:min(len(popups), maxTabs)] {
		if b.Settle(ctx, id) == nil && len(b.Tools(id)) > 0 {
			g.update(func() { g.tabs.use(id) })
			return
		}
	}
}

// Pages gives the sites that the session's tabs show, the current one last.
func (g *Gate) Pages() []Page {
	pages := []Page{}
	for _, id := range locked(g, func() []browser.TabID { return slices.Clone(g.tabs.own) }) {
		if tab, open := g.cfg.Browser.Tab(id); open && isWeb(tab.URL) {
			pages = append(pages, g.scrubbed(pageOf(tab)))
		}
	}
	return pages
}

// Show brings the current tab to the front.
func (g *Gate) Show(ctx context.Context) error { return g.cfg.Browser.Show(ctx, g.currentTab()) }
