package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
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

type grantKey struct{ origin, tool string }

// grant has no definition if it is for one of Chaperone's own tools.
type grant struct{ title, definition string }

// coveredWith lists the tools that the answer "task" to t's card allows, t first.
func coveredWith(t *Tool, all []*Tool) []*Tool {
	covered, site := []*Tool{t}, siteOf(t.Origin)
	for _, other := range all {
		if other.ID != t.ID && other.Class == core.Change && !other.Sensitive && !other.Debugging() &&
			siteOf(other.Origin) == site && len(covered) < maxCovered {
			covered = append(covered, other)
		}
	}
	return covered
}

func (t *task) grantAll(tools []*Tool) {
	for _, tool := range slices.Backward(tools) { // of two with one name, the card's own wins
		key := grantKey{tool.Origin, tool.Name}
		t.grants[key] = grant{tool.label(), tool.definition()}
		delete(t.revoked, key)
	}
	t.routine[siteOf(tools[0].Origin)] = true
}

func (t *task) covers(tool *Tool) bool {
	key := grantKey{tool.Origin, tool.Name}
	if granted, ok := t.grants[key]; ok && granted.definition == tool.definition() {
		return true
	}
	return !t.revoked[key] && t.routine[siteOf(tool.Origin)] && classify.Routine(tool.Name)
}

// Grants lists what is allowed for the running task.
func (g *Gate) Grants() []Grant {
	grants := []Grant{}
	g.update(func() {
		for key, granted := range g.task.grants {
			grants = append(grants, Grant{key.origin, key.tool, granted.title})
		}
		for site := range g.task.routine {
			grants = append(grants, Grant{site, "", "Later tools that browse or edit the cart"})
		}
	})
	slices.SortFunc(grants, func(a, b Grant) int { return cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Tool, b.Tool)) })
	return grants
}

// Revoke ends one of Grants.
func (g *Gate) Revoke(origin, tool string) {
	g.update(func() {
		if tool == "" {
			delete(g.task.routine, siteOf(origin))
		}
		delete(g.task.grants, grantKey{origin, tool})
		g.task.revoked[grantKey{origin, tool}] = true
	})
}

// Trust makes the gate answer a loopback origin's cards as auto-approval does, for the rest of the session.
func (g *Gate) Trust(origin string, on bool) error {
	if !Loopback(origin) {
		return fmt.Errorf("only a site on this computer can be trusted, and %s is not one", origin)
	}
	g.update(func() {
		if g.trusted[origin] = true; !on {
			delete(g.trusted, origin)
		}
	})
	return nil
}

// Trusted lists the origins that Trust has switched on.
func (g *Gate) Trusted() []string {
	return locked(g, func() []string { return append([]string{}, slices.Sorted(maps.Keys(g.trusted))...) })
}
