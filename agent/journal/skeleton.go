package journal

import (
	"net/url"

	"chaperone/agent/core"
)

// skeleton keeps of an event only tool, site, decision, outcome, time and an approved total. It copies the
// fields that stay, so that a new field or event type is left out until it is named here.
func skeleton(body Body) Body {
	switch b := body.(type) {
	case SessionStarted, SessionReduced, SessionEnded, TaskPaused, TaskResumed, CallSent, ApprovalAnswered:
		return b
	case TaskStarted:
		return TaskStarted{Budget: b.Budget, Model: b.Model}
	case TaskEnded:
		return TaskEnded{Ending: b.Ending}
	case ModelReplied:
		return ModelReplied{InputTokens: b.InputTokens, OutputTokens: b.OutputTokens, Millis: b.Millis}
	case PageOpened:
		return PageOpened{URL: originOf(b.URL), Call: b.Call}
	case CallStarted:
		return CallStarted{Call: b.Call, Caller: b.Caller, Tool: b.Tool, ToolID: b.ToolID, Origin: b.Origin, Class: b.Class}
	case CallWaiting:
		return CallWaiting{Call: b.Call}
	case CallEnded:
		ended := CallEnded{Call: b.Call, Tool: b.Tool, Outcome: b.Outcome, Status: b.Status, NeedsPerson: b.NeedsPerson, Millis: b.Millis}
		if r := b.Receipt; r != nil {
			ended.Receipt = &Receipt{Origin: r.Origin, Shown: totalOnly(r.Shown), By: r.By, At: r.At}
		}
		return ended
	case ApprovalAsked:
		return ApprovalAsked{
			ID: b.ID, Call: b.Call, Kind: b.Kind, Origin: b.Origin, Tool: b.Tool, Answers: b.Answers,
			Preview: totalOnly(b.Preview), Spends: b.Spends, Derived: b.Derived,
		}
	case QuestionAsked:
		return QuestionAsked{ID: b.ID, Call: b.Call, Origin: b.Origin, HandOver: b.HandOver}
	case QuestionAnswered:
		return QuestionAnswered{ID: b.ID, By: b.By}
	case OrderChanged:
		o := b.Order
		return OrderChanged{core.Order{
			Key: o.Key, Call: o.Call, Origin: o.Origin, Time: o.Time, State: o.State, Reason: o.Reason,
			Total: o.Total, CardTotal: o.CardTotal, Practice: o.Practice, Marked: o.Marked,
		}}
	case StepCompared:
		return StepCompared{Step: b.Step, Tool: b.Tool, RecordedCall: b.RecordedCall, Call: b.Call, Verdict: b.Verdict}
	}
	for _, zero := range Bodies {
		if zero.Type() == body.Type() {
			return zero
		}
	}
	panic("journal: " + body.Type() + " is missing from Bodies")
}

func totalOnly(p *core.Preview) *core.Preview {
	if p == nil || p.Total == nil {
		return nil
	}
	return &core.Preview{Total: p.Total}
}

func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}
