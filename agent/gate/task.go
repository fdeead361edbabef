package gate

import (
	"context"
	"crypto/sha256"
	"encoding/json"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/cart"
	"chaperone/agent/toolresult"
)

// task is what holds until the running task ends. In a session without tasks it holds for the session.
type task struct {
	running bool
	// left is the budget less what has been reserved.
	budget, left *core.Money
	grants       map[grantKey]grant
	// routine has the sites whose later tools are covered if they browse or edit a cart.
	routine map[string]bool
	// revoked and refused tools are covered by no grant; refused ones say so on their next card.
	revoked, refused map[grantKey]bool
	turnedDown       map[[sha256.Size]byte]bool
}

func newTask(budget *core.Money) task {
	return task{
		budget: budget, left: budget, grants: map[grantKey]grant{}, routine: map[string]bool{},
		revoked: map[grantKey]bool{}, refused: map[grantKey]bool{}, turnedDown: map[[sha256.Size]byte]bool{},
	}
}

// BeginTask starts a task with no grants. It may use the current site, and those that its text names.
func (g *Gate) BeginTask(text string, budget *core.Money) {
	g.sync()
	g.update(func() {
		g.task = newTask(budget)
		g.task.running = true
		g.sites.allowUnlessBrought(g.shown.page.Origin)
	})
	g.Hear(text)
}

// ResumeTask takes the last task up again, with what is left of its budget.
func (g *Gate) ResumeTask() { g.update(func() { g.task.running = true }) }

// EndTask waits for the answers to held requests, or fails them once ctx has ended. The task's grants end.
func (g *Gate) EndTask(ctx context.Context) {
	g.awaitCards(ctx)
	g.update(func() {
		g.task.running = false
		clear(g.task.grants)
		clear(g.task.routine)
	})
	if ctx.Err() == nil {
		g.TakePicture()
	}
}

// Hear takes note of the person's own words: the sites that they name may be used, and what they turned down
// before may be asked again.
func (g *Gate) Hear(text string) {
	g.update(func() {
		for _, origin := range originsIn(text) {
			g.sites.allow(origin)
		}
		g.offered.add([]byte(text))
		clear(g.task.turnedDown)
	})
}

func (t *task) turnDown(card [sha256.Size]byte, tool grantKey) {
	t.turnedDown[card], t.refused[tool] = true, true
}

// sameCard is equal for cards that ask the same, however the input's keys are ordered.
func sameCard(card journal.ApprovalAsked) [sha256.Size]byte {
	if card.Kind == journal.KindSite {
		return sha256.Sum256([]byte(siteOf(card.Origin)))
	}
	return sha256.Sum256(encode([]any{card.Kind, card.Origin, card.Tool, sorted(card.Input), orderOf(card.Preview)}))
}

func sorted(input json.RawMessage) (value any) {
	_ = json.Unmarshal(input, &value) // checked already
	return value
}

// doubtAbout names a tool, or one input of it, whose outcome is unknown.
func doubtAbout(t *Tool, input json.RawMessage) string {
	if input == nil {
		return t.Origin + " " + t.Name
	}
	digest := sha256.Sum256(encode([]any{t.Origin, t.Name, sorted(input)}))
	return string(digest[:])
}

// learnFrom notes what a call's end means for later calls. It needs the lock.
func (g *Gate) learnFrom(c *call, r Result) {
	t := c.tool
	if t == nil || c.Caller == journal.ByPage {
		return
	}
	if r.Outcome == journal.Unknown {
		g.doubts[doubtAbout(t, nil)], g.doubts[doubtAbout(t, c.shownInput)] = true, true
	}
	if r.Status == toolresult.Refused || r.Status == toolresult.CancelledByUser {
		g.task.refused[grantKey{t.Origin, t.Name}] = true
	}
	// A tool that fails may have ordered first, if its order went out.
	spent := r.Outcome == journal.Unknown || r.Outcome == journal.OK && r.Status == "" || r.Outcome == journal.Errored && c.acted
	if c.reserved != nil && !spent && g.task.left != nil {
		if left, err := cart.Add(*g.task.left, *c.reserved); err == nil {
			g.task.left = &left
		}
	}
}

// freshStart lifts the warnings that the person has just read and answered yes to. It needs the lock.
func (g *Gate) freshStart(c *call) {
	if t := c.tool; len(g.doubts) > 0 {
		delete(g.doubts, doubtAbout(t, nil))
		delete(g.doubts, doubtAbout(t, c.shownInput))
	}
	if c.Caller != journal.ByHand {
		delete(g.task.refused, grantKey{c.tool.Origin, c.tool.Name})
	}
}
