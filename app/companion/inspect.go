package companion

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/lint"
	"chaperone/agent/site"
	"chaperone/app"
	"chaperone/browser"
	"chaperone/storage"
)

var errNoPage = errors.New("no page is open")

// Inspection is what the Inspect view shows of the current page beside its events.
type Inspection struct {
	Findings []lint.Finding `json:"findings"`
	// Trusted has the page's origins that are on this computer, and whether each is trusted.
	Trusted map[string]bool `json:"trusted"`
	// Note says why the page has no tools, or that some are left out.
	Note string `json:"note,omitempty"`
}

// Inspect checks the current page's tools.
func (c *Companion) Inspect() Inspection {
	found := Inspection{Trusted: map[string]bool{}}
	session := c.space.now().session
	if session == nil {
		return found
	}
	g, scrub := session.Gate, session.Vault.Scrub
	tools, trusted := g.Tools(), g.Trusted()
	found.Findings = scrubbed(lint.OfPage(tools).Findings(nil), session)
	for _, t := range tools {
		if site.Loopback(t.Origin) {
			found.Trusted[t.Origin] = slices.Contains(trusted, t.Origin)
		}
	}
	if n := g.LeftOut(); n > 0 {
		found.Note = fmt.Sprintf("%d more tools are past the limits for one tab, and are left out.", n)
	} else if len(tools) == 0 && g.Page().URL != "" {
		found.Note = scrub(g.WhyNoTools(c.ctx))
	}
	return found
}

func scrubbed(findings []lint.Finding, session *app.Session) []lint.Finding {
	for i, f := range findings {
		findings[i].Tool, findings[i].Message = session.Vault.Scrub(f.Tool), session.Vault.Scrub(f.Message)
	}
	return findings
}

// SessionLint is what lint finds in a whole session.
type SessionLint struct {
	Findings []lint.Finding `json:"findings"`
	Scope    lint.Scope     `json:"scope"`
}

// LintSession checks every page of a stored session or the open one, and what its tools answered.
func (c *Companion) LintSession(id string) (SessionLint, error) {
	live := c.liveSession(id)
	if live != nil {
		_ = live.Journal.Flush() // What cannot be written is not checked.
	}
	events, err := journal.Load(c.app.Store, id)
	// A private session is never stored, and any other only from its first call or task on.
	if live != nil && errors.Is(err, storage.ErrNotFound) {
		_, events = c.feed.snapshot()
		err = nil
	}
	linter := lint.New()
	linter.AddSession(events)
	found := SessionLint{linter.Findings(nil), linter.Scope()}
	if live != nil {
		found.Findings = scrubbed(found.Findings, live)
	}
	return found, err
}

// OpenOrReload is OpenPage, but loads the page again if it shows that address already, as a developer expects.
func (c *Companion) OpenOrReload(address string) error {
	u, err := site.Address(address)
	if err != nil {
		return err
	}
	var showing []browser.Tab
	if now := c.space.now(); now.session != nil && now.session.Gate.Page().URL == u.String() {
		showing = slices.DeleteFunc(now.sessionBrowser().Tabs(), func(tab browser.Tab) bool { return tab.URL != u.String() })
	}
	if err := c.OpenPage(address); err != nil || len(showing) == 0 {
		return err
	}
	now := c.space.now()
	if now.session == nil {
		return errNoPage
	}
	if err := now.sessionBrowser().Reload(c.ctx, showing[len(showing)-1]); err != nil {
		return err
	}
	return now.session.Gate.Refresh(c.ctx)
}

// Call calls a tool by hand, and gives the call's id once it has ended. With unchecked, an input that breaks the
// tool's schema is sent all the same.
func (c *Companion) Call(toolID, input string, unchecked bool) (call string, err error) {
	if err := browser.CheckInput([]byte(input)); err != nil {
		return "", err
	}
	err = c.run(CallingByHand, func(ctx context.Context, session *app.Session) error {
		call = session.Gate.Call(ctx, gate.Request{Caller: journal.ByHand, Tool: toolID, Input: []byte(input), Unchecked: unchecked}).Call
		return nil
	})
	return call, err
}

// CancelCall cancels the call by hand. Unlike Stop, it leaves an MCP client's calls alone.
func (c *Companion) CancelCall() { c.space.stop(nil) }

// Trust has the cards of an origin on this computer allowed unasked, until the session ends.
func (c *Companion) Trust(origin string, on bool) error {
	session := c.space.now().session
	if session == nil {
		return errNoPage
	}
	return session.Gate.Trust(origin, on)
}
