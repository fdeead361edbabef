package gate

import (
	"context"
	"encoding/json"
	"errors"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/toolresult"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// resultOf turns what the browser saw into an outcome, and seals what the page said.
func (g *Gate) resultOf(c *call, answer browser.Result) Result {
	t := c.tool
	var r Result
	c.answer = order.Answer{Origin: t.Origin, Tool: t.Name, Private: c.facts.Sensitive}
	if c.checkout != nil {
		c.answer.LeftToPerson, c.answer.ShownTotal = true, c.checkout.total
	}
	sentOrder := c.effects.now().sentOrder
	neverSubmitted := answer.Status == browser.Cancelled && t.WaitsForSubmit() && !sentOrder
	c.sent = answer.Status != browser.NotSent && !neverSubmitted
	harmless := c.facts.Verdict.Class == core.Read && !sentOrder
	switch {
	case answer.Status == browser.Completed:
		c.answer.Given, c.answer.Output = true, vault.Defuse(answer.Output)
		r = g.answered(c, c.answer.Output)
		c.answer.OK = r.Outcome == journal.OK && r.Status == ""
	case answer.Status == browser.Failed:
		r.Outcome, r.Origin = journal.Errored, t.Origin
		r.Error, r.Stack = vault.DefuseText(answer.Error), vault.DefuseText(answer.Stack)
		c.answer.Given, c.answer.Thrown = true, r.Error
		g.sealError(c, &r)
	case !c.sent, answer.Status == browser.Cancelled && harmless:
		r.Outcome, r.Error = journal.Cancelled, answer.Error
	case harmless:
		r.Outcome, r.Error = journal.Errored, answer.Error
	default:
		r.Outcome, r.Error = journal.Unknown, answer.Error
	}
	if c.shared {
		g.cfg.Vault.Share(r.Result)
		g.cfg.Vault.Share(encode(r.Error))
	}
	return r
}

// answered checks what a tool returned against its schema, and seals it.
func (g *Gate) answered(c *call, output json.RawMessage) Result {
	t := c.tool
	r := Result{CallEnded: journal.CallEnded{Outcome: journal.OK}, Origin: t.Origin, Untrusted: t.Page.Hints.Untrusted}
	reply := toolresult.Unwrap(output)
	r.Status = reply.Status
	if reply.Failed() {
		r.Outcome, r.Error = journal.Errored, "the tool reports an error"
	}
	// With a broken shape, a marked field may be anywhere.
	marksLost := false
	if r.Outcome == journal.OK && r.Status == "" && t.OutputSchema != nil {
		if wrong := g.schemas.Get(t.OutputSchema).Check(reply.JSON(), true); wrong != "" {
			r.BrokeSchema, marksLost = true, len(vault.SecretInputs(t.OutputSchema)) > 0
			r.Error = "the result does not fit the tool's outputSchema"
			if !c.handlesSecrets() && !marksLost {
				r.Error += ": " + wrong
			}
			// A change that answered has happened, and calling it failed would invite a second one.
			if c.facts.Verdict.Class == core.Read {
				r.Outcome = journal.Errored
			}
		}
	}
	extent := c.sealingExtent()
	if marksLost {
		extent = max(extent, vault.AllValues)
	}
	r.Result, r.Sealed = g.cfg.Vault.Seal(c.source(), output, extent), extent >= vault.AllValues
	return r
}

// failed is the result of a call that ends without the page's answer.
func failed(err error) Result {
	e := ending.Error{Outcome: journal.Errored, Message: vault.DefuseText(err.Error())}
	if errors.Is(err, context.Canceled) {
		e = ending.Stopped
	}
	errors.As(err, &e)
	r := Result{CallEnded: journal.CallEnded{Outcome: e.Outcome, Error: e.Message, NeedsPerson: e.NeedsPerson}}
	if e.Advice != "" {
		r.Notes = []string{e.Advice}
	}
	return r
}

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
