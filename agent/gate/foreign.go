package gate

import (
	"sync"
	"sync/atomic"

	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// foreignCalls are the open calls that the page's own agent or another client made, by the browser's ids for them.
type foreignCalls struct {
	open   sync.Map
	closed atomic.Bool
}

// foreignCalled records such a call. The gate cannot hold it back.
func (g *Gate) foreignCalled(e browser.ForeignCall) {
	if !g.pages.Owns(e.Tool.Tab) || g.foreign.closed.Load() {
		return
	}
	suspended := g.pages.RecordingSuspended()
	g.pages.Sync()
	c := g.newCall(Request{Caller: journal.ByPage, Input: vault.Defuse(e.Input)}, g.pages.Describe(e.Tool))
	if g.readFacts(c) != nil {
		c.facts.Sensitive = true
	}
	if c.facts.Sensitive {
		g.pages.EndPictures()
	}
	// What the page passes on while its values are not known yet, or while the person types, may be anything.
	if suspended {
		c.shownInput = g.cfg.Vault.Seal(vault.Source{Origin: c.tool.Origin}, c.shownInput, vault.AllValues)
	}
	c.filled = suspended || g.cfg.Vault.Holds(string(c.shownInput))
	started := c.started()
	started.Missed = e.Missed
	g.cfg.Journal.Append(started)
	g.cfg.Journal.Append(journal.CallSent{Call: c.id})
	g.foreign.open.Store(e.ID, c)
}

func (g *Gate) foreignAnswered(e browser.ForeignResult) {
	if stored, open := g.foreign.open.LoadAndDelete(e.ID); open {
		c := stored.(*call)
		g.end(c, g.resultOf(c, e.Result))
		g.pages.WantPicture(c.id)
	}
}

func (g *Gate) endForeignCalls() {
	g.foreign.closed.Store(true)
	for id := range g.foreign.open.Range {
		g.foreignAnswered(browser.ForeignResult{ID: id.(string), Result: browser.Result{Status: browser.Cancelled, Error: "the session ended first"}})
	}
}
