package companion

import (
	"slices"

	"chaperone/agent/journal"
)

// The feed is halved when it passes one of these sizes, so that RAM stays flat. History has the whole session.
const (
	maxFeedEvents = 40_000
	maxFeedBytes  = 64 << 20
)

// weight is roughly the bytes of an event that can be large.
func weight(event journal.Event) (bytes int) {
	switch body := event.Body.(type) {
	case journal.CallStarted:
		bytes = len(body.Input)
	case journal.CallEnded:
		bytes = len(body.Result)
	}
	return bytes
}

// standing gives those of the events that still hold after the last of them: the task, the page, its tools, and the
// calls, cards and questions that are open.
func standing(events []journal.Event) []journal.Event {
	type subject struct{ kind, id string }
	holds := map[subject][]journal.Event{}
	var tools journal.Event
	var offered []journal.Tool
	for _, event := range events {
		switch body := event.Body.(type) {
		case journal.TaskStarted, journal.TaskEnded:
			holds[subject{kind: "task"}] = []journal.Event{event}
			delete(holds, subject{kind: "pause"})
		case journal.TaskPaused, journal.TaskResumed:
			holds[subject{kind: "pause"}] = []journal.Event{event}
		case journal.PageOpened:
			holds[subject{kind: "page"}] = []journal.Event{event}
		case journal.ToolsChanged:
			offered = slices.DeleteFunc(offered, func(t journal.Tool) bool { return slices.Contains(body.Removed, t.ID) })
			tools, offered = event, append(offered, body.Added...)
		case journal.CallStarted:
			holds[subject{"call", body.Call}] = []journal.Event{event}
		case journal.CallWaiting:
			holds[subject{"call", body.Call}] = append(holds[subject{"call", body.Call}], event)
		case journal.CallEnded:
			delete(holds, subject{"call", body.Call})
		case journal.ApprovalAsked:
			holds[subject{"ask", body.ID}] = []journal.Event{event}
		case journal.QuestionAsked:
			holds[subject{"ask", body.ID}] = []journal.Event{event}
		case journal.ApprovalAnswered:
			delete(holds, subject{"ask", body.ID})
		case journal.QuestionAnswered:
			delete(holds, subject{"ask", body.ID})
		case journal.SessionEnded:
			clear(holds)
			offered = nil
		}
	}
	var kept []journal.Event
	for _, held := range holds {
		kept = append(kept, held...)
	}
	if len(offered) > 0 {
		tools.Body = journal.ToolsChanged{Added: offered}
		kept = append(kept, tools)
	}
	slices.SortFunc(kept, func(a, b journal.Event) int { return int(a.Seq - b.Seq) })
	return kept
}
