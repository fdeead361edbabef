package pages

import (
	"context"
	"errors"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
)

const (
	// syncDelay gathers a page's burst of registrations into one event.
	syncDelay   = 25 * time.Millisecond
	textTimeout = 5 * time.Second
)

// Page is what a tab shows.
type Page struct {
	URL    string `json:"url"`
	Title  string `json:"title"`
	Origin string `json:"origin"`
}

// Snapshot is the current tab as the journal last told it. Its Page is not scrubbed.
type Snapshot struct {
	Page
	// Document changes with each new document.
	Document string
	Tools    []*Tool
}

// HasSensitiveTool reports whether the page says that it has private data, or the person does.
func (s Snapshot) HasSensitiveTool() bool {
	return slices.ContainsFunc(s.Tools, func(t *Tool) bool { return t.Sensitive })
}

func pageOf(tab browser.Tab) Page {
	return Page{core.Clip(vault.DefuseText(tab.URL), 4*core.MaxSentence), core.Clip(vault.DefuseText(tab.Title), core.MaxName), tab.Origin}
}

func (p *Pages) scrubbed(page Page) Page {
	page.URL, page.Title = p.cfg.Vault.Scrub(page.URL), p.cfg.Vault.Scrub(page.Title)
	return page
}

// Current gives the current tab's page and tools.
func (p *Pages) Current() Snapshot { return locked(p, func() Snapshot { return p.current }) }

// Page gives what the current tab shows. It is empty before the first page.
func (p *Pages) Page() Page { return p.scrubbed(p.Current().Page) }

// Tools lists the current tab's tools. The caller must not change the list.
func (p *Pages) Tools() []*Tool { return p.Current().Tools }

// WhyNoTools says in one sentence why Tools is empty.
func (p *Pages) WhyNoTools(ctx context.Context) string { return p.Browser().WhyNoTools(ctx, p.Tab()) }

// LeftOut counts the tools that the current tab registered past the browser's limits.
func (p *Pages) LeftOut() int { return p.Browser().LeftOut(p.Tab()) }

// VisibleText gives what the person sees in the current tab, or "" if the page does not say in time.
func (p *Pages) VisibleText(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, textTimeout)
	defer cancel()
	text, _ := p.Browser().VisibleText(ctx, p.Tab())
	return vault.DefuseText(text)
}

// Await reports whether a condition on Page and Tools holds now, or comes to hold within that time.
func (p *Pages) Await(ctx context.Context, most time.Duration, holds func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, most)
	defer cancel()
	for {
		changed := locked(p, func() chan struct{} {
			if p.currentChanged == nil {
				p.currentChanged = make(chan struct{})
			}
			return p.currentChanged
		})
		if holds() {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		case <-p.Browser().Done():
			return false
		}
	}
}

// Settle waits for the navigation and the tools that a call may have set off. Only a browser that cannot go on is an error.
func (p *Pages) Settle(ctx context.Context) error {
	b := p.Browser()
	if tab := p.Tab(); tab != "" {
		if err := p.shops().settle(ctx, tab); errors.Is(err, browser.ErrSetup) {
			return err
		}
	}
	p.followPopups(ctx)
	p.Sync()
	// The person closes their browser by closing its last tab, a moment before its process ends.
	if p.cfg.EveryTab && len(b.Tabs()) == 0 {
		return browser.ErrClosed
	}
	select {
	case <-b.Done():
		return browser.ErrClosed
	default:
		return nil
	}
}

// Sync brings Current up to date, and tells the journal what has changed.
func (p *Pages) Sync() { p.record(false) }

// RulesChanged is Sync that also looks at the person's marks on the tools that it knows already.
func (p *Pages) RulesChanged() { p.record(true) }

// syncOnceTitled gives a Sync that waits a few rounds for a new document's title before it records the document.
func (p *Pages) syncOnceTitled() func() {
	const mostTurns = 8
	turns := 0
	return func() {
		tab, _ := p.Browser().Tab(p.Tab())
		turns++
		if turns <= mostTurns && tab.Title == "" && tab.Document != p.Current().Document {
			wake(p.changed)
			return
		}
		turns = 0
		p.Sync()
	}
}

func (p *Pages) record(marksChanged bool) {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	p.mu.Lock()
	b, before, id, activity := p.browser, p.current, p.tabs.current, p.activity
	p.mu.Unlock()
	if activity.recordingSuspended() {
		return
	}
	tab, _ := b.Tab(id)
	now := Snapshot{Document: tab.Document}
	if tab.URL != "about:blank" {
		now.Page = pageOf(tab)
	}
	var change journal.ToolsChanged
	now.Tools, change = p.listTools(tab, before.Tools, marksChanged)
	moved := now.URL != before.URL || now.Document != before.Document
	toolsChanged := len(change.Added)+len(change.Removed) > 0
	if now.Page != before.Page {
		p.learnContactData(now.Page)
	}
	if moved && activity.holders > 0 {
		p.cfg.OnLedTo(now.Origin)
	}
	p.update(func() {
		p.current = now
		if p.currentChanged != nil && (moved || toolsChanged) {
			close(p.currentChanged)
			p.currentChanged = nil
		}
	})
	if moved && now.URL != "" {
		p.cfg.Journal.Append(journal.PageOpened{URL: now.URL, Title: now.Title, Status: tab.Status, Call: activity.call})
		p.WantPicture(activity.call)
	}
	if moved && len(now.Tools) == 0 {
		wake(p.shopDue)
	}
	if toolsChanged {
		p.cfg.Journal.Append(change)
		if p.cfg.OnTools != nil {
			p.cfg.OnTools()
		}
	}
}
