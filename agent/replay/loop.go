package replay

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"chaperone/agent"
	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
)

// lateOrderWait is how long the page is watched after the last call, which may have left an order to a timer.
const lateOrderWait = time.Second

// ErrPause is for Driver.Before to end the loop without an error.
var ErrPause = errors.New("the run is paused")

// Driver is whoever follows a run and steers it: the command or the window.
type Driver struct {
	// Before is called before each step. It gives another input for the step, or nil for the recorded one.
	Before func(Step) (json.RawMessage, error)
	// After gets each verdict. It gets a step's again if the page does something later that changes it.
	After func(Result)
}

// Take takes steps until all are done, one is stuck, the driver pauses or ctx ends.
func (r *Run) Take(ctx context.Context, d Driver) error {
	for !r.Done() && ctx.Err() == nil {
		input, err := d.Before(r.Steps[len(r.Results)])
		if errors.Is(err, ErrPause) {
			break
		} else if err != nil {
			return err
		}
		d.After(r.Next(ctx, input))
		r.reviseVerdicts(d, nil)
		if r.Stuck() {
			return ctx.Err()
		}
	}
	if r.Done() && len(r.Results) > 0 {
		r.awaitLateOrders(ctx)
		r.reviseVerdicts(d, r.goneTools())
	}
	return ctx.Err()
}

// awaitLateOrders watches the page for a moment after the last call. It does not if the run has failed already, or if
// that call was an approved purchase.
func (r *Run) awaitLateOrders(ctx context.Context) {
	for _, last := range slices.Backward(r.Results) {
		if last.Call == "" {
			continue
		}
		if last.now.Origin != "" && last.Ended().Receipt == nil && !slices.ContainsFunc(r.Results, Result.Failed) {
			r.gate.Await(ctx, lateOrderWait-time.Since(last.now.span.To), func() bool { return false })
		}
		break
	}
	_ = r.gate.Refresh(ctx) // This waits for the answer to an open card. A browser that has closed has none.
}

// reviseVerdicts brings the latest verdicts up to date with what their calls have set off, also after they ended, and adds
// notes to the last. The gate puts a request down to the last call that was sent, so earlier verdicts cannot change.
func (r *Run) reviseVerdicts(d Driver, notes []journal.Difference) {
	for i, calls := len(r.Results)-1, 0; i >= 0 && calls < 2; i-- {
		result := &r.Results[i]
		if result.Call != "" {
			calls++
		}
		changed := r.judgeRequests(result)
		if changed || len(notes) > 0 {
			result.Differences = slices.Concat(result.Differences, notes)
			notes = nil // Only the last step gets them.
			r.journal.Append(result.StepCompared)
			d.After(*result)
		}
	}
}

// judgeRequests fails a step whose call has set off a card that got no yes, or an order that the recording does not
// have. It reports whether that changed the result.
func (r *Run) judgeRequests(result *Result) (changed bool) {
	live := r.live.step(result.Call)
	if live.refused && result.Verdict != journal.Blocked {
		result.Verdict, result.Note, changed = journal.Blocked, gotNoYes, true
	}
	for _, request := range live.requests {
		recorded := slices.ContainsFunc(r.Steps, func(s Step) bool {
			return s.Skip == "" && slices.ContainsFunc(s.requests, func(was string) bool { return samePage(r.options.Moves.text(was), request) })
		})
		if recorded || slices.Contains(result.now.requests, request) {
			continue
		}
		added := compare.Compare(compare.Options{Ignore: r.options.Ignore, Tool: result.Tool}, compare.Part{Name: "orderRequest", Now: encode(request)})
		result.now.requests = append(result.now.requests, request)
		result.Differences = slices.Concat(added, result.Differences)
		changed = true
		if result.Verdict == journal.Same && len(compare.Counted(added)) > 0 {
			result.Verdict = journal.Different
		}
	}
	return changed
}

// HandToModel tells the model of the steps so far, and gives the recorded task for it to go on with. The run takes no
// more steps after that.
func (r *Run) HandToModel(a *agent.Agent) agent.Task {
	r.live.stop()
	a.Recall(r.Events())
	task := r.recording.Task(len(r.Results))
	return agent.Task{Text: task.Text, Budget: task.Budget}
}
