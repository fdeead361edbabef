package gate

import (
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// foreignCalled records a call that the page's own agent or another client made. The gate cannot hold those back.
func (g *Gate) foreignCalled(e browser.ForeignCall) {
	var ours, veiled bool
	if g.update(func() { ours, veiled = g.tabs.has(e.Tool.Tab) && g.life.Err() == nil, g.veiled() }); !ours {
		return
	}
	g.sync()
	t := g.Tool(toolMark + e.Tool.ID)
	if t == nil {
		t = g.describe(e.Tool, false)
	}
	c := g.newCall(Request{Caller: journal.ByPage, Input: vault.Defuse(e.Input)}, t)
	if g.readRules(c) != nil {
		c.sensitive = true
	}
	if c.sensitive {
		g.endPictures()
	}
	g.sealInput(c)
	// What the page passes on while its values are not known yet, or while the person types, may be anything.
	if veiled {
		c.shownInput = g.cfg.Vault.SealEcho(t.Origin, c.shownInput)
	}
	c.filled = veiled || g.cfg.Vault.Holds(string(c.shownInput))
	started := c.started()
	started.Missed = e.Missed
	g.cfg.Journal.Append(started)
	g.cfg.Journal.Append(journal.CallSent{Call: c.id})
	g.update(func() { g.foreign[e.ID] = c })
}

func (g *Gate) foreignAnswered(e browser.ForeignResult) {
	var c *call
	g.update(func() {
		c = g.foreign[e.ID]
		delete(g.foreign, e.ID)
	})
	if c != nil {
		g.end(c, g.resultOf(c, e.Result))
		g.wantPicture(c.id)
	}
}

func (g *Gate) endForeignCalls() {
	var open []string
	g.update(func() {
		for id := range g.foreign {
			open = append(open, id)
		}
	})
	for _, id := range open {
		g.foreignAnswered(browser.ForeignResult{ID: id, Result: browser.Result{Status: browser.Cancelled, Error: "the session ended first"}})
	}
}
