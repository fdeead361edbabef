package lint

import (
	"fmt"

	"chaperone/agent/journal"
	"chaperone/agent/pages"
	"chaperone/agent/vault"
)

// Linter gathers findings from a session's events. It is for one goroutine at a time.
type Linter struct {
	// tools has each definition once, in the order in which they came.
	tools        []*lintedTool
	byDefinition map[string]*lintedTool
	// byID has every registration, and offered those that the page has now.
	byID, offered map[string]*lintedTool
	calls         map[string]*lintedTool
	shops         map[string]*shopTotals
	// visited has the addresses that were opened, and handles the private values that the session has met.
	visited, handles map[string]bool
	// reduced is set once a session has kept only its outline.
	reduced bool
}

// New gives a linter that has seen nothing.
func New() *Linter {
	return &Linter{
		byDefinition: map[string]*lintedTool{}, byID: map[string]*lintedTool{}, offered: map[string]*lintedTool{}, calls: map[string]*lintedTool{},
		shops: map[string]*shopTotals{}, visited: map[string]bool{}, handles: map[string]bool{},
	}
}

// OfPage gives a linter that has seen the tools that one page offers now.
func OfPage(tools []*pages.Tool) *Linter {
	var definitions []journal.Tool
	for _, t := range tools {
		definitions = append(definitions, t.Tool)
	}
	return ofTools(definitions)
}

func ofTools(tools []journal.Tool) *Linter {
	l := New()
	l.toolsChanged(journal.ToolsChanged{Added: tools})
	return l
}

// AddSession takes all of a session's events. Its ids and handles have nothing to do with those of earlier sessions.
func (l *Linter) AddSession(events []journal.Event) {
	clear(l.byID)
	clear(l.offered)
	clear(l.handles)
	for _, e := range events {
		l.Add(e)
	}
}

// Add takes a session's next event.
func (l *Linter) Add(e journal.Event) {
	switch b := e.Body.(type) {
	case journal.SessionReduced:
		l.reduced = true
	case journal.SessionEnded:
		clear(l.offered)
	case journal.PageOpened:
		l.visited[b.URL] = true
	case journal.ToolsChanged:
		l.toolsChanged(b)
	case journal.CallStarted:
		l.calls[b.Call] = l.byID[b.ToolID]
		for _, handle := range vault.Handles(string(b.Input)) {
			l.handles[handle] = true
		}
	case journal.ApprovalAsked:
		if s := l.calls[b.Call]; s != nil && b.Kind == journal.KindConsequential {
			l.shopAt(s.Origin).noteCard(s, b.Preview)
		}
	case journal.CallEnded:
		if s := l.calls[b.Call]; s != nil && b.Outcome == journal.OK {
			l.noteAnswer(s, b)
		}
		delete(l.calls, b.Call)
		for _, handle := range vault.Handles(string(b.Result)) {
			l.handles[handle] = true
		}
	}
}

// toolsChanged leaves out the tools that Chaperone has derived, which are not the site's to mend.
func (l *Linter) toolsChanged(change journal.ToolsChanged) {
	for _, id := range change.Removed {
		delete(l.offered, id)
	}
	taken := map[string]bool{}
	for _, s := range l.offered {
		taken[s.Name] = true
	}
	for _, t := range change.Added {
		if t.Source != "" && t.Source != pages.FromPage {
			continue
		}
		s := l.toolFor(t)
		if taken[t.Name] {
			s.report(Warning, "duplicate-name", "Rename one of them.", "A tool in another frame has the same name, so an agent may call the wrong one.")
		}
		l.byID[t.ID], l.offered[t.ID], taken[t.Name] = s, s, true
	}
}

// toolFor judges a definition once, since a site registers the same tools on each of its pages.
func (l *Linter) toolFor(t journal.Tool) *lintedTool {
	definition := t
	definition.ID, definition.Script = "", ""
	key, _ := journal.Marshal(definition) // It came from JSON.
	s := l.byDefinition[string(key)]
	if s == nil {
		s = newLintedTool(t)
		l.tools, l.byDefinition[string(key)] = append(l.tools, s), s
		l.shopAt(t.Origin).noteTool(s)
	}
	return s
}

func (l *Linter) noteAnswer(s *lintedTool, ended journal.CallEnded) {
	s.answered = true
	if ended.Sealed || ended.Result == nil {
		return
	}
	l.shopAt(s.Origin).noteResult(s, ended.Result)
	if ended.Status == "" && ended.Receipt != nil {
		s.checkOrderReply(ended.Result)
	}
	s.checkPersonalData(ended.Result, l.handles)
}

// Scope is how much a linter has seen, so that nobody takes a check of one page for one of the whole site.
type Scope struct {
	// Tools counts a tool once, however often it was registered or changed.
	Tools int `json:"tools"`
	// Note says in a sentence or two which parts were checked.
	Note string `json:"note"`
}

// Scope says what has been seen so far.
func (l *Linter) Scope() Scope {
	tools, buys, tried := map[[2]string]bool{}, false, false
	for _, s := range l.tools {
		tools[[2]string{s.Origin, s.Name}] = true
		buys, tried = buys || s.verdict.Spends, tried || s.verdict.Spends && s.answered
	}
	note := "One page was checked."
	if len(l.visited) > 1 {
		note = fmt.Sprintf("%d pages were checked.", len(l.visited))
	}
	switch {
	case l.reduced:
		note += " The rest of the session was not kept, because it had private data."
	case !buys:
		note += " No tool that buys was seen: to check a checkout, lint a session that reaches it."
	case !tried:
		note += " No purchase was made: to check its reply, lint a session that makes one."
	}
	return Scope{len(tools), note}
}
