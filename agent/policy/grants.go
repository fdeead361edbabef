package policy

import (
	"cmp"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/site"
)

// maxCovered is as many tools as a person will read on one card.
const maxCovered = 40

// Grant is something that the person allowed for the running task.
type Grant struct {
	Origin string `json:"origin"`
	// Tool is empty for the grant that covers a site's later tools.
	Tool  string `json:"tool"`
	Title string `json:"title"`
}

// grant has no definition if it is for one of Chaperone's own tools.
type grant struct{ title, definition string }

// CoveredWith lists the tools that the answer "task" to t's card allows: t, and then the site's routine tools.
func CoveredWith(t Tool, all []Tool) []Tool {
	covered, home := []Tool{t}, site.Of(t.Origin)
	for _, other := range all {
		routine := other.Verdict.Class == core.Change && other.Verdict.Routine && !other.Sensitive
		if routine && other.key() != t.key() && site.Of(other.Origin) == home && len(covered) < maxCovered {
			covered = append(covered, other)
		}
	}
	return covered
}

// NoteYes notes what an answer allows beyond its own call. covered is what CoveredWith gave for the card.
func (s *State) NoteYes(t Tool, card Card, answer journal.Answer, covered []Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case card.Kind == journal.KindSite:
		s.allowSite(t.Origin)
	case card.Kind == journal.KindDisclosure:
		s.noteDisclosed(t.Origin, card.Discloses)
	case card.Kind == journal.KindSensitive:
		s.task.allowedPrivate[t.key()] = t.Definition
	case answer != journal.ForTask:
	case card.Grant != "":
		s.task.grants[t.key()] = grant{title: card.Grant}
	default:
		for _, tool := range covered {
			s.task.grants[tool.key()] = grant{tool.Title, tool.Definition}
			delete(s.task.revoked, tool.key())
		}
		s.task.routineSites[site.Of(t.Origin)] = true
	}
}

func (t *task) covers(tool Tool) bool {
	if granted, ok := t.grants[tool.key()]; ok && granted.definition == tool.Definition {
		return true
	}
	return tool.Verdict.Routine && t.routineSites[site.Of(tool.Origin)] && !t.revoked[tool.key()]
}

func (t *task) coversOwn(key toolKey) bool {
	granted, ok := t.grants[key]
	return ok && granted.definition == ""
}

// Grants lists what is allowed for the running task.
func (s *State) Grants() []Grant {
	s.mu.Lock()
	defer s.mu.Unlock()
	grants := []Grant{}
	for key, granted := range s.task.grants {
		grants = append(grants, Grant{key.origin, key.name, granted.title})
	}
	for name := range s.task.routineSites {
		grants = append(grants, Grant{name, "", "Later tools that browse or edit the cart"})
	}
	slices.SortFunc(grants, func(a, b Grant) int { return cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Tool, b.Tool)) })
	return grants
}

// Revoke ends one of Grants.
func (s *State) Revoke(origin, tool string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if tool == "" {
		delete(s.task.routineSites, site.Of(origin))
	}
	delete(s.task.grants, toolKey{origin, tool})
	s.task.revoked[toolKey{origin, tool}] = true
}
