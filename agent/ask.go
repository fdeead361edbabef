package agent

import (
	"context"
	"strings"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/model"
)

// timedReply is the model's reply, and how long it took.
type timedReply struct {
	model.Reply
	took time.Duration
}

// ask sends the conversation to the model.
func (a *Agent) ask(ctx context.Context, client *model.Client) (timedReply, error) {
	j := a.cfg.Journal
	if err := a.readMemory(); err != nil {
		return timedReply{}, err
	}
	a.talk.scrub(a.cfg.Vault)
	a.talk.fit()
	tools := a.tools.functions(a.cfg.Gate.Tools(), a.cfg.Vault, a.pager.used)
	j.Append(journal.ModelAsked{Messages: a.talk.unrecorded(), Tools: a.tools.unrecorded(tools)})
	request := model.Request{
		System: a.cfg.Vault.ForModel(a.system), Messages: a.talk.messages, Tools: tools,
		Discouraged: a.guide.Discouraged(a.tools.forGuide(tools...), a.talk.hasResult()), Hint: a.cfg.Vault.ForModel(a.guide.Hint()),
	}
	began := time.Now()
	reply, err := client.Complete(ctx, request, model.Progress{
		Text: a.cfg.OnText,
		Wait: func(d time.Duration, reason string) {
			j.Append(journal.ModelWaiting{Seconds: d.Seconds(), Reason: reason})
		},
		Silent: func(notice string) { j.Append(journal.ModelWaiting{Reason: notice, Silent: true}) },
	})
	return timedReply{reply, time.Since(began)}, err
}

// record puts a reply in the journal and the conversation. The person sees a call of finish as the answer that it holds.
func (a *Agent) record(reply timedReply, end *ending) {
	message := reply.Message
	replied := journal.ModelReplied{
		Text: message.Text, InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens, Millis: float64(reply.took.Microseconds()) / 1000,
	}
	if end == nil {
		for _, call := range message.Calls {
			_, tool := a.tools.resolve(call.Name, a.cfg.Gate)
			replied.Calls = append(replied.Calls, journal.ModelCall{Name: call.Name, Arguments: a.cfg.Gate.Recordable(tool, call.Arguments)})
		}
	} else if end.answer != "" && end.answer != strings.TrimSpace(message.Text) {
		added := end.answer
		if message.Text != "" {
			added = "\n\n" + added
		}
		replied.Text += added
		if a.cfg.OnText != nil {
			a.cfg.OnText(added)
		}
	}
	a.cfg.Journal.Append(replied)
	a.talk.add(message)
	if end != nil && len(message.Calls) > 0 {
		a.talk.add(model.Message{Role: model.ToolResult, CallID: message.Calls[0].ID, Text: end.told})
	}
}
