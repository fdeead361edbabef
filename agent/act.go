package agent

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/guide"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/offer"
	"chaperone/agent/order/cart"
	"chaperone/agent/toolresult"
	"chaperone/agent/vault/contact"
)

// maxCalls is how many calls of one reply are run.
const maxCalls = 100

// act runs a reply's calls in order. Each gets an answer, run or not, or providers would refuse the conversation.
func (a *Agent) act(ctx context.Context, reply model.Reply, loops *loopDetector) (err error) {
	attempts := make([]attempt, len(reply.Message.Calls))
	for i, call := range reply.Message.Calls {
		tried := attempt{Call: call}
		switch {
		case ctx.Err() != nil || err != nil:
			tried.told = "Not run: the task was stopped."
		case a.steppedIn():
			tried.told = "Not run: the user stepped in."
		case i >= maxCalls:
			tried.told = "Not run: too many calls at once."
		default:
			tried = a.call(ctx, call, reply.HeldToSchema)
			tried.told, err = loops.check(tried)
			if loops.repeats > 0 || tried.waited {
				a.guide.Avoid(call.Name)
			}
		}
		attempts[i] = tried
	}
	dropOutdatedCarts(attempts)
	for _, tried := range attempts {
		a.talk.add(model.Message{Role: model.ToolResult, CallID: tried.ID, Text: tried.told})
	}
	return errors.Join(ctx.Err(), err)
}

// dropOutdatedCarts keeps only the last of the carts that a batch of changes has answered with. Thirty additions would
// otherwise list the first product thirty times.
func dropOutdatedCarts(attempts []attempt) {
	last := map[string]bool{}
	for i := len(attempts) - 1; i >= 0; i-- {
		tried := &attempts[i]
		if len(attempts) == 1 || tried.plainResult == nil || len(tried.told) <= stubBytes || len(cart.FromResult(tried.plainResult).Lines) < 2 {
			continue
		}
		if last[tried.Name] {
			tried.told = "This ran. A later result shows the cart: check it."
		}
		last[tried.Name] = true
	}
}

// call runs one call. small is set for a model that needs the guide's checks.
func (a *Agent) call(ctx context.Context, call model.Call, small bool) attempt {
	switch {
	case call.Name == finishTool:
		return attempt{Call: call, told: "Not run: read the other calls' results first, and then finish."}
	case call.Name == findTools && a.tools.partial:
		return a.answerItself(call, a.tools.find)
	case call.Name == readMore && a.pager.used:
		return a.answerItself(call, func(string) string { return a.pager.next(a.cfg.Vault) })
	}
	described := a.tools.forGuide(model.Tool{Name: call.Name})[0]
	t := offer.Find(a.tools.page, call.Name)
	if t != nil && t.Page.Verdict.Spends && a.guide.IsUnaskedPurchase() {
		a.guide.NotePurchaseHeldBack()
		return attempt{Call: call, told: "Not run: the user asked only to change the cart, not to buy."}
	}
	if t != nil && small {
		call.Arguments = a.guide.Mend(described, call.Arguments, a.known())
		if objection := a.guide.Objection(described, call.Arguments, a.talk.hasSeen); objection != "" {
			return attempt{Call: call, told: "Not run: " + objection}
		}
	}
	return a.callGate(ctx, call, described)
}

func (a *Agent) known() guide.Known {
	known := guide.Known{Words: a.talk.saidByUser() + a.system, Contact: map[contact.Kind]string{}}
	uses, _ := a.cfg.Vault.Uses(a.guide.Said()) // A handle that stands for nothing gives no contact data.
	for _, use := range uses {
		if use.IsContact {
			known.Contact[contact.KindOf(use.Label)] = use.Handle
		}
	}
	return known
}

func (a *Agent) callGate(ctx context.Context, call model.Call, described guide.Tool) attempt {
	g := a.cfg.Gate
	name, _ := a.tools.resolve(call.Name, g)
	began := time.Now()
	result := g.Call(ctx, gate.Request{Caller: a.cfg.Caller, Tool: name, Input: []byte(call.Arguments)})
	outcome := outcomeOf(call, result)
	tried := attempt{
		Call: call, ok: outcome == guide.Worked || outcome == guide.Answered, changes: described.Changes(),
		waited: result.Outcome == journal.OK && (call.Name == builtin.HandOver || time.Since(began) >= longWait),
	}
	// The model knows where these have led, and a small one takes seconds to read an address.
	if tried.ok && (call.Name == builtin.OpenPage || described.Searches()) {
		a.tools.toldPlace = placeOf(g)
	}
	if news := a.tools.news(g, a.cfg.Vault); news != "" {
		result.Notes = append(result.Notes, news)
	}
	if outcome == guide.Worked && tried.changes && len(result.Notes) == 0 {
		tried.plainResult = result.Result
	}
	tried.told = a.pager.first(g.Tell(result), result)
	a.guide.NoteCall(described, call.Arguments, tried.told, outcome)
	if answer, ok := personsAnswer(call, result); ok {
		a.guide.NoteUserText(answer)
	}
	return tried
}

// personsAnswer gives what the person said to the model's question, or to one that the page asked in its result.
func personsAnswer(call model.Call, r gate.Result) (answer string, ok bool) {
	if call.Name == builtin.AskUser {
		return strings.CutPrefix(toolresult.Text(r.Result), builtin.AnswerLead)
	}
	for _, note := range r.Notes {
		if answer, ok := strings.CutPrefix(note, builtin.PageAnswerLead); ok {
			return answer, true
		}
	}
	return "", false
}

func outcomeOf(call model.Call, r gate.Result) guide.Outcome {
	switch {
	case r.Order != nil && r.Order.State == core.Placed:
		return guide.Worked
	case r.Order != nil && r.Order.State == core.OrderUnknown:
		return guide.Final
	case r.Outcome == journal.Denied, r.Outcome == journal.Unknown, r.Status == toolresult.Refused, r.Status == toolresult.CancelledByUser:
		return guide.Final
	case r.Outcome != journal.OK:
		return guide.Failed
	case call.Name == builtin.AskUser, call.Name == builtin.HandOver, r.Status == toolresult.NeedsInput:
		return guide.Answered
	case r.Order != nil:
		return guide.Failed
	}
	return guide.Worked
}

// answerItself runs a function that touches no page, and shows it in the journal as a call.
func (a *Agent) answerItself(call model.Call, answer func(input string) string) attempt {
	j := a.cfg.Journal
	started := journal.CallStarted{Call: "a" + strconv.FormatInt(j.Seq(), 10), Caller: a.cfg.Caller, Tool: call.Name}
	if gjson.Valid(call.Arguments) {
		started.Input = []byte(call.Arguments)
	}
	j.Append(started)
	j.Append(journal.CallEnded{Call: started.Call, Tool: call.Name, Outcome: journal.OK})
	return attempt{Call: call, told: answer(call.Arguments), ok: true}
}
