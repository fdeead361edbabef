package replay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/tidwall/pretty"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
	"chaperone/agent/vault"
)

// DefaultWait is how long a step waits for its tool.
const DefaultWait = 10 * time.Second

// Options says how a recording is run.
type Options struct {
	Moves  Moves
	Ignore []compare.Pattern
	// Until, if not 0, is the last step that is taken.
	Until int
	// Wait replaces DefaultWait.
	Wait time.Duration
	// Named, which may be nil, reports whether the person has named an origin for this run. In a profile that may be
	// signed in, the gate asks before any other is opened or used.
	Named func(origin string) bool
	// Unattended is set when nobody can reach the page, so a hand-over cannot run.
	Unattended bool
	// SignedIn is set when the browser was given a sign-in, which stands in for the hand-overs.
	SignedIn bool
}

// Run is one run of a recording. Its methods are for one goroutine at a time.
type Run struct {
	// Steps are the recording's, on the origins of this run.
	Steps []Step
	// Results has one entry for each step that has been taken.
	Results []Result

	recording *Recording
	gate      *gate.Gate
	journal   *journal.Journal
	options   Options
	began     time.Time
	carried   compare.Carried
	live      *liveSession
	// missingTools were waited for in vain, and notedTools have been reported as new or gone.
	missingTools, notedTools map[string]bool
	// recordedPage is the address that the recording had reached at the last step, and livePage is the one that this
	// run reached there.
	recordedPage, livePage string
}

// Result is the verdict on one step.
type Result struct {
	journal.StepCompared
	Took time.Duration
	// now is the step as it went this time.
	now Step
}

// Ended is how the step's call ended this time.
func (r Result) Ended() journal.CallEnded { return r.now.Ended }

// Failed reports whether the step differs or could not run.
func (r Result) Failed() bool { return r.Verdict == journal.Different || r.Verdict == journal.Blocked }

// Start prepares a run in a session. It does nothing yet.
func (r *Recording) Start(g *gate.Gate, j *journal.Journal, o Options) *Run {
	o.Wait = cmp.Or(o.Wait, DefaultWait)
	run := &Run{recording: r, gate: g, journal: j, options: o, began: time.Now(), live: &liveSession{planner: newPlanner()}}
	run.missingTools, run.notedTools = map[string]bool{}, map[string]bool{}
	j.Listen(run.live.add)
	for _, s := range r.Steps[:min(cmp.Or(o.Until, len(r.Steps)), len(r.Steps))] {
		run.Steps = append(run.Steps, o.Moves.step(s))
	}
	return run
}

// Done reports whether every step has been taken.
func (r *Run) Done() bool { return len(r.Results) == len(r.Steps) }

// Stuck reports whether the last step could not run and later ones may depend on it, as they do on any but a read.
func (r *Run) Stuck() bool {
	n := len(r.Results)
	return n > 0 && r.Results[n-1].Verdict == journal.Blocked && (r.Steps[n-1].Class != core.Read || r.Steps[n-1].Obstacle != "")
}

// BackTo makes an earlier step the next one. What the later ones did to the page stays.
func (r *Run) BackTo(step int) { r.Results = r.Results[:step-1] }

// Next takes the next step, with another input if one is given, and puts its verdict in the journal.
func (r *Run) Next(ctx context.Context, input json.RawMessage) Result {
	s, began := r.Steps[len(r.Results)], time.Now()
	result := r.repeat(ctx, s, input)
	result.Differences = append(result.Differences, r.newTools()...)
	result.Step, result.Tool, result.RecordedCall, result.Took = s.Number, s.Tool, s.Call, time.Since(began)
	r.journal.Append(result.StepCompared)
	r.Results = append(r.Results, result)
	return result
}

func verdict(v journal.Verdict, note string) Result {
	return Result{StepCompared: journal.StepCompared{Verdict: v, Note: note}}
}

func (r *Run) repeat(ctx context.Context, s Step, edited json.RawMessage) Result {
	switch {
	case s.Skip != "":
		return verdict(journal.Skipped, s.Skip)
	case s.Obstacle != "" && edited == nil:
		return verdict(journal.Blocked, s.Obstacle)
	case s.isBuiltin(builtin.HandOver):
		return r.handOver(ctx, s)
	case edited != nil:
		s.Input = edited
	}
	// A tester may have sent a wrong input on purpose. A change of schema shows in the comparison all the same.
	request := gate.Request{Caller: journal.ByReplay, Tool: s.Tool, Sensitive: s.Offered.Sensitive, Unchecked: s.caller == journal.ByHand}
	input, err := r.carried.Into(s.Input)
	if err != nil {
		return verdict(journal.Blocked, err.Error())
	}
	request.Input = input
	now := Step{Tool: s.Tool, Origin: s.Origin, Input: request.Input}
	if s.Origin != "" {
		tool := r.awaitTool(ctx, s)
		if tool == nil {
			return verdict(journal.Blocked, r.whyMissing(ctx, s))
		}
		request.Tool, now.Offered = tool.ID, tool.Tool
	}
	if origin := now.targetOrigin(); origin != "" && r.options.Named != nil && r.options.Named(origin) {
		r.gate.NoteUserText(origin + " " + now.Address())
	}
	answer := gate.Result{CallEnded: journal.CallEnded{Outcome: journal.OK}}
	now.span.From = time.Now()
	if !r.navigatedByItself(ctx, s, now.Address()) {
		answer = r.gate.Call(ctx, request)
	}
	now.Ended, now.span.To = answer.CallEnded, time.Now()
	result := r.judge(ctx, s, now, answer)
	result.Call = answer.Call
	switch {
	case result.Note != "":
	case s.Ended.Outcome == journal.Unknown || s.Ended.NeedsPerson:
		result.Note = "the recording has no answer to compare with"
	case edited != nil:
		result.Note = "input edited"
	case !bytes.Equal(pretty.Ugly(request.Input), pretty.Ugly(s.Input)) && vault.Handles(string(s.Input)) == nil:
		result.Note = "id carried"
	}
	return result
}

func (r *Run) handOver(ctx context.Context, s Step) Result {
	switch {
	case r.options.SignedIn:
		return verdict(journal.Skipped, "the cookies stand in for the person")
	case r.options.Unattended:
		return verdict(journal.Blocked, "needs a person: "+s.Person)
	}
	answer := r.gate.Call(ctx, gate.Request{Caller: journal.ByReplay, Tool: builtin.HandOver, Input: objectWith("reason", "From the recording: "+s.Person)})
	result := verdict(journal.Same, "")
	if answer.Outcome != journal.OK {
		result = verdict(journal.Blocked, answer.Error)
	}
	result.Call = answer.Call
	return result
}

// judge compares the recorded step s with how it went now.
func (r *Run) judge(ctx context.Context, s, now Step, answer gate.Result) Result {
	result := verdict(journal.Same, "")
	why := whyBlocked(s, answer)
	live := r.live.step(answer.Call)
	now.status, now.orderState = live.status, live.orderState
	if why == "" && s.Page != "" && answer.Outcome == s.Ended.Outcome {
		now.Page, now.status = r.pageAfter(ctx, s), r.live.pageStatus()
	}
	result.now = now
	if why != "" {
		result.Verdict, result.Note, now.Ended = journal.Blocked, why, journal.CallEnded{}
	}
	result.Differences = Compare(s, now, compare.Options{Ignore: r.options.Ignore, Carried: &r.carried})
	if result.Verdict == journal.Same && len(compare.Counted(result.Differences)) > 0 {
		result.Verdict = journal.Different
	}
	return result
}

const gotNoYes = "the page asked a question or tried to order, and got no yes"

// whyBlocked says why a step could not run, or gives "" if it has an answer to compare.
func whyBlocked(s Step, answer gate.Result) string {
	switch outcome := answer.Outcome; {
	case answer.Blocked:
		return gotNoYes
	case answer.NeedsPerson, outcome == journal.Denied, outcome == journal.Invalid, outcome == journal.Cancelled:
		return answer.Error
	case outcome == journal.Unknown && s.Ended.Outcome != outcome, s.Origin == "" && outcome != s.Ended.Outcome && outcome != journal.OK:
		return answer.Error
	}
	return ""
}
