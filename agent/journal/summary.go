package journal

import (
	"maps"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/storage"
)

const maxTitle = 200

// summary is what a session's events add up to: its row in the history, its search text, and the calls, cards and
// questions that are still open, which Recover closes.
type summary struct {
	row         storage.Session
	lastSeq     int64
	hasPictures bool
	words       searchWords
	uses        map[[2]string]storage.Use
	// orders has the changes to the ledger since the last write.
	orders []core.Order
	// unknownCalls has the consequential calls that may or may not have happened, other than orders.
	unknownCalls map[string]bool

	inTask    bool
	calls     map[string]*openCall
	cards     map[string]ApprovalAsked
	questions map[string]bool
}

type openCall struct {
	CallStarted
	seq     int64
	sent    bool
	receipt *Receipt
	order   *core.Order
}

func newSummary(id string) *summary {
	return &summary{
		row: storage.Session{ID: id}, uses: map[[2]string]storage.Use{}, unknownCalls: map[string]bool{},
		calls: map[string]*openCall{}, cards: map[string]ApprovalAsked{}, questions: map[string]bool{},
	}
}

// summarise builds the summary of a stored session.
func summarise(store *storage.Store, id string) (*summary, error) {
	stored, err := store.Session(id)
	if err != nil {
		return nil, err
	}
	s := newSummary(id)
	for event, err := range Events(store, id) {
		if err != nil {
			return nil, err
		}
		s.add(event)
	}
	s.markWritten()
	s.row.Reduced, s.row.Revision = stored.Reduced, stored.Revision
	return s, nil
}

func (s *summary) add(e Event) {
	s.lastSeq, s.row.Updated = e.Seq, e.Time
	switch b := e.Body.(type) {
	case SessionStarted:
		s.row.Started, s.row.Mode = e.Time, string(b.Mode)
		s.addTitle(b.Title)
	case SessionReduced:
		s.row.Reduced = string(b.Cause)
	case TaskStarted:
		s.inTask, s.row.Ending = true, ""
		s.addTitle(b.Text)
	case TaskResumed:
		s.inTask, s.row.Ending = true, ""
	case TaskInstructed:
		s.words.addProse(b.Text)
	case ModelReplied:
		s.words.addProse(b.Text)
	case TaskEnded:
		s.inTask, s.row.Ending = false, string(b.Ending)
	case PageOpened:
		if s.row.Site == "" {
			s.row.Site = originOf(b.URL)
		}
		s.words.addData(originOf(b.URL), b.Title)
	case OrderChanged:
		s.addOrder(b.Order)
	case PictureTaken:
		s.hasPictures = true
	case QuestionAsked:
		s.questions[b.ID] = true
		s.words.addProse(b.Text)
	case QuestionAnswered:
		delete(s.questions, b.ID)
		s.words.addProse(b.Answer)
	default:
		s.addToCall(e)
	}
}

func (s *summary) addToCall(e Event) {
	switch b := e.Body.(type) {
	case CallStarted:
		s.words.addData(b.Tool, b.Title, unescapedStart(b.Input, maxDataPart))
		b.Input = nil
		s.calls[b.Call] = &openCall{CallStarted: b, seq: e.Seq}
	case ApprovalAsked:
		s.cards[b.ID] = b
		s.words.addOrder(b.Preview)
		if b.Kind == KindMemory {
			s.words.addProse(unescapedStart(b.Input, len(b.Input)))
		}
	case ApprovalAnswered:
		card := s.cards[b.ID]
		delete(s.cards, b.ID)
		if call := s.calls[card.Call]; call != nil && card.Kind == KindConsequential {
			call.receipt = &Receipt{Origin: card.Origin, Shown: card.Preview, By: b.By, At: e.Time}
		}
	case CallSent:
		if call := s.calls[b.Call]; call != nil {
			call.sent = true
			s.noteUse(call, e, false)
		}
	case CallEnded:
		s.words.addData(unescapedStart(b.Result, maxDataPart), b.Error)
		if call := s.calls[b.Call]; call != nil {
			delete(s.calls, b.Call)
			s.end(call, b, e)
		}
	}
}

func (s *summary) end(call *openCall, b CallEnded, e Event) {
	if call.Caller != ByGate && call.ToolID != "" {
		s.row.Calls++
	}
	if b.Outcome == Unknown {
		s.noteUse(call, e, true)
		if call.Class == core.Consequential && call.order == nil {
			s.unknownCalls[call.Call] = true
		}
	}
}

// addOrder notes a change to an order. The order's state says whether its outcome is known, so its call leaves
// unknownCalls.
func (s *summary) addOrder(o core.Order) {
	s.orders = append(s.orders, o)
	s.words.addProse(o.Number + " " + core.ListLines(o.Lines))
	if o.Total != nil {
		s.words.addProse(o.Total.String())
	}
	delete(s.unknownCalls, o.Call)
	if call := s.calls[o.Call]; call != nil {
		call.order = &o
	}
}

// markWritten drops the uses and orders, once the store has them.
func (s *summary) markWritten() {
	clear(s.uses)
	s.orders = nil
}

func (s *summary) noteUse(call *openCall, e Event, unknown bool) {
	if call.ToolID != "" {
		s.uses[[2]string{call.Origin, call.Tool}] = storage.Use{Origin: call.Origin, Tool: call.Tool, Time: e.Time, Unknown: unknown}
	}
}

func (s *summary) addTitle(text string) {
	if s.row.Title == "" {
		s.row.Title = strings.ToValidUTF8(text[:min(len(text), maxTitle)], "")
	}
	s.words.addProse(text)
}

// batch gives the session's row, the uses and orders since the last write and, if asked, its search text.
func (s *summary) batch(withText bool) storage.Batch {
	b := storage.Batch{Session: s.row, Uses: slices.Collect(maps.Values(s.uses)), Orders: s.orders}
	b.Session.Unknown = len(s.unknownCalls) > 0
	if withText {
		b.Text = new(s.words.String())
	}
	return b
}

// clone lets a write that fails leave the summary as it was. The texts and orders only ever grow, so they are shared.
func (s *summary) clone() *summary {
	c := *s
	c.uses, c.cards, c.questions = maps.Clone(s.uses), maps.Clone(s.cards), maps.Clone(s.questions)
	c.unknownCalls = maps.Clone(s.unknownCalls)
	c.calls = make(map[string]*openCall, len(s.calls))
	for id, call := range s.calls {
		c.calls[id] = new(*call)
	}
	return &c
}
