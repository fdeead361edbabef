package gate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/toolresult"
	"chaperone/agent/vault"
	"chaperone/storage"
)

// Request is a call that someone wants to make.
type Request struct {
	Caller journal.Caller
	// Tool is the ID of one of Tools, the name of one of OwnTools, or else a page's name for its tool.
	Tool string
	// Input may be any bytes, and empty for no input.
	Input json.RawMessage
	// Unchecked sends a call by hand, or its replay, even if it breaks the tool's schema.
	Unchecked bool
	// Sensitive treats the tool as sensitive, whatever the page says of it.
	Sensitive bool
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
	// Notes are Chaperone's own words for the caller.
	Notes []string
}

// call is one call on its way through the gate.
type call struct {
	Request
	id string
	// tool is nil for Chaperone's own tools, and own is nil for the page's.
	tool *Tool
	own  *OwnTool
	// shownInput is Input as cards and the journal have it.
	shownInput json.RawMessage
	// filled is set when a handle is filled into the input.
	filled    bool
	rule      storage.Rule
	sensitive bool
	shared    bool
	receipt   *journal.Receipt
	reserved  *core.Money
	// output is the result before scrubbing.
	output json.RawMessage

	// The gate's lock guards these, since the page's events reach them.
	hushed, acted, blocked bool
	notes                  []string
}

// Call passes one call through the gate. It returns when the call has ended and the page has come to rest.
func (g *Gate) Call(asker context.Context, r Request) Result {
	ctx, cancel := context.WithCancel(asker)
	defer cancel()
	defer context.AfterFunc(locked(g, func() context.Context { return g.untilStop }), cancel)()
	leave, err := g.takeTurn(ctx)
	if err != nil {
		return failed(err)
	}
	defer leave()
	g.sync()
	c := g.begin(r, g.Tool(r.Tool))
	g.update(func() { g.wire.stop = asker })
	result := g.end(c, g.pass(ctx, c))
	_ = g.settle(ctx) // the next step meets a browser that has gone
	g.wantPicture(c.id)
	if result.Status == toolresult.NeedsInput && r.Caller == journal.ByModel {
		result.Notes = append(result.Notes, g.askForPage(ctx, c, result))
	}
	return result
}

func (g *Gate) pass(ctx context.Context, c *call) Result {
	if err := g.checkInput(c); err != nil {
		return failed(err)
	}
	if c.own != nil {
		return c.own.run(g, ctx, c)
	}
	if err := g.permit(ctx, c); err != nil {
		return failed(err)
	}
	return g.send(ctx, c)
}

func (g *Gate) newCall(r Request, tool *Tool) *call {
	return &call{Request: r, id: "c" + strconv.FormatInt(g.calls.Add(1), 10), tool: tool}
}

func (g *Gate) begin(r Request, tool *Tool) *call {
	c := g.newCall(r, tool)
	if own := ownTool(r.Tool); own != nil {
		c.own, c.tool = own, nil
	}
	g.sealInput(c)
	g.cfg.Journal.Append(c.started())
	if r.Caller != journal.ByGate {
		g.update(func() { g.running, g.leading = c, c.id })
	}
	return c
}

func (c *call) started() journal.CallStarted {
	started := journal.CallStarted{Call: c.id, Caller: c.Caller, Tool: c.name(), Input: c.shownInput}
	if t := c.tool; t != nil {
		started.ToolID, started.Title, started.Origin, started.Class = t.ID, t.Title, t.Origin, t.Class
	}
	return started
}

func (c *call) name() string {
	if c.tool != nil {
		return c.tool.Name
	}
	return core.Clip(c.Tool, core.MaxName)
}

func (g *Gate) end(c *call, r Result) Result {
	v := g.cfg.Vault
	c.output = r.Result
	r.Call, r.Tool = c.id, c.name()
	r.Result, r.Error, r.Stack = v.ScrubJSON(r.Result), v.Scrub(r.Error), v.Scrub(r.Stack)
	g.update(func() {
		if g.running == c {
			g.running = nil
		}
		r.Notes, r.Blocked = append(r.Notes, c.notes...), c.blocked
		g.learnFrom(c, r)
		g.offered.add(r.Result)
	})
	if v.Version() > 0 {
		g.endPictures()
	}
	if r.Receipt != nil || r.Outcome == journal.Unknown {
		g.cfg.Journal.Record(r.CallEnded)
	} else {
		g.cfg.Journal.Append(r.CallEnded)
	}
	return r
}

// ending is why a call ends without the page's answer. Its message is read by the model and by people.
type ending struct {
	outcome journal.Outcome
	message string
}

func (e ending) Error() string { return e.message }

func invalid(format string, args ...any) error {
	return ending{journal.Invalid, fmt.Sprintf(format, args...)}
}

func denied(format string, args ...any) error {
	return ending{journal.Denied, fmt.Sprintf(format, args...)}
}

var (
	errStopped = ending{journal.Cancelled, "the call was stopped before it was sent"}
	errGone    = ending{journal.Cancelled, "the tool or its page changed, so the call was not sent"}
)

func failed(err error) Result {
	e := ending{journal.Errored, vault.DefuseText(err.Error())}
	if errors.Is(err, context.Canceled) {
		e = errStopped
	}
	errors.As(err, &e)
	return Result{CallEnded: journal.CallEnded{Outcome: e.outcome, Error: e.message}}
}

// done is the result of one of Chaperone's own tools.
func done(text string) Result {
	return Result{CallEnded: journal.CallEnded{Outcome: journal.OK, Result: quote(text)}}
}
