package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

// Recording is a session's events, with the steps that running it again takes.
type Recording struct {
	ID, Title string
	Events    []journal.Event
	Steps     []Step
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

	at time.Time
	// after is how long after a call a navigation came that is not known to be the call's.
	after                      time.Duration
	caller                     journal.Caller
	sent, refused, handedOver  bool
	endedSeq, pageSeq, toolSeq int64
}

func (s Step) own(name string) bool { return s.Origin == "" && s.Tool == name }

// Address gives the address that a navigation opens, and "" for any other step.
func (s Step) Address() string {
	if !s.own(gate.OpenPage) {
		return ""
	}
	return gjson.GetBytes(s.Input, "url").Str
}

// New finds the steps in a session's events.
func New(events []journal.Event) *Recording {
	p := planner{tools: map[string]offer{}, calls: map[string]int{}, cards: map[string]string{}, fetched: map[string]bool{}}
	r := &Recording{Events: events}
	for _, e := range events {
		r.ID = e.Session
		switch b := e.Body.(type) {
		case journal.SessionStarted:
			r.Title = b.Title
		case journal.TaskStarted:
			r.Title = cmp.Or(r.Title, b.Text)
		}
		p.add(e)
	}
	r.Steps = p.finish()
	return r
}

// ReplayTitle names a session that repeats the recording.
func (r *Recording) ReplayTitle() string { return "Run again: " + cmp.Or(r.Title, r.ID) }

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

type offer struct {
	tool journal.Tool
	seq  int64
}

// planner folds events into steps.
type planner struct {
	steps []Step
	tools map[string]offer
	// calls gives each call's place in steps, and cards each card's call.
	calls map[string]int
	cards map[string]string
	// running is the call of Chaperone's that has not ended, and rested is when the last one did.
	running string
	rested  time.Time
	// reducedAt is where the outline begins, if the recording says so.
	reducedAt int64
	fetched   map[string]bool
}

func (p *planner) step(call string) *Step {
	if i, ok := p.calls[call]; ok {
		return &p.steps[i]
	}
	return &Step{}
}

func (p *planner) add(e journal.Event) {
	switch b := e.Body.(type) {
	case journal.SessionReduced:
		p.reducedAt = cmp.Or(p.reducedAt, e.Seq)
	case journal.ToolsChanged:
		for _, tool := range b.Added {
			p.tools[tool.ID] = offer{tool, e.Seq}
		}
	case journal.PageOpened:
		p.opened(e, b)
	case journal.CallStarted:
		p.started(e, b)
	case journal.CallSent:
		p.step(b.Call).sent = true
	case journal.CallWaiting:
		p.step(b.Call).Person = cmp.Or(b.Reason, "the page waits for an answer")
	case journal.ApprovalAsked:
		p.cards[b.ID] = b.Call
	case journal.ApprovalAnswered:
		if b.Answer == journal.Deny && b.By != journal.Withdrawn {
			p.step(p.cards[b.ID]).refused = true
		}
	case journal.QuestionAsked:
		if b.HandOver {
			p.step(b.Call).handedOver, p.cards[b.ID] = true, b.ID
			p.calls[b.ID] = len(p.steps)
			p.steps = append(p.steps, Step{Seq: e.Seq, Call: b.Call, Tool: gate.HandOver, Input: field("reason", b.Text), Person: b.Text, at: e.Time})
		}
	case journal.QuestionAnswered:
		s := p.step(p.cards[b.ID])
		s.sent, s.Ended.Outcome, s.endedSeq = b.By != journal.Nobody && b.By != journal.Withdrawn, journal.OK, e.Seq
	case journal.CallEnded:
		s := p.step(b.Call)
		s.Ended, s.endedSeq = b, e.Seq
		if p.running == b.Call {
			p.running, p.rested = "", e.Time
		}
	}
}

func (p *planner) opened(e journal.Event, b journal.PageOpened) {
	if s := p.step(b.Call); s.sent && !s.handedOver {
		s.Page, s.pageSeq = b.URL, e.Seq
		return
	}
	s := Step{Seq: e.Seq, Tool: gate.OpenPage, Input: field("url", b.URL), Page: b.URL, at: e.Time, sent: true, endedSeq: e.Seq, pageSeq: e.Seq}
	if s.Ended.Outcome = journal.OK; !p.rested.IsZero() {
		s.after = e.Time.Sub(p.rested)
	}
	if _, err := gate.Address(b.URL); err != nil && !strings.Contains(b.URL, "{{") {
		s.Skip = "it is not a web page"
	}
	p.steps = append(p.steps, s)
}

func (p *planner) started(e journal.Event, b journal.CallStarted) {
	if b.Caller == journal.ByGate || b.Caller == journal.ByPage && p.running != "" {
		return // a replay's own call brings these about again
	}
	if b.Caller != journal.ByPage {
		p.running = b.Call
	}
	if b.ToolID == "" && slices.Contains([]string{gate.AskUser, gate.HandOver, gate.Remember}, b.Tool) {
		return
	}
	s := Step{Seq: e.Seq, Call: b.Call, Tool: b.Tool, Input: b.Input, caller: b.Caller, at: e.Time}
	if b.ToolID != "" {
		s.Origin, s.Class, s.Offered, s.toolSeq = cmp.Or(b.Origin, "null"), b.Class, p.tools[b.ToolID].tool, p.tools[b.ToolID].seq
	}
	p.calls[b.Call] = len(p.steps)
	p.steps = append(p.steps, s)
}

func (p *planner) finish() []Step {
	onlyWatched := !slices.ContainsFunc(p.steps, func(s Step) bool { return s.caller != "" && s.caller != journal.ByPage })
	for i := range p.steps {
		s := &p.steps[i]
		s.Number, s.Skip = i+1, cmp.Or(s.Skip, skipReason(s, onlyWatched))
		if s.Skip == "" {
			s.Obstacle = p.obstacle(s)
			for _, handle := range vault.Handles(string(s.Ended.Result) + s.Page) {
				p.fetched[handle] = true
			}
		}
	}
	return p.steps
}

func skipReason(s *Step, onlyWatched bool) string {
	switch outcome := s.Ended.Outcome; {
	case s.refused || outcome == journal.Denied || s.Ended.Status == "cancelled_by_user":
		return "it was refused in the recording"
	case outcome == "":
		return ""
	case !s.sent:
		return "it was never sent in the recording"
	case outcome == journal.Cancelled && !s.Ended.NeedsPerson:
		return "it was stopped in the recording"
	case s.own(gate.ReadPage):
		return "it only read the page's text to the model"
	case s.Origin == "" && !s.own(gate.OpenPage) && !s.own(gate.HandOver):
		return "it is no tool of the page"
	case s.caller == journal.ByPage && !onlyWatched:
		return "the page made this call itself"
	}
	return ""
}

func (p *planner) obstacle(s *Step) string {
	switch {
	case s.Ended.Outcome == "":
		return "the recording ends before this step does"
	case s.Input == nil || p.reducedAt > 0 && s.endedSeq > p.reducedAt:
		return "only the session's outline was kept from here on, because it had private data"
	case s.own(gate.HandOver):
		return ""
	case strings.Contains(string(s.Input), "[hidden]"):
		return "a part of its input was erased"
	}
	for _, handle := range vault.Handles(string(s.Input)) {
		if !p.fetched[handle] && !vault.IsDetail(handle) {
			return fmt.Sprintf("its input holds the private value %s, which was not kept and which no earlier step fetches", handle)
		}
	}
	return ""
}

// field gives an object with one text in it.
func field(name, text string) json.RawMessage { return encode(map[string]string{name: text}) }

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
