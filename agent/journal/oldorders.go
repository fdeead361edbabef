package journal

import (
	"errors"
	"iter"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order"
	"chaperone/agent/order/outcome"
	"chaperone/storage"
)

// JudgeOldOrders enters the receipts of format 1 in the ledger. That format counted every reply as paid, so each is
// judged anew. isPracticeShop recognises a practice shop by one of its pages.
func JudgeOldOrders(store *storage.Store, isPracticeShop func(origin, title string) bool) error {
	sessions, err := store.Unjudged()
	for _, s := range sessions {
		orders, sessionErr := oldOrders(Events(store, s.Session), s.Imported, isPracticeShop)
		if sessionErr == nil && len(orders) > 0 {
			sessionErr = AppendTo(store, s.Session, orders...)
		}
		if sessionErr == nil {
			sessionErr = store.NoteJudged(s.Session)
		}
		if !errors.Is(sessionErr, storage.ErrLive) { // That one is judged once it has ended.
			err = errors.Join(err, sessionErr)
		}
	}
	return err
}

// withOldOrders appends the orders of a recording of format 1, unless it was exported after they had been judged.
func withOldOrders(events []Event) []Event {
	started, _ := events[0].Body.(SessionStarted)
	isOrder := func(e Event) bool { _, is := e.Body.(OrderChanged); return is }
	if started.Format != 1 || slices.ContainsFunc(events, isOrder) {
		return events
	}
	all := func(yield func(Event, error) bool) {
		for _, event := range events {
			if !yield(event, nil) {
				return
			}
		}
	}
	orders, _ := oldOrders(all, true, func(string, string) bool { return false }) // These events come with no error.
	events = slices.Clone(events)
	for _, body := range orders {
		last := events[len(events)-1]
		events = append(events, Event{Seq: last.Seq + 1, Time: last.Time, Session: last.Session, Body: body})
	}
	return events
}

func oldOrders(events iter.Seq2[Event, error], imported bool, isPracticeShop func(origin, title string) bool) (orders []Body, err error) {
	practice, practiceShops, spends := imported, map[string]bool{}, map[string]bool{}
	for event, err := range events {
		if err != nil {
			return nil, err
		}
		switch b := event.Body.(type) {
		case SessionStarted:
			practice = practice || b.Mode.IsPractice()
		case PageOpened:
			if origin := originOf(b.URL); isPracticeShop(origin, b.Title) {
				practiceShops[origin] = true
			}
		case ApprovalAsked:
			spends[b.Call] = spends[b.Call] || b.Kind == KindConsequential && b.Spends
		case CallEnded:
			if b.Receipt != nil && (b.Receipt.Shown != nil || spends[b.Call]) {
				o := oldOrder(b)
				o.Practice = practice || practiceShops[o.Origin]
				orders = append(orders, OrderChanged{o})
			}
		}
	}
	return orders, nil
}

// totalFromInput is the note with which format 1 showed an amount that the model had written as the total.
const totalFromInput = "The total is the amount in the call itself."

func oldOrder(ended CallEnded) core.Order {
	o := core.Order{Key: ended.Call, Call: ended.Call, Origin: ended.Receipt.Origin, Time: ended.Receipt.At}
	var total *core.Money
	if shown := ended.Receipt.Shown; shown != nil {
		o.Lines = shown.Lines
		if shown.Note != totalFromInput {
			total = shown.Total
		}
	}
	// Which requests the call sent was not stored, so some are taken to have gone out.
	evidence := outcome.Evidence{Sent: ended.Outcome != Cancelled, Answered: ended.Outcome != Unknown, OtherRequestSent: true}
	switch {
	case ended.Result != nil:
		evidence.Reply = outcome.FromResult(ended.Result)
	case ended.Status != "": // Only the skeleton was stored.
		status, _ := Marshal(map[string]string{"status": ended.Status})
		evidence.Reply = outcome.FromResult(status)
	case ended.Outcome == Errored:
		evidence.Reply = outcome.FromError(ended.Error)
	}
	return order.Judged(o, total, evidence)
}
