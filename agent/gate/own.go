package gate

import (
	"context"

	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/site"
)

// ownCall implements builtin.Steps, by which one of Chaperone's own tools takes the same steps as a page's.
type ownCall struct {
	gate *Gate
	call *call
}

func (o ownCall) Permit(ctx context.Context, about policy.Tool, decide func(policy.Call) policy.Decision) (shared bool, err error) {
	about.Name = o.call.facts.Name
	o.call.facts.Tool = about
	if err := o.gate.readSecrets(o.call); err != nil {
		return false, err
	}
	err = o.gate.permit(ctx, o.call, decide(o.call.facts))
	return o.call.shared, err
}

func (o ownCall) Send(ctx context.Context) (ended func(), err error) {
	if err := o.gate.recordSent(ctx, o.call); err != nil {
		return nil, err
	}
	o.call.sent = true
	return o.gate.arm(o.call), nil
}

func (g *Gate) runOwn(ctx context.Context, c *call) Result {
	out, err := g.own.Run(ctx, c.Tool, builtin.Call{ID: c.id, Input: c.Input, Steps: ownCall{g, c}})
	if err != nil {
		return failed(err)
	}
	c.answer.Given = true
	return Result{CallEnded: journal.CallEnded{Outcome: journal.OK, Result: encode(out.Value)}, Origin: out.Origin, Untrusted: out.Untrusted, Notes: out.Notes}
}

// Open shows an address that the person chose, in its site's tab. The session may use that site from then on.
func (g *Gate) Open(ctx context.Context, address string) error {
	u, err := site.Address(address)
	if err != nil {
		return err
	}
	ctx, leave, err := g.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	g.policy.AllowSite(site.Origin(u))
	g.own.NoteGiven([]byte(u.String()))
	g.orders.CartMayHaveChanged()
	if err := g.pages.Visit(ctx, u); err != nil {
		return err
	}
	return g.pages.Settle(ctx)
}

// Whereabouts says for a model where the current tab is, and which other sites are open.
func (g *Gate) Whereabouts() string { return g.own.Whereabouts() }

// StepBack leaves the page to the person until the function that it returns is called. Until then nothing of the
// page is recorded or pictured, and the person's own requests are not held.
func (g *Gate) StepBack() (resume func()) {
	g.tripwire.Disarm()
	g.orders.CartMayHaveChanged()
	return g.pages.LeaveToPerson()
}

// NoteUserText takes in the person's own words: the sites and addresses that they name may be used, and what they
// turned down before may be asked again.
func (g *Gate) NoteUserText(text string) { g.own.NoteUserText(text) }
