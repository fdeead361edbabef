package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

// Updated gives the recording with this run's inputs, answers, tools and pages in place of its own. Its ids, times,
// conversation and origins stay, so that a diff shows what the site has changed. v is the session's vault.
func (r *Run) Updated(v *vault.Vault) ([]journal.Event, error) {
	if len(r.Results) < len(r.recording.Steps) {
		return nil, errors.New("not every step has run")
	}
	events := slices.Clone(r.recording.Events)
	change := func(seq int64, to func(journal.Body) journal.Body) {
		if i, found := slices.BinarySearchFunc(events, seq, func(e journal.Event, seq int64) int { return int(e.Seq - seq) }); found {
			events[i].Body = to(events[i].Body)
		}
	}
	change(1, func(body journal.Body) journal.Body {
		if started, ok := body.(journal.SessionStarted); ok {
			started.Updated = &journal.Period{From: r.began.UTC(), To: time.Now().UTC()}
			return started
		}
		return body
	})
	for i, e := range events {
		if changed, ok := e.Body.(journal.OrderChanged); ok {
			events[i].Body = r.updatedOrder(changed)
		}
	}
	for i, result := range r.Results {
		was, now := r.Steps[i], r.options.Moves.back().step(result.now)
		switch {
		case result.Verdict == journal.Blocked:
			return nil, fmt.Errorf("step %d could not run", was.Number)
		case len(result.now.requests) > 0:
			return nil, fmt.Errorf("step %d sets off an order that the recording does not have", was.Number)
		case now.Ended.Outcome == "":
			continue
		}
		// A later step may have made a value known that this one's answer holds.
		now.Input, now.Page = v.ScrubJSON(now.Input), v.Scrub(now.Page)
		now.Ended.Result, now.Ended.Error = v.ScrubJSON(now.Ended.Result), v.Scrub(now.Ended.Error)
		for _, seq := range []int64{was.Seq, was.endedSeq, was.pageSeq, was.toolSeq} {
			change(seq, func(body journal.Body) journal.Body { return updatedBody(body, was, now, v) })
		}
	}
	return events, nil
}

// updatedOrder gives an order the state that it came to in this run, if that is another than it had.
func (r *Run) updatedOrder(b journal.OrderChanged) journal.OrderChanged {
	for i, result := range r.Results {
		if was, now := r.Steps[i], result.now; was.Call == b.Order.Call && b.Order.State == was.orderState && now.orderState != b.Order.State {
			b.Order.State, b.Order.Reason = cmp.Or(now.orderState, core.OrderUnknown), "It ended so when the recording was updated."
		}
	}
	return b
}

func updatedBody(body journal.Body, was, now Step, v *vault.Vault) journal.Body {
	switch b := body.(type) {
	case journal.CallStarted:
		b.Input, b.Class = now.Input, now.Offered.Class
		return b
	case journal.CallEnded:
		ended := now.Ended
		ended.Call, ended.Millis, ended.Stack, ended.Receipt = b.Call, b.Millis, "", b.Receipt
		if b.Receipt != nil && now.Ended.Receipt != nil && b.Receipt.Shown != nil && now.Ended.Receipt.Shown != nil {
			shown, fresh := *b.Receipt.Shown, now.Ended.Receipt.Shown
			shown.Reader, shown.Source, shown.Budget, shown.Left = fresh.Reader, fresh.Source, nil, nil
			shown.Lines, shown.Charges, shown.Total = scrubbed(fresh.Lines, v), scrubbed(fresh.Charges, v), fresh.Total
			ended.Receipt = &journal.Receipt{Origin: b.Receipt.Origin, Shown: &shown, By: b.Receipt.By, At: b.Receipt.At}
		}
		return ended
	case journal.PageOpened:
		if now.Page != "" {
			b.URL, b.Status = now.Page, now.status
		}
		return b
	case journal.ToolsChanged:
		b.Added = slices.Clone(b.Added)
		for i, t := range b.Added {
			if fresh := now.Offered; t.ID == was.Offered.ID {
				t.Title, t.Description = v.Scrub(fresh.Title), v.Scrub(fresh.Description)
				t.Class, t.ClassReason, t.Hints, t.Sensitive = fresh.Class, fresh.ClassReason, fresh.Hints, fresh.Sensitive
				t.InputSchema, t.OutputSchema = v.ScrubJSON(fresh.InputSchema), v.ScrubJSON(fresh.OutputSchema)
				b.Added[i] = t
			}
		}
		return b
	}
	return body
}

func scrubbed(lines []core.Line, v *vault.Vault) []core.Line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Name = v.Scrub(lines[i].Name)
	}
	return lines
}
