package gate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/browser"
)

var (
	errTimedOut = errors.New("timed out")
	// An eval leaves a form that the person would submit filled in and unsent. Suites expect these words as its result.
	errPendingForm = errors.New("pending form submission")
)

// send records a permitted call, gives it to the page, and seals the answer.
func (g *Gate) send(ctx context.Context, c *call) Result {
	if err := g.recordSent(ctx, c); err != nil {
		return failed(err)
	}
	if c.handlesSecrets() {
		g.pages.EndPictures()
		c.resumeRecording = g.pages.SuspendRecording()
	}
	if c.Caller != journal.ByGate {
		g.policy.NoteSent(c.Caller, c.facts.Tool)
	}
	defer g.arm(c)()

	limited, release := g.limit(ctx)
	defer release()
	limited, leaveForm := context.WithCancelCause(limited)
	defer leaveForm(nil)
	began, waited := time.Now(), ""
	answer := g.callPage(limited, c, func(reason, warning string) {
		if c.Caller == journal.ByEval && !c.AwaitSubmit && c.tool.WaitsForSubmit() {
			leaveForm(errPendingForm)
			return
		}
		waited = reason
		g.cfg.Journal.Append(journal.CallWaiting{Call: c.id, Reason: reason, Warning: warning})
	})
	took := time.Since(began)
	if answer.Status == browser.Cancelled && errors.Is(context.Cause(limited), errPendingForm) {
		return Result{CallEnded: journal.CallEnded{Outcome: journal.OK, Result: encode(errPendingForm.Error())}}
	}

	r := g.resultOf(c, answer)
	r.Millis = float64(took.Microseconds()) / 1000
	if answer.Status == browser.Cancelled && errors.Is(context.Cause(limited), errTimedOut) {
		r.Error = fmt.Sprintf("the page gave no answer in %s; it may need a person", g.cfg.PersonTimeout)
		if waited != "" {
			r.NeedsPerson, r.Error = true, "needs a person: "+waited
		}
	}
	if r.Outcome == journal.Unknown {
		r.Error += ", so it may or may not have happened"
	}
	return r
}

func (g *Gate) callPage(ctx context.Context, c *call, waiting func(reason, warning string)) browser.Result {
	if c.checkout != nil {
		return g.checkOut(ctx, c, waiting)
	}
	return g.pages.Call(ctx, c.tool, g.pageInput(c), func(reason string) { waiting(reason, "") })
}

// recordSent puts a change on disk before the page gets it, or refuses it.
func (g *Gate) recordSent(ctx context.Context, c *call) error {
	if err := c.stillPossible(ctx); err != nil {
		return err
	}
	sent := journal.CallSent{Call: c.id}
	if c.facts.Verdict.Class == core.Read {
		g.cfg.Journal.Append(sent)
	} else if err := g.cfg.Journal.Commit(sent); err != nil {
		return fmt.Errorf("the call was not sent, because it could not be recorded: %w", err)
	}
	return nil
}

// limit ends a call that nobody can see after PersonTimeout, unless it waits for the answer to a card.
func (g *Gate) limit(ctx context.Context) (limited context.Context, release func()) {
	if g.cfg.PersonTimeout <= 0 {
		return ctx, func() {}
	}
	limited, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(g.cfg.PersonTimeout, func() {
		for limited.Err() == nil && g.tripwire.AwaitCards(limited) {
			select {
			case <-limited.Done():
			case <-time.After(g.cfg.PersonTimeout):
			}
		}
		cancel(errTimedOut)
	})
	return limited, func() { timer.Stop(); cancel(nil) }
}
