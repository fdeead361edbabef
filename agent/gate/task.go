package gate

import (
	"context"

	"chaperone/agent/core"
	"chaperone/agent/policy"
)

// BeginTask starts a task with no grants. It may use the current site, and those that its text names.
func (g *Gate) BeginTask(text string, budget *core.Money) {
	g.pages.Sync()
	g.policy.BeginTask(g.pages.Current().Origin)
	g.orders.BeginTask(budget)
	g.orders.CartMayHaveChanged()
	g.NoteUserText(text)
	g.ResumeTask()
}

// ResumeTask takes the last task up again, with what is left of its budget.
func (g *Gate) ResumeTask() { g.holdTab(g.pages.Hold()) }

// holdTab ends the last task's hold on the current tab, and keeps the release of the next.
func (g *Gate) holdTab(release func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.releaseTab()
	g.releaseTab = release
}

// EndTask waits for the answers to held requests, or fails them once ctx has ended, and asks the shop once more about
// an order that is not settled. The task's grants end. It gives the ledger's word on what the task bought, if the task
// came to a purchase.
func (g *Gate) EndTask(ctx context.Context) (closing string) {
	if ctx, leave, err := g.takeTurn(ctx); err == nil {
		g.orders.LookAgain(ctx, nil, true)
		leave()
		g.pages.TakePicture()
	}
	g.policy.EndTask()
	g.holdTab(func() {})
	g.readMarks()
	return g.orders.Closing()
}

// SetBudget changes the running task's budget, or lifts it with nil. It also holds for a card that is open.
func (g *Gate) SetBudget(budget *core.Money) { g.orders.SetBudget(budget) }

// Budget gives the last task's budget and what its orders have left of it, or nil for both.
func (g *Gate) Budget() (budget, left *core.Money) { return g.orders.Budget() }

// Orders lists the orders that this gate has seen, oldest first. A private session's are nowhere else.
func (g *Gate) Orders() []core.Order { return g.orders.Orders() }

// MarkOrder applies the person's correction to one of Orders, and reports whether there is such an order.
func (g *Gate) MarkOrder(key string, state core.OrderState, total *core.Money) bool {
	return g.orders.Mark(key, state, total)
}

// Grant is something that the person allowed for the running task.
type Grant policy.Grant

// Grants lists what is allowed for the running task.
func (g *Gate) Grants() []Grant {
	grants := []Grant{}
	for _, grant := range g.policy.Grants() {
		grants = append(grants, Grant(grant))
	}
	return grants
}

// Revoke ends one of Grants.
func (g *Gate) Revoke(origin, tool string) { g.policy.Revoke(origin, tool) }

// Trust makes the gate answer a loopback origin's cards as auto-approval does, for the rest of the session.
func (g *Gate) Trust(origin string, on bool) error { return g.policy.Trust(origin, on) }

// Trusted lists the origins that Trust has switched on.
func (g *Gate) Trusted() []string { return g.policy.Trusted() }
