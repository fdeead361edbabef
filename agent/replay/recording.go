package replay

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
)

// Recording is a session's events, with the steps that running it again takes.
type Recording struct {
	ID, Title string
	Events    []journal.Event
	Steps     []Step
	// firstOffered gives the event with which each name of a tool was first offered on a page that the steps use.
	firstOffered map[string]int64
}

// Step is one call, navigation or hand-over of a recording.
type Step struct {
	// Number counts from 1.
	Number int `json:"number"`
	// Seq is the event with which it begins.
	Seq int64 `json:"seq"`
	// Call is empty for a navigation that no call made.
	Call string `json:"call,omitempty"`
	// Tool is the page's name for it, or open_page, read_page or hand_over.
	Tool string `json:"tool"`
	// Origin is that of a page's tool, and empty for Chaperone's own.
	Origin string          `json:"origin,omitempty"`
	Class  core.Class      `json:"class,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	// Skip says why it is not repeated, and Obstacle why it cannot be.
	Skip     string `json:"skip,omitempty"`
	Obstacle string `json:"obstacle,omitempty"`
	// Person says what someone did in the page, if anything.
	Person string `json:"person,omitempty"`

	// Ended is how it ended, without an outcome if it has not.
	Ended journal.CallEnded `json:"-"`
	// Offered is the tool as the page registered it. Page is the address that the step led to, if it led to one.
	Offered journal.Tool `json:"-"`
	Page    string       `json:"-"`

	// status is the HTTP status of Page, if that is an error.
	status int
	// requests are the orders and payments that the call set off without a yes for a purchase, as "POST address".
	requests []string
	// orderState is how the call's order stood once the page had settled after the call, if it tried to place one.
	orderState core.OrderState
	// span is when the page was at work on the step.
	span journal.Period
	// delayAfterCall is for a navigation that no call is known to have made: how long after the last call it came.
	delayAfterCall             time.Duration
	caller                     journal.Caller
	sent, refused, handedOver  bool
	endedSeq, pageSeq, toolSeq int64
}

func (s Step) isBuiltin(name string) bool { return s.Origin == "" && s.Tool == name }

// Address gives the address that a navigation opens, and "" for any other step.
func (s Step) Address() string {
	if !s.isBuiltin(builtin.OpenPage) {
		return ""
	}
	return gjson.GetBytes(s.Input, "url").Str
}

// New finds the steps in a session's events.
func New(events []journal.Event) *Recording {
	var updated *journal.Period
	p := newPlanner()
	r := &Recording{Events: events}
	for _, e := range events {
		r.ID = e.Session
		switch b := e.Body.(type) {
		case journal.SessionStarted:
			r.Title, updated = b.Title, b.Updated
		case journal.TaskStarted:
			r.Title = cmp.Or(r.Title, b.Text)
		}
		p.add(e)
	}
	r.Steps = p.finish()
	if updated != nil {
		for i := range r.Steps {
			r.Steps[i].span = *updated
		}
	}
	r.firstOffered = p.firstOffered(r.firstSeq())
	return r
}

// firstSeq is the event with which the first step that is repeated begins.
func (r *Recording) firstSeq() int64 {
	if i := slices.IndexFunc(r.Steps, func(s Step) bool { return s.Skip == "" }); i >= 0 {
		return r.Steps[i].Seq
	}
	return 0
}

// Name is the recording's title. One that has none, such as a session of calls by hand, is named after its site.
func (r *Recording) Name() string {
	if origins := r.Origins(); r.Title == "" && len(origins) > 0 {
		_, host, _ := strings.Cut(origins[0], "://")
		return "Calls on " + host
	}
	return cmp.Or(r.Title, "A session without a task")
}

const replayTitle = "Run again: "

// ReplayTitle names a session that repeats the recording.
func (r *Recording) ReplayTitle() string {
	return replayTitle + strings.TrimPrefix(r.Name(), replayTitle)
}

// Obstacle gives the first step that cannot be replayed, if there is one.
func (r *Recording) Obstacle() (Step, bool) {
	i := slices.IndexFunc(r.Steps, func(s Step) bool { return s.Obstacle != "" })
	if i < 0 {
		return Step{}, false
	}
	return r.Steps[i], true
}

// Task gives what the person had last asked for when that many steps were done.
func (r *Recording) Task(steps int) (task journal.TaskStarted) {
	for _, e := range r.Events {
		if steps < len(r.Steps) && e.Seq > r.Steps[steps].Seq && task.Text != "" {
			break
		}
		if started, ok := e.Body.(journal.TaskStarted); ok {
			task = started
		}
	}
	return task
}

// objectWith gives an object with one text in it.
func objectWith(name, text string) json.RawMessage { return encode(map[string]string{name: text}) }

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
