package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"chaperone/agent/journal"
	"chaperone/agent/replay"
	"chaperone/agent/replay/compare"
	"chaperone/storage"
)

type evalCase struct {
	Name     string        `json:"name"`
	Messages []evalMessage `json:"messages"`
	Expected []evalCall    `json:"expectedCall"`
}

type evalMessage struct {
	Role      string          `json:"role"`
	Type      string          `json:"type"`
	Content   string          `json:"content,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Response  json.RawMessage `json:"response,omitempty"`
}

type evalCall struct {
	Name      string          `json:"functionName"`
	Arguments json.RawMessage `json:"arguments"`
	Mock      json.RawMessage `json:"mockOutput,omitempty"`
	Optional  bool            `json:"optional,omitempty"`
}

// evals writes a case for each task, after the conversation so far. A session without tasks is one case.
func evals(w io.Writer, store *storage.Store, id string) error {
	events, err := journal.Load(store, id)
	if err != nil {
		return err
	}
	recording := replay.New(events)
	steps := map[int64]replay.Step{}
	for _, step := range recording.Steps {
		steps[step.Seq] = step
	}
	var s suite
	for _, e := range events {
		step := steps[e.Seq]
		switch b := e.Body.(type) {
		case journal.TaskStarted:
			s.begin(b.Text)
		case journal.ModelReplied:
			if b.Text != "" && len(b.Calls) == 0 {
				s.conversation = append(s.conversation, evalMessage{Role: "model", Type: "message", Content: b.Text})
			}
		case journal.CallStarted:
			switch {
			case step.Origin == "", step.Ended.Outcome == journal.Invalid, b.Caller == journal.ByPage && step.Skip != "":
				continue
			case step.Input == nil:
				return errors.New("only the outline of this session is stored, which is too little for an eval")
			case len(s.cases) == 0:
				s.begin(cmp.Or(recording.Title, "Write here what the user asks for."))
			}
			s.add(step)
		}
	}
	if len(s.cases) == 0 {
		return errors.New("the session has no task and no call to make an eval of")
	}
	text, err := journal.Marshal(s.cases)
	if err == nil {
		_, err = w.Write(pretty.PrettyOptions(text, &pretty.Options{Width: 120, Indent: "  "}))
	}
	return err
}

// anyValue matches whatever a model sends. webmcp-evals ignores $recorded, from which a smoke run finds the value that
// stands in its place now.
func anyValue(recorded string) string { return `{"$any":true,"$recorded":` + recorded + `}` }

type suite struct {
	cases        []evalCase
	conversation []evalMessage
}

func (s *suite) begin(text string) {
	if text != "" {
		s.conversation = append(s.conversation, evalMessage{Role: "user", Type: "message", Content: text})
		s.cases = append(s.cases, evalCase{Name: text, Messages: slices.Clone(s.conversation)})
	}
}

// add expects a call. One that was refused or failed may be left out.
func (s *suite) add(step replay.Step) {
	const lookBack = 200 // messages, well past the length of a task
	given := func(id string) bool {
		return slices.ContainsFunc(s.conversation[max(0, len(s.conversation)-lookBack):], func(m evalMessage) bool { return bytes.Contains(m.Response, []byte(id)) })
	}
	last := &s.cases[len(s.cases)-1]
	last.Expected = append(last.Expected, evalCall{
		Name: step.Tool, Arguments: compare.ReplaceGenerated(step.Input, given, anyValue), Mock: step.Ended.Result,
		Optional: step.Ended.Outcome != journal.OK,
	})
	response := step.Ended.Result
	if !gjson.ParseBytes(response).IsObject() {
		response, _ = journal.Marshal(struct {
			Result json.RawMessage `json:"result,omitempty"`
			Error  string          `json:"error,omitempty"`
		}{response, step.Ended.Error})
	}
	s.conversation = append(s.conversation,
		evalMessage{Role: "model", Type: "functioncall", Name: step.Tool, Arguments: step.Input},
		evalMessage{Role: "user", Type: "functionresponse", Name: step.Tool, Response: response})
}
