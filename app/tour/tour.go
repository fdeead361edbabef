// Package tour plays a recorded purchase against the practice shop, so that Chaperone can be seen with no model. The
// words are the recording's; the calls pass the real gate, and the decisions are the person's.
package tour

import (
	"bytes"
	"context"
	_ "embed" // for the recording
	"slices"
	"time"

	"chaperone/agent/gate"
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
	saidNo   = "That was a no, so nothing more was sent and nothing was bought. A model could go on from here; a recording knows only one way."
	otherWay = "The shop answered otherwise than in the recording, so the tour ends here."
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
	p := player{Session: s, unsaid: events, pause: pause}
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
	run    *replay.Run
	unsaid []journal.Event
	pause  time.Duration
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
		case now.Status == "needs_input" && at > 0 && p.run.Steps[at-1].Tool == gate.HandOver:
			p.Journal.Append(journal.ModelReplied{Text: "The shop says that nobody is signed in yet."})
			p.run.BackTo(at)
		case now.Outcome == journal.Denied || now.Status == "cancelled_by_user":
			p.Journal.Append(journal.ModelReplied{Text: saidNo})
			return
		default:
			p.Journal.Append(journal.ModelReplied{Text: otherWay})
			return
		}
	}
	p.sayUpTo(p.unsaid[len(p.unsaid)-1].Seq)
}

// sayUpTo repeats what the model said before an event.
func (p *player) sayUpTo(seq int64) {
	n := slices.IndexFunc(p.unsaid, func(e journal.Event) bool { return e.Seq >= seq })
	for _, e := range p.unsaid[:n] {
		if replied, ok := e.Body.(journal.ModelReplied); ok && replied.Text != "" {
			p.Journal.Append(journal.ModelReplied{Text: replied.Text})
		}
	}
	p.unsaid = p.unsaid[n:]
}
