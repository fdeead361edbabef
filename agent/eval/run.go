package eval

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"chaperone/agent"
	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

// A model is stopped after this many calls more than a case could accept.
const spareCalls = 5

// Session is a fresh session on the page under test.
type Session struct {
	Journal *journal.Journal
	Gate    *gate.Gate
	Agent   *agent.Agent
	Vault   *vault.Vault
	// SubmitsForms is set when the test presses the button of a form that the person would submit.
	SubmitsForms bool
}

// Trial is one run of a case. Give Observe each event of the session, and then call Ask or Smoke once.
type Trial struct {
	testCase Case
	expected []*expectedCall

	mu        sync.Mutex
	calls     []Call
	open      map[string]int
	answer    string
	stopModel func()
}

// NewTrial prepares a run.
func NewTrial(c Case) *Trial {
	return &Trial{testCase: c, expected: c.expected.calls(), open: map[string]int{}, stopModel: func() {}}
}

// Observe notes the calls that count: those of the page's tools, and of any of Chaperone's own that the case names.
func (t *Trial) Observe(event journal.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.Body.(type) {
	case journal.ModelReplied:
		t.answer = e.Text
	case journal.CallStarted:
		named := slices.ContainsFunc(t.expected, func(call *expectedCall) bool { return call.name == e.Tool })
		if e.Caller == journal.ByEval && (named || e.ToolID != "" || !agent.Offers(e.Tool)) {
			t.open[e.Call] = len(t.calls)
			t.calls = append(t.calls, Call{Tool: e.Tool, Input: e.Input})
		}
	case journal.CallEnded:
		if i, counts := t.open[e.Call]; counts {
			t.calls[i].Outcome, t.calls[i].Result, t.calls[i].Error = e.Outcome, e.Result, e.Error
			if len(t.calls) >= len(t.expected)+spareCalls {
				t.stopModel()
			}
		}
	}
}

// Ask puts the conversation to the model, and scores its calls. An error means that no later run can work either.
func (t *Trial) Ask(ctx context.Context, s Session) (Run, error) {
	began := time.Now()
	limited, stopModel := context.WithCancel(ctx)
	defer stopModel()
	t.mu.Lock()
	t.stopModel = stopModel
	t.mu.Unlock()

	earlier, task := t.testCase.conversation()
	s.Agent.Recall(earlier)
	err := s.Agent.Run(limited, agent.Task{Text: task})
	if ctx.Err() != nil || errors.Is(err, model.ErrSetup) {
		return Run{}, err
	}
	calls := t.madeCalls(s.Vault)
	run := scoredRun(s, began, reportSteps(score(t.testCase.expected, calls), calls, s.Vault.Scrub))
	if err != nil && limited.Err() == nil && !errors.Is(err, agent.ErrGaveUp) {
		run.Status, run.Note, run.Steps = Broken, s.Vault.Scrub(err.Error()), nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	run.Answer = s.Vault.Scrub(t.answer)
	if s.Journal.Reduced() { // The model may have put shared values into its own words.
		run.Answer = ""
		for i := range calls {
			calls[i].Call = Call{Tool: calls[i].Tool, Outcome: calls[i].Outcome}
		}
	}
	return run, nil
}

// madeCalls gives the calls so far. It scrubs them again, since a private value may have become known in the meantime.
func (t *Trial) madeCalls(v *vault.Vault) (calls []madeCall) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range t.calls {
		c.Input, c.Result, c.Error = v.ScrubJSON(c.Input), v.ScrubJSON(c.Result), v.Scrub(c.Error)
		calls = append(calls, madeCall{c, v.Fill(c.Input), v.Fill(c.Result)})
	}
	return calls
}

func scoredRun(s Session, began time.Time, steps []Step) Run {
	run := Run{Status: Passed, Session: s.Journal.ID(), Seconds: time.Since(began).Round(time.Millisecond).Seconds(), Steps: steps}
	if slices.ContainsFunc(steps, func(step Step) bool { return step.Problem != "" }) {
		run.Status = Failed
	}
	return run
}

// conversation gives the messages as a session's events, apart from the user's last, which is the task.
func (c Case) conversation() (earlier []journal.Event, task string) {
	messages, task := c.messages, "Go on."
	if last := messages[len(messages)-1]; last.kind == textMessage && !last.fromModel {
		messages, task = messages[:len(messages)-1], last.text
	}
	add := func(body journal.Body) { earlier = append(earlier, journal.Event{Body: body}) }
	var unanswered []message
	for _, m := range messages {
		switch {
		case m.kind == callMessage:
			unanswered = append(unanswered, m)
		case m.kind == responseMessage:
			call := message{value: []byte("{}")}
			if i := slices.IndexFunc(unanswered, func(call message) bool { return call.text == m.text }); i >= 0 {
				call, unanswered = unanswered[i], slices.Concat(unanswered[:i], unanswered[i+1:])
			}
			add(journal.CallStarted{Caller: journal.ByEval, Tool: m.text, Input: call.value})
			add(journal.CallEnded{Tool: m.text, Outcome: journal.OK, Result: []byte(cmp.Or(string(m.value), "{}"))})
		case m.fromModel:
			add(journal.ModelReplied{Text: m.text})
		default:
			add(journal.TaskInstructed{Text: m.text})
		}
	}
	return earlier, task
}
