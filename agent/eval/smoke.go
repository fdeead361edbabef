package eval

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
)

// Smoke makes the case's required calls itself, in the order in which they are written, until one fails.
func (t *Trial) Smoke(ctx context.Context, s Session) (Run, error) {
	began := time.Now()
	var done []Step
	// A suite that was written by hand has no recorded results, and its inputs are sent as they stand.
	var carried *compare.Carried
	if slices.ContainsFunc(t.expected, func(e *expectedCall) bool { return len(e.mockOutput) > 0 }) {
		carried = &compare.Carried{}
	}
	for _, e := range t.expected {
		if e.optional {
			continue
		}
		step := smokeCall(ctx, s, e, carried)
		done = append(done, step)
		if step.Problem != "" {
			break
		}
	}
	// A later call may have made a value known.
	for i, m := range t.madeCalls(s.Vault) {
		done[i].Call, done[i].Expected, done[i].Problem = &m.Call, s.Vault.Scrub(done[i].Expected), s.Vault.Scrub(done[i].Problem)
	}
	run := scoredRun(s, began, done)
	if len(done) == 0 {
		run.Status, run.Note = Skipped, "it requires no call"
	}
	return run, ctx.Err()
}

// smokeCall makes one call. Where a mockOutput has an id or a handle and the page now gives another, carried takes
// the new one into later inputs, as a replay does.
func smokeCall(ctx context.Context, s Session, e *expectedCall, carried *compare.Carried) Step {
	var schema gjson.Result
	if tool := s.Gate.AwaitTool(ctx, e.name); tool != nil {
		schema = gjson.ParseBytes(tool.OfferedSchema)
	}
	step := Step{Expected: e.String()}
	written, invented := inputFor(e.arguments, schema)
	input, err := carried.Into(written)
	if err != nil {
		step.Problem = err.Error()
		return step
	}
	r := s.Gate.Call(ctx, gate.Request{Caller: journal.ByEval, Tool: e.name, Input: input, AwaitSubmit: s.SubmitsForms})
	carried.Learn(e.name, written, e.mockOutput, r.Result)
	switch result := s.Vault.Fill(r.Result); {
	case r.Outcome != journal.OK || r.BrokeSchema:
		step.Problem = r.Error
	// A result that the suite spells out may rest on other values than those made up here.
	case e.result != nil && !invented:
		step.Problem = e.mismatch(madeCall{Call{Tool: e.name}, input, result})
	case r.Status != "":
		step.Problem = "the page answered with the status " + r.Status
	case reportsFailure(result):
		step.Problem = "the tool reports an error"
	}
	if r.Outcome != journal.OK {
		step.Problem = cmp.Or(step.Problem, string(r.Outcome))
	}
	return step
}

var errorText = regexp.MustCompile(`(?i)^\s*error[:\s]`)

// reportsFailure knows the ways in which pages say, in an ordinary result, that a call failed.
func reportsFailure(result json.RawMessage) bool {
	return slices.ContainsFunc(resultForms(result), func(r gjson.Result) bool {
		return errorText.MatchString(r.Str) || r.IsObject() && (r.Get("success").Type == gjson.False || r.Get("error").Str != "")
	})
}
