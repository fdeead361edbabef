package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/agent/vault"
)

type offeredTool struct {
	tool journal.Tool
	seq  int64
}

// planner folds events into steps.
type planner struct {
	steps []Step
	tools map[string]offeredTool
	// calls gives each call's place in steps, and cards each card's call.
	calls map[string]int
	cards map[string]string
	// running is the call of Chaperone's that has not ended, and rested is when the last one did.
	running     string
	lastCallEnd time.Time
	// latest is the last call, until the session goes on to something else.
	latest string
	// reducedAt is where the outline begins, if the recording says so.
	reducedAt int64
	// knownHandles are those that the steps so far have fetched, and that a later input may therefore use.
	knownHandles map[string]bool
}

func newPlanner() *planner {
	return &planner{tools: map[string]offeredTool{}, calls: map[string]int{}, cards: map[string]string{}, knownHandles: map[string]bool{}}
}

// step gives a call's step. For a call that is no step it gives one that belongs to nothing, so callers need not check.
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
			p.tools[tool.ID] = offeredTool{tool, e.Seq}
		}
	case journal.PageOpened:
		p.opened(e, b)
	case journal.CallStarted:
		p.started(e, b)
	case journal.CallSent:
		s := p.step(b.Call)
		s.sent, s.span.From = true, e.Time
	case journal.CallWaiting:
		p.step(b.Call).Person = cmp.Or(b.Reason, "the page waits for an answer")
	case journal.ApprovalAsked:
		p.cards[b.ID] = b.Call
		if s := p.step(b.Call); b.Kind == journal.KindRequest {
			s.requests = append(s.requests, gjson.GetBytes(b.Input, "request").Str)
		}
	case journal.ApprovalAnswered:
		if b.Answer == journal.Deny && b.By != journal.Withdrawn {
			p.step(p.cards[b.ID]).refused = true
		}
	case journal.QuestionAsked:
		if b.HandOver {
			p.step(b.Call).handedOver = true
			// A hand-over is a step of its own, which is found by the question's id.
			p.cards[b.ID], p.calls[b.ID] = b.ID, len(p.steps)
			p.steps = append(p.steps, Step{Seq: e.Seq, Call: b.Call, Tool: builtin.HandOver, Input: objectWith("reason", b.Text), Person: b.Text})
		}
	case journal.QuestionAnswered:
		s := p.step(p.cards[b.ID])
		s.sent = b.By != journal.Nobody && b.By != journal.Withdrawn
		s.Ended.Outcome, s.endedSeq = journal.OK, e.Seq
	case journal.OrderChanged:
		if b.Order.Call == p.latest && !b.Order.Marked {
			p.step(b.Order.Call).orderState = b.Order.State
		}
	case journal.ModelAsked:
		p.latest = ""
	case journal.CallEnded:
		s := p.step(b.Call)
		s.Ended, s.endedSeq, s.span.To = b, e.Seq, e.Time
		if p.running == b.Call {
			p.running, p.lastCallEnd = "", e.Time
		}
	}
}

func (p *planner) opened(e journal.Event, b journal.PageOpened) {
	if s := p.step(b.Call); s.sent && !s.handedOver {
		s.Page, s.status, s.pageSeq = b.URL, b.Status, e.Seq
		return
	}
	s := Step{Seq: e.Seq, Tool: builtin.OpenPage, Input: objectWith("url", b.URL), Page: b.URL, status: b.Status, sent: true, endedSeq: e.Seq, pageSeq: e.Seq}
	s.Ended.Outcome, s.span = journal.OK, journal.Period{From: e.Time, To: e.Time}
	if !p.lastCallEnd.IsZero() {
		s.delayAfterCall = e.Time.Sub(p.lastCallEnd)
	}
	if _, err := site.Address(b.URL); err != nil && !strings.Contains(b.URL, "{{") {
		s.Skip = "it is not a web page"
	}
	p.steps = append(p.steps, s)
}

func (p *planner) started(e journal.Event, b journal.CallStarted) {
	if b.Caller == journal.ByGate || b.Caller == journal.ByPage && p.running != "" {
		return // Repeating the call that set this one off repeats this one too.
	}
	if b.Caller != journal.ByPage {
		p.running, p.latest = b.Call, b.Call
	}
	if b.ToolID == "" && slices.Contains([]string{builtin.AskUser, builtin.HandOver, builtin.Remember, builtin.PastOrders}, b.Tool) {
		return
	}
	s := Step{Seq: e.Seq, Call: b.Call, Tool: b.Tool, Input: b.Input, caller: b.Caller}
	if b.ToolID != "" {
		s.Origin, s.Class, s.Offered, s.toolSeq = cmp.Or(b.Origin, "null"), b.Class, p.tools[b.ToolID].tool, p.tools[b.ToolID].seq
	}
	p.calls[b.Call] = len(p.steps)
	p.steps = append(p.steps, s)
}

func (p *planner) finish() []Step {
	skipUnusedPages(p.steps)
	onlyWatched := !slices.ContainsFunc(p.steps, func(s Step) bool { return s.caller != "" && s.caller != journal.ByPage })
	for i := range p.steps {
		s := &p.steps[i]
		s.Number, s.Skip = i+1, cmp.Or(s.Skip, skipReason(s, onlyWatched))
		if s.Skip == "" {
			s.Obstacle = p.obstacle(s)
			for _, handle := range vault.Handles(string(s.Ended.Result) + s.Page) {
				p.knownHandles[handle] = true
			}
		}
	}
	return p.steps
}

// skipUnusedPages leaves out what the browser showed before the session came to the site of its first call, such as
// a tab that was open already.
func skipUnusedPages(steps []Step) {
	first := slices.IndexFunc(steps, func(s Step) bool { return s.Call != "" })
	if first <= 0 {
		return
	}
	// A call of open_page with a whole address does not depend on the page before it.
	used := steps[first-1].targetOrigin()
	if steps[first].isBuiltin(builtin.OpenPage) && steps[first].sent {
		used = cmp.Or(steps[first].targetOrigin(), used)
	}
	for i := 0; i < first && steps[i].targetOrigin() != used; i++ {
		steps[i].Skip = "the session did nothing on this page"
	}
}

// firstOffered gives, for each name, the first event from seq on that offered a tool of that name.
func (p *planner) firstOffered(seq int64) map[string]int64 {
	since := map[string]int64{}
	for _, o := range p.tools {
		if first, seen := since[o.tool.Name]; o.seq >= seq && (!seen || o.seq < first) {
			since[o.tool.Name] = o.seq
		}
	}
	return since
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
	case s.isBuiltin(builtin.ReadPage):
		return "it only read the page's text to the model"
	case s.Origin == "" && !s.isBuiltin(builtin.OpenPage) && !s.isBuiltin(builtin.HandOver):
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
	case s.isBuiltin(builtin.HandOver):
		return ""
	case strings.Contains(string(s.Input), "[hidden]"):
		return "a part of its input was erased"
	}
	for _, handle := range vault.Handles(string(s.Input)) {
		if !p.knownHandles[handle] && !vault.IsDetail(handle) {
			return fmt.Sprintf("its input holds the private value %s, which was not kept and which no earlier step fetches", handle)
		}
	}
	return ""
}
