package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
	"chaperone/storage"
)

// syncDelay gathers a page's burst of registrations into one event.
const syncDelay = 25 * time.Millisecond

// Page is what a tab shows.
type Page struct {
	URL    string `json:"url"`
	Title  string `json:"title"`
	Origin string `json:"origin"`
}

// shown is the current tab as the journal last told it.
type shown struct {
	page     Page
	document string
	tools    []*Tool
}

func pageOf(tab browser.Tab) Page {
	return Page{core.Clip(vault.DefuseText(tab.URL), 4*core.MaxSentence), core.Clip(vault.DefuseText(tab.Title), core.MaxName), tab.Origin}
}

func (g *Gate) scrubbed(p Page) Page {
	p.URL, p.Title = g.cfg.Vault.Scrub(p.URL), g.cfg.Vault.Scrub(p.Title)
	return p
}

// Page gives what the current tab shows. It is empty before the first page.
func (g *Gate) Page() Page { return g.scrubbed(locked(g, func() Page { return g.shown.page })) }

// Tools lists the current tab's tools. The caller must not change the list.
func (g *Gate) Tools() []*Tool { return locked(g, func() []*Tool { return g.shown.tools }) }

// WhyNoTools says in one sentence why Tools is empty.
func (g *Gate) WhyNoTools(ctx context.Context) string {
	return g.cfg.Browser.WhyNoTools(ctx, g.currentTab())
}

// LeftOut counts the tools that the current tab registered past the browser's limits.
func (g *Gate) LeftOut() int { return g.cfg.Browser.LeftOut(g.currentTab()) }

// Whereabouts says in a line where the current tab is. Of a site that may not be used yet, it gives the origin alone.
func (g *Gate) Whereabouts() string {
	p := locked(g, func() Page { return g.shown.page })
	switch {
	case p.URL == "":
		return "No page is open."
	case !g.mayUse(p.Origin):
		return "Current page: on " + p.Origin + ", a site that needs the user's yes."
	}
	return g.cfg.Vault.ForModel(fmt.Sprintf("Current page: %s %q", core.Clip(p.URL, core.MaxSentence), p.Title))
}

// Refresh waits until the page has come to rest, so that Page and Tools can be relied on.
func (g *Gate) Refresh(ctx context.Context) error {
	leave, err := g.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	return g.settle(ctx)
}

// Await reports whether a condition on Page and Tools holds now, or comes to hold within that time.
func (g *Gate) Await(ctx context.Context, most time.Duration, holds func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	for {
		changed := locked(g, func() chan struct{} {
			if g.reshown == nil {
				g.reshown = make(chan struct{})
			}
			return g.reshown
		})
		if holds() {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		case <-g.cfg.Browser.Done():
			return false
		}
	}
}

// settle waits for the navigation and the tools that a call may have set off. Only a browser that cannot go on is an error.
func (g *Gate) settle(ctx context.Context) error {
	b := g.cfg.Browser
	if tab := g.currentTab(); tab != "" {
		if err := b.Settle(ctx, tab); errors.Is(err, browser.ErrSetup) {
			return err
		}
	}
	g.followPopups(ctx)
	g.sync()
	select {
	case <-b.Done():
		return browser.ErrClosed
	default:
		return nil
	}
}

// RulesChanged shows the person's marks in Tools.
func (g *Gate) RulesChanged() { g.record(true) }

func (g *Gate) sync() { g.record(false) }

// syncOnceTitled gives a sync that puts a new document off for a few turns, until its title has come.
func (g *Gate) syncOnceTitled() func() {
	const most = 8
	putOff := 0
	return func() {
		tab, _ := g.cfg.Browser.Tab(g.currentTab())
		if putOff++; putOff <= most && tab.Title == "" && tab.Document != locked(g, func() string { return g.shown.document }) {
			wake(g.stale)
			return
		}
		putOff = 0
		g.sync()
	}
}

// record tells the journal what has changed in the current tab, unless the page may show what must not be recorded:
// the person has it, or a sensitive call runs whose values are not known yet.
func (g *Gate) record(remark bool) {
	g.syncing.Lock()
	defer g.syncing.Unlock()
	var (
		before      shown
		id          browser.TabID
		call        string
		veiled, led bool
	)
	g.update(func() {
		before, id, veiled, led = g.shown, g.tabs.current, g.veiled(), g.task.running || len(g.turn) > 0
		call = g.leading
	})
	if veiled {
		return
	}
	now := before
	tab, _ := g.cfg.Browser.Tab(id)
	if now.page, now.document = pageOf(tab), tab.Document; tab.URL == "about:blank" {
		now.page = Page{}
	}
	var change journal.ToolsChanged
	now.tools, change = g.relist(before.tools, g.cfg.Browser.Tools(id), remark)
	moved := now.page.URL != before.page.URL || now.document != before.document
	g.update(func() {
		if g.shown = now; moved && led {
			g.sites.bring(now.page.Origin)
		}
		if g.reshown != nil && (moved || len(change.Added)+len(change.Removed) > 0) {
			close(g.reshown)
			g.reshown = nil
		}
	})
	if moved && now.page.URL != "" {
		g.cfg.Journal.Append(journal.PageOpened{URL: now.page.URL, Title: now.page.Title, Call: call})
		g.wantPicture(call)
	}
	if len(change.Added)+len(change.Removed) > 0 {
		g.cfg.Journal.Append(change)
		if g.cfg.OnTools != nil {
			g.cfg.OnTools()
		}
	}
}

// veiled needs the lock.
func (g *Gate) veiled() bool { return g.handedOver > 0 || g.running != nil && g.running.hushed }

// relist describes the tools that are new. With remark, it also looks at the person's marks on the others.
func (g *Gate) relist(before []*Tool, registered []*browser.Tool, remark bool) (tools []*Tool, change journal.ToolsChanged) {
	if !remark && slices.EqualFunc(before, registered, func(t *Tool, p *browser.Tool) bool { return t.Page == p }) {
		return before, change
	}
	known := make(map[*browser.Tool]*Tool, len(before))
	for _, t := range before {
		known[t.Page] = t
	}
	rules := map[string][]storage.Rule{}
	for _, p := range registered {
		if _, read := rules[p.Origin]; !read {
			rules[p.Origin], _ = g.cfg.Store.RulesFor(p.Origin) // a call reads them again, and fails if it cannot
		}
		_, marked := ruleFor(rules[p.Origin], p.Name)
		t := known[p]
		if t != nil && t.Sensitive == (marked || p.Hints.Sensitive || p.Unseen) {
			delete(known, p)
		} else {
			t = g.describe(p, marked)
			change.Added = append(change.Added, t.Tool)
		}
		tools = append(tools, t)
	}
	for _, t := range before {
		if known[t.Page] != nil {
			change.Removed = append(change.Removed, t.ID)
		}
	}
	return tools, change
}
