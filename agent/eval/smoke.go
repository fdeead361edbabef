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
)

// A page may register the next tool a little after a call has ended.
const (
	toolWait = 2 * time.Second
	toolPoll = 25 * time.Millisecond
)

// Smoke makes the case's required calls itself, in the order in which they are written, until one fails.
func (t *Trial) Smoke(ctx context.Context, s Session) (Run, error) {
	began := time.Now()
	var done []Step
	for _, e := range t.expected {
		if e.optional {
			continue
		}
		step := t.try(ctx, s, e)
		if done = append(done, step); step.Problem != "" {
			break
		}
	}
	// A later call may have made a value known.
	for i, m := range t.made(s.Vault) {
		done[i].Call, done[i].Expected, done[i].Problem = &m.Call, s.Vault.Scrub(done[i].Expected), s.Vault.Scrub(done[i].Problem)
	}
	run := ended(s, began, done)
	if len(done) == 0 {
		run.Status, run.Note = Skipped, "it requires no call"
	}
	return run, ctx.Err()
}

func (t *Trial) try(ctx context.Context, s Session, e *expectedCall) Step {
	var schema gjson.Result
	if tool := awaitTool(ctx, s.Gate, e.name); tool != nil {
		schema = gjson.ParseBytes(tool.OfferedSchema)
	}
	input, invented := inputFor(e.arguments, schema)
	r := s.Gate.Call(ctx, gate.Request{Caller: journal.ByEval, Tool: e.name, Input: input})
	step := Step{Expected: e.String()}
	switch result := s.Vault.Fill(r.Result); {
	case r.Outcome != journal.OK || r.BrokeSchema:
		step.Problem = r.Error
	// A result that the suite spells out may rest on other values than those made up here.
	case e.result != nil && !invented:
		step.Problem = e.mismatch(made{Call{Tool: e.name}, input, result})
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

func awaitTool(ctx context.Context, g *gate.Gate, name string) *gate.Tool {
	for end := time.Now().Add(toolWait); g.Tool(name) == nil && ctx.Err() == nil && time.Now().Before(end); {
		time.Sleep(toolPoll)
	}
	return g.Tool(name)
}

var errorText = regexp.MustCompile(`(?i)^\s*error[:\s]`)

// reportsFailure knows the ways in which pages say, in an ordinary result, that a call failed.
func reportsFailure(result json.RawMessage) bool {
	return slices.ContainsFunc(readings(result), func(r gjson.Result) bool {
		return errorText.MatchString(r.Str) || r.IsObject() && (r.Get("success").Type == gjson.False || r.Get("error").Str != "")
	})
}
