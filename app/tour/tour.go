// Package tour plays a recorded purchase against the practice shop, so that Chaperone can be seen with no model. The
// words are the recording's; the calls pass the real gate, and the decisions are the person's.
package tour

import (
	"bytes"
	"context"
	_ "embed" // for the recording
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/replay"
	"chaperone/app"
)

// `go test ./app/tour -record` makes the recording anew.
//
//go:embed tour.jsonl
var recorded []byte

// Title names the tour's session.
const Title = "The tour (a recording)"

const (
	saidNo        = "That was a no, so nothing more was sent and nothing was bought. A model could go on from here; a recording knows only one way."
	gateRefused   = "Chaperone stopped this step itself: %s. Nothing was bought, and the tour ends here."
	orderDiffered = "The cart was not the one in the recording, so the receipt above says what you ordered. No money moved.\n\nThat was the tour."
	shopDiffered  = "The shop answered otherwise than in the recording, so the tour ends here."
)

// Play runs the tour as a task of the session, on the shop at that origin. pause comes before each step.
func Play(ctx context.Context, s *app.Session, shop string, pause time.Duration) error {
	events, err := replay.Read(bytes.NewReader(recorded))
	if err != nil {
		return err
	}
	recording := replay.New(events)
	task := recording.Task(0)
	s.Journal.Append(journal.TaskStarted{Text: task.Text, Budget: task.Budget})
	s.Gate.BeginTask(task.Text, task.Budget)
	p := &player{Session: s, recorded: events, remaining: events, pause: pause}
	s.Journal.Listen(func(e journal.Event) {
		if answered, ok := e.Body.(journal.ApprovalAnswered); ok && answered.Answer == journal.Deny {
			p.personSaidNo.Store(true)
		}
	})
	p.run = recording.Start(s.Gate, s.Journal, replay.Options{
		Moves: replay.Moves{recording.Origins()[0]: shop}, Named: func(origin string) bool { return origin == shop },
	})
	p.play(ctx)
	ended := journal.TaskEnded{Ending: journal.Done, Closing: s.Gate.EndTask(ctx)}
	if ctx.Err() != nil {
		ended.Ending = journal.Stopped
	}
	s.Journal.Record(ended)
	return ctx.Err()
}

type player struct {
	*app.Session
	run *replay.Run
	// unsaid is the rest of recorded, from the model's next words on.
	recorded, remaining []journal.Event
	personSaidNo        atomic.Bool
	pause               time.Duration
}

func (p *player) play(ctx context.Context) {
	for !p.run.Done() {
		at := len(p.run.Results)
		step := p.run.Steps[at]
		p.sayUpTo(step.Seq)
		select {
		case <-time.After(p.pause):
		case <-ctx.Done():
			return
		}
		result := p.run.Next(ctx, nil)
		switch now := result.Ended(); {
		case ctx.Err() != nil:
			return
		case !result.Failed(), now.Outcome == step.Ended.Outcome && now.Status == step.Ended.Status:
		case now.Status == "needs_input" && at > 0 && p.run.Steps[at-1].Tool == builtin.HandOver:
			p.Journal.Append(journal.ModelReplied{Text: "The shop says that nobody is signed in yet."})
			p.run.BackTo(at)
		case now.Outcome == journal.Denied && !p.personSaidNo.Load():
			p.Journal.Append(journal.ModelReplied{Text: fmt.Sprintf(gateRefused, now.Error)})
			return
		case now.Outcome == journal.Denied || now.Status == "cancelled_by_user":
			p.Journal.Append(journal.ModelReplied{Text: saidNo})
			return
		default:
			p.Journal.Append(journal.ModelReplied{Text: shopDiffered})
			return
		}
	}
	if !p.orderedAsRecorded() {
		p.Journal.Append(journal.ModelReplied{Text: orderDiffered})
		return
	}
	p.sayUpTo(p.remaining[len(p.remaining)-1].Seq)
}

// orderedAsRecorded reports whether the recording's last words, which name the tent and its total, are true of this
// run.
func (p *player) orderedAsRecorded() bool {
	orders := p.Gate.Orders()
	for _, e := range slices.Backward(p.recorded) {
		if ended, ok := e.Body.(journal.CallEnded); ok && ended.Receipt != nil && len(orders) == 1 {
			now, then := orders[0], ended.Receipt.Shown
			return now.State == core.Placed && reflect.DeepEqual(now.Total, then.Total) && core.ListLines(now.Lines) == core.ListLines(then.Lines)
		}
	}
	return false
}

// sayUpTo repeats what the model said before an event.
func (p *player) sayUpTo(seq int64) {
	n := slices.IndexFunc(p.remaining, func(e journal.Event) bool { return e.Seq >= seq })
	for _, e := range p.remaining[:n] {
		if replied, ok := e.Body.(journal.ModelReplied); ok && replied.Text != "" {
			p.Journal.Append(journal.ModelReplied{Text: replied.Text})
		}
	}
	p.remaining = p.remaining[n:]
}
