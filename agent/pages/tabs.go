package pages

import (
	"context"
	"slices"

	"chaperone/agent/site"
	"chaperone/browser"
)

// maxTabs is how many tabs a session opens before it uses the oldest again.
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
	// entries has the address by which each tab came to its site.
	entries map[browser.TabID]string
	// popups have been opened by the page, and not yet looked at.
	popups []browser.TabID
}

func newTabs() tabs {
	return tabs{bySite: map[string]browser.TabID{}, addresses: map[browser.TabID]string{}, entries: map[browser.TabID]string{}}
}

func (t *tabs) has(id browser.TabID) bool { return slices.Contains(t.own, id) }

func (t *tabs) use(id browser.TabID) {
	t.drop(id)
	t.own, t.current = append(t.own, id), id
}

func (t *tabs) drop(id browser.TabID) {
	t.own = slices.DeleteFunc(t.own, func(other browser.TabID) bool { return other == id })
	t.current = ""
	if len(t.own) > 0 {
		t.current = t.own[len(t.own)-1]
	}
}

// add takes a tab in without making it current.
func (t *tabs) add(tab browser.Tab, everyTab bool) {
	popup := t.has(tab.Opener)
	if t.has(tab.ID) || !popup && !everyTab {
		return
	}
	t.own = slices.Insert(t.own, 0, tab.ID)
	if popup {
		t.popups = append(t.popups, tab.ID)
	}
	t.current = t.own[len(t.own)-1]
}

// TabOrder gives the session's tabs in the order of their last use, the current one last.
func (p *Pages) TabOrder() []browser.TabID {
	return locked(p, func() []browser.TabID { return slices.Clone(p.tabs.own) })
}

// AdoptTabs takes in the browser's tabs, and starts the session on the one that was used last, passing over error pages.
// lastUsed is the TabOrder of the session before. Without it, the newest tab counts as the last.
func (p *Pages) AdoptTabs(lastUsed []browser.TabID) {
	rank := func(tab browser.Tab) int {
		if tab.Status != 0 || !site.IsWeb(tab.Origin) {
			return -2
		}
		return slices.Index(lastUsed, tab.ID)
	}
	open := p.Browser().Tabs()
	slices.SortStableFunc(open, func(a, b browser.Tab) int { return rank(a) - rank(b) })
	for _, tab := range open {
		p.update(func() {
			p.tabs.addresses[tab.ID] = tab.URL
			p.tabs.add(tab, true)
			if site.IsWeb(tab.URL) {
				p.tabs.use(tab.ID)
			}
		})
	}
	p.Sync()
}

// CalledByName gives the origins of the open tabs whose sites a text names by their names. A pop-up is passed over.
func (p *Pages) CalledByName(text string) (origins []string) {
	b := p.Browser()
	for _, id := range p.TabOrder() {
		if tab, open := b.Tab(id); open && tab.Opener == "" && site.CalledByName(text, tab.Origin, tab.Title, len(b.Tools(id)) > 0) {
			origins = append(origins, tab.Origin)
		}
	}
	return origins
}

func (p *Pages) tabChanged(event browser.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case browser.TabOpened:
		p.tabs.add(e.Tab, p.cfg.EveryTab)
	case browser.TabClosed:
		p.tabs.drop(e.Tab)
		delete(p.tabs.addresses, e.Tab)
		delete(p.tabs.entries, e.Tab)
	case browser.Navigated:
		followsPerson := p.cfg.EveryTab && (p.activity.holders == 0 || p.activity.personHasPage > 0)
		moved := p.tabs.addresses[e.Tab.ID] != e.Tab.URL
		p.tabs.addresses[e.Tab.ID] = e.Tab.URL
		if moved && followsPerson && p.tabs.has(e.Tab.ID) && site.IsWeb(e.Tab.URL) {
			p.tabs.use(e.Tab.ID)
		}
	}
}

// Owns reports whether a tab is part of the session.
func (p *Pages) Owns(id browser.TabID) bool { return locked(p, func() bool { return p.tabs.has(id) }) }

// Tab gives the current tab, or "" if there is none.
func (p *Pages) Tab() browser.TabID {
	return locked(p, func() browser.TabID { return p.tabs.current })
}

// tabFor makes a site's tab the current one, and opens one if it has none.
func (p *Pages) tabFor(ctx context.Context, name string) (id browser.TabID, err error) {
	b := p.Browser()
	own := p.TabOrder()
	var blank browser.TabID
	for _, other := range own {
		if tab, open := b.Tab(other); open && site.Of(tab.Origin) == name {
			id = other
		} else if open && tab.URL == "about:blank" && tab.Opener == "" {
			blank = other
		}
	}
	switch opened := locked(p, func() browser.TabID { return p.tabs.bySite[name] }); {
	case id != "":
	case slices.Contains(own, opened):
		id = opened
	case blank != "":
		id = blank
	case len(own) >= maxTabs && !p.cfg.EveryTab:
		id = own[0]
	default:
		if id, err = b.NewTab(ctx); err != nil {
			return "", err
		}
	}
	p.update(func() {
		p.tabs.use(id)
		p.tabs.bySite[name] = id
	})
	return id, nil
}

// followPopups makes a new pop-up the current tab if it has tools.
func (p *Pages) followPopups(ctx context.Context) {
	b := p.Browser()
	var popups []browser.TabID
	open := b.Tabs()
	p.update(func() {
		for _, tab := range open {
			p.tabs.add(tab, p.cfg.EveryTab)
		}
		popups, p.tabs.popups = p.tabs.popups, nil
	})
	for _, id := range popups[:min(len(popups), maxTabs)] {
		if b.Settle(ctx, id) == nil && len(b.Tools(id)) > 0 {
			p.update(func() { p.tabs.use(id) })
			return
		}
	}
}

// Pages gives the sites that the session's tabs show, the current one last.
func (p *Pages) Pages() []Page {
	pages := []Page{}
	for _, id := range p.TabOrder() {
		if tab, open := p.Browser().Tab(id); open && site.IsWeb(tab.URL) {
			pages = append(pages, p.scrubbed(pageOf(tab)))
		}
	}
	return pages
}

// Show brings the current tab to the front.
func (p *Pages) Show(ctx context.Context) error { return p.Browser().Show(ctx, p.Tab()) }
