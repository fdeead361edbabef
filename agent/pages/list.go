package pages

import (
	"slices"

	"chaperone/agent/journal"
	"chaperone/browser"
)

// listTools gives a tab's own tools and then the derived ones, and how that differs from the list before.
func (p *Pages) listTools(tab browser.Tab, before []*Tool, marksChanged bool) ([]*Tool, journal.ToolsChanged) {
	b, firstDerived := p.Browser(), slices.IndexFunc(before, (*Tool).IsDerived)
	if firstDerived < 0 {
		firstDerived = len(before)
	}
	own, change := p.relist(webMCP{b}, b.Tools(tab.ID), before[:firstDerived], marksChanged)
	var offered []*browser.Tool
	source := p.shops().beside(tab, own)
	if source != nil {
		offered = source.tools
	}
	derived, more := p.relist(source, offered, before[firstDerived:], marksChanged)
	change.Added, change.Removed = append(change.Added, more.Added...), append(change.Removed, more.Removed...)
	return append(slices.Clip(own), derived...), change
}

// relist gives the tools that a source offers, of which it describes only those that are new.
func (p *Pages) relist(source Source, offered []*browser.Tool, before []*Tool, marksChanged bool) (tools []*Tool, change journal.ToolsChanged) {
	if !marksChanged && slices.EqualFunc(before, offered, func(t *Tool, o *browser.Tool) bool { return t.Page == o }) {
		return before, change
	}
	unmatched := make(map[*browser.Tool]*Tool, len(before))
	for _, t := range before {
		unmatched[t.Page] = t
	}
	marks := map[string][]string{}
	for _, o := range offered {
		if _, read := marks[o.Origin]; !read {
			marks[o.Origin] = p.cfg.MarkedSensitive(o.Origin)
		}
		marked := slices.Contains(marks[o.Origin], o.Name)
		t := unmatched[o]
		if t != nil && t.Sensitive == (marked || o.Hints.Sensitive || o.Unseen) {
			delete(unmatched, o)
		} else {
			t = p.describe(source, o, marked)
			change.Added = append(change.Added, t.Tool)
		}
		tools = append(tools, t)
	}
	for _, t := range before {
		if unmatched[t.Page] != nil {
			change.Removed = append(change.Removed, t.ID)
		}
	}
	return tools, change
}
