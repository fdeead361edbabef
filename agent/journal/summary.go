package journal

import (
	"maps"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/storage"
)

const maxTitle = 200

// summary folds a session's events into its line in the history. It also knows what is still open, which is what
// recovery closes.
type summary struct {
	line     storage.Session
	lastSeq  int64
	pictured bool
	words    searchWords
	uses     map[[2]string]storage.Use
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
		line: storage.Session{ID: id}, uses: map[[2]string]storage.Use{}, unknownCalls: map[string]bool{},
		calls: map[string]*openCall{}, cards: map[string]ApprovalAsked{}, questions: map[string]bool{},
	}
}

// summarise folds a stored session.
func summarise(store *storage.Store, id string) (*summary, error) {
	line, err := store.Session(id)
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
	s.written()
	s.line.Reduced, s.line.Revision = line.Reduced, line.Revision
	return s, nil
}

func (s *summary) add(e Event) {
	s.lastSeq, s.line.Updated = e.Seq, e.Time
	switch b := e.Body.(type) {
	case SessionStarted:
		s.line.Started, s.line.Mode = e.Time, string(b.Mode)
		s.name(b.Title)
	case SessionReduced:
		s.line.Reduced = string(b.Cause)
	case TaskStarted:
		s.inTask, s.line.Ending = true, ""
		s.name(b.Text)
	case TaskResumed:
		s.inTask, s.line.Ending = true, ""
	case TaskInstructed:
		s.words.addSaid(b.Text)
	case ModelReplied:
		s.words.addSaid(b.Text)
	case TaskEnded:
		s.inTask, s.line.Ending = false, string(b.Ending)
	case PageOpened:
		if s.line.Site == "" {
			s.line.Site = originOf(b.URL)
		}
		s.words.addData(originOf(b.URL), b.Title)
	case OrderChanged:
		s.addOrder(b.Order)
	case PictureTaken:
		s.pictured = true
	case QuestionAsked:
		s.questions[b.ID] = true
		s.words.addSaid(b.Text)
	case QuestionAnswered:
		delete(s.questions, b.ID)
		s.words.addSaid(b.Answer)
	default:
		s.addToCall(e)
	}
}

func (s *summary) addToCall(e Event) {
	switch b := e.Body.(type) {
	case CallStarted:
		s.words.addData(b.Tool, b.Title, readable(b.Input, maxDataPart))
		b.Input = nil
		s.calls[b.Call] = &openCall{CallStarted: b, seq: e.Seq}
	case ApprovalAsked:
		s.cards[b.ID] = b
		s.words.addOrder(b.Preview)
		if b.Kind == KindMemory {
			s.words.addSaid(readable(b.Input, len(b.Input)))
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
			s.use(call, e, false)
		}
	case CallEnded:
		s.words.addData(readable(b.Result, maxDataPart), b.Error)
		if call := s.calls[b.Call]; call != nil {
			delete(s.calls, b.Call)
			s.end(call, b, e)
		}
	}
}

func (s *summary) end(call *openCall, b CallEnded, e Event) {
	if call.Caller != ByGate && call.ToolID != "" {
		s.line.Calls++
	}
	if b.Outcome == Unknown {
		s.use(call, e, true)
		if call.Class == core.Consequential && call.order == nil {
			s.unknownCalls[call.Call] = true
		}
	}
}

// addOrder leaves it to the ledger to say whether the outcome of the order's call is known.
func (s *summary) addOrder(o core.Order) {
	s.orders = append(s.orders, o)
	s.words.addSaid(o.Number + " " + core.ListLines(o.Lines))
	if o.Total != nil {
		s.words.addSaid(o.Total.String())
	}
	delete(s.unknownCalls, o.Call)
	if call := s.calls[o.Call]; call != nil {
		call.order = &o
	}
}

// written drops what the store now has.
func (s *summary) written() {
	clear(s.uses)
	s.orders = nil
}

func (s *summary) use(call *openCall, e Event, unknown bool) {
	if call.ToolID != "" {
		s.uses[[2]string{call.Origin, call.Tool}] = storage.Use{Origin: call.Origin, Tool: call.Tool, Time: e.Time, Unknown: unknown}
	}
}

func (s *summary) name(text string) {
	if s.line.Title == "" {
		s.line.Title = strings.ToValidUTF8(text[:min(len(text), maxTitle)], "")
	}
	s.words.addSaid(text)
}

// batch gives the session's line, the uses and orders since the last write and, if asked, its search text.
func (s *summary) batch(withText bool) storage.Batch {
	b := storage.Batch{Session: s.line, Uses: slices.Collect(maps.Values(s.uses)), Orders: s.orders}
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
