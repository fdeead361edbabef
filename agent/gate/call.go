package gate

import (
	"context"
	"encoding/json"
	"strconv"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/toolresult"
)

// Request is a call that someone wants to make.
type Request struct {
	Caller journal.Caller
	// Tool is the ID of one of Tools, the name of one of Chaperone's own tools, or else a page's name for its tool.
	Tool string
	// Input may be any bytes, and empty for no input.
	Input json.RawMessage
	// Unchecked sends a call by hand, or its replay, even if it breaks the tool's schema.
	Unchecked bool
	// Sensitive treats the tool as sensitive, whatever the page says of it.
	Sensitive bool
	// AwaitSubmit lets an eval's call wait for its form to be submitted, as any other caller's does.
	AwaitSubmit bool
}

// Result is how a call ended. It holds handles, never their values.
type Result struct {
	journal.CallEnded
	// Origin is set when Result or Error is a page's own text.
	Origin string
	// Untrusted passes on the page's untrustedContentHint.
	Untrusted bool
	// Blocked is set when an order or a dialog that the call set off got no yes.
	Blocked bool
	// Order is set when the call tried to place one.
	Order *core.Order
	// Notes are Chaperone's own words for the caller.
	Notes []string
}

// call is one call on its way through the gate.
type call struct {
	Request
	id string
	// tool is nil for Chaperone's own tools, and own is nil for the page's.
	tool *Tool
	own  *builtin.Tool
	// facts is what the policy judges the call by.
	facts policy.Call
	// shownInput is Input as cards and the journal have it.
	shownInput json.RawMessage
	// filled is set when a handle is filled into the input, and shared when the person lets the model see the result.
	filled, shared bool
	// checkout is set for a derived checkout.
	checkout *preparedCheckout
	// wasAsked is set once a card has been shown, and askedAgain once the person has left that card's page.
	wasAsked, askedAgain bool
	// yes is set once a card that shows an order, or a consequential one, has been allowed.
	yes *yes
	// sent is set once the page has got the call, and answer is what it gave, before sealing.
	sent   bool
	answer order.Answer
	// resumeRecording, if set, is called when the call's private values are known and can be scrubbed.
	resumeRecording func()
	effects         effects
}

// handlesSecrets reports whether private values go into the page or come out of it during the call.
func (c *call) handlesSecrets() bool { return c.facts.Sensitive || c.filled }

// mayChange is false for a call that only reads, by the page's hint or by the tool's own words.
func (c *call) mayChange() bool {
	return c.facts.Verdict.Class != core.Read && (c.tool == nil || !classify.Reads(c.tool.Words()))
}

// Call passes one call through the gate. It returns when the call has ended and the page has come to rest.
func (g *Gate) Call(caller context.Context, r Request) Result {
	ctx, leave, err := g.takeTurn(caller)
	if err != nil {
		return failed(err)
	}
	defer leave()
	g.pages.Sync()
	g.tripwire.SetCaller(caller)
	c := g.begin(r, g.Tool(r.Tool))
	g.pages.Attribute(c.id)

	result := g.end(c, g.pass(ctx, c))

	_ = g.pages.Settle(ctx) // Ignored: the next call reports a closed browser.
	g.settleOrders(ctx, c, &result)
	g.pages.WantPicture(c.id)
	// An order that may have been placed must not be sent again with an answer.
	mayBeOrdered := result.Order != nil && result.Order.State != core.NotPlaced
	if result.Status == toolresult.NeedsInput && r.Caller == journal.ByModel && !mayBeOrdered {
		result.Notes = append(result.Notes, g.own.AskForPage(ctx, c.id, c.tool, result.Result))
	}
	return result
}

// pass takes a call from its input to its sealed result.
func (g *Gate) pass(ctx context.Context, c *call) Result {
	if err := g.checkInput(c); err != nil {
		return failed(err)
	}
	if c.own != nil {
		return g.runOwn(ctx, c)
	}
	if err := g.permitAcrossPages(ctx, c); err != nil {
		return failed(err)
	}
	return g.send(ctx, c)
}

func (g *Gate) newCall(r Request, tool *Tool) *call {
	c := &call{Request: r, id: "c" + strconv.FormatInt(g.calls.Add(1), 10), tool: tool, own: builtin.Find(r.Tool)}
	if c.own != nil {
		c.tool = nil
	}
	g.sealInput(c)
	c.facts = policy.Call{Caller: r.Caller, Tool: policy.Tool{Name: core.Clip(r.Tool, core.MaxName)}}
	if c.tool != nil {
		c.facts.Tool = policyTool(tool)
		c.facts.Verdict = classify.ForInput(g.policy.VerdictOn(c.facts.Tool), c.shownInput)
	}
	return c
}

// begin is newCall that also records the call's start.
func (g *Gate) begin(r Request, tool *Tool) *call {
	c := g.newCall(r, tool)
	g.cfg.Journal.Append(c.started())
	return c
}

func (c *call) started() journal.CallStarted {
	started := journal.CallStarted{Call: c.id, Caller: c.Caller, Tool: c.facts.Name, Input: c.shownInput}
	if t := c.tool; t != nil {
		started.ToolID, started.Title, started.Origin, started.Class = t.ID, t.Title, t.Origin, c.facts.Verdict.Class
	}
	return started
}

// end scrubs a call's result, notes what it means for later calls, and records it.
func (g *Gate) end(c *call, r Result) Result {
	v := g.cfg.Vault
	r.Call, r.Tool = c.id, c.facts.Name
	r.Result, r.Error, r.Stack = v.ScrubJSON(r.Result), v.Scrub(r.Error), v.Scrub(r.Stack)
	if c.resumeRecording != nil {
		c.resumeRecording()
	}
	seen := c.effects.now()
	r.Notes, r.Blocked = append(r.Notes, seen.notes...), seen.blocked
	if c.sent && c.yes != nil && c.facts.Verdict.Class == core.Consequential {
		r.Receipt = &c.yes.receipt
	}
	if c.Caller != journal.ByPage && c.Caller != journal.ByGate {
		// The ledger warns of a purchase whose outcome is unknown, until that is settled.
		if inLedger := c.facts.Verdict.Spends && seen.orderKey != ""; r.Outcome == journal.Unknown && !inLedger {
			g.policy.NoteUnknownOutcome(c.facts.Tool)
		}
		if r.Status == toolresult.Refused || r.Status == toolresult.CancelledByUser {
			g.policy.NoteRefusedByPage(c.facts.Tool)
		}
	}
	g.own.NoteGiven(r.Result)
	g.noteAnswer(c)
	if v.HasSealed() {
		g.pages.EndPictures()
	}
	if r.Receipt != nil || r.Outcome == journal.Unknown {
		g.cfg.Journal.Record(r.CallEnded)
	} else {
		g.cfg.Journal.Append(r.CallEnded)
	}
	return r
}
