package agent

import (
	"fmt"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model"
)

// Recall starts the conversation with what a session's events tell: the person's words, the model's answers, and
// each call with its result. Call it before the first task.
func (a *Agent) Recall(events []journal.Event) {
	calls := map[string]journal.CallStarted{}
	for _, event := range events {
		switch e := event.Body.(type) {
		case journal.TaskStarted:
			a.recallWords(e.Text)
		case journal.TaskInstructed:
			a.recallWords(e.Text)
		case journal.ModelReplied:
			if e.Text != "" && len(e.Calls) == 0 && len(a.talk.messages) > 0 {
				a.talk.add(model.Message{Role: model.Assistant, Text: e.Text})
			}
		case journal.CallStarted:
			if e.Caller != journal.ByGate && e.Caller != journal.ByPage && len(e.Input) > 0 && e.Input[0] == '{' {
				calls[e.Call] = e
			}
		case journal.CallEnded:
			if started, ok := calls[e.Call]; ok {
				a.recallCall(started, e)
			}
		}
	}
	a.talk.fit()
	a.talk.fresh = newConversation().fresh
}

func (a *Agent) recallWords(text string) {
	if text != "" {
		a.say(text)
	}
}

func (a *Agent) recallCall(started journal.CallStarted, ended journal.CallEnded) {
	if len(a.talk.messages) == 0 {
		a.say("These steps have been taken.")
	}
	result := gate.Result{CallEnded: ended, Origin: started.Origin}
	if ended.Result == nil && ended.Outcome != journal.Errored {
		result.Origin = ""
	}
	told := a.cfg.Gate.Tell(result)
	if at := cutAt(told, a.pager.size); at < len(told) {
		told = told[:at] + shortened
	}
	id := fmt.Sprintf("past%05d", len(a.talk.messages))
	a.talk.add(model.Message{Role: model.Assistant, Calls: []model.Call{{ID: id, Name: model.WireName(started.Tool, nil), Arguments: string(started.Input)}}})
	a.talk.add(model.Message{Role: model.ToolResult, CallID: id, Text: told})
}
