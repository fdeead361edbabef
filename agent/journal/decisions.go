package journal

import (
	"io"
	"iter"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/storage"
)

var decisionColumns = []string{
	"asked", "site", "tool", "kind", "input", "order", "total", "currency", "answer", "by", "answered", "outcome", "reply", "state",
}

// decision is one card with what came of it.
type decision struct {
	asked               ApprovalAsked
	answered            ApprovalAnswered
	ended               CallEnded
	state               core.OrderState
	askedAt, answeredAt string
}

// ExportDecisions writes a stored session's cards as CSV, one a row, each with its answer and outcome.
func ExportDecisions(w io.Writer, store *storage.Store, id string) error {
	if _, err := store.Session(id); err != nil {
		return err
	}
	return writeDecisions(w, Events(store, id))
}

func writeDecisions(w io.Writer, events iter.Seq2[Event, error]) error {
	var all []*decision
	byCard, byCall := map[string]*decision{}, map[string][]*decision{}
	for event, err := range events {
		if err != nil {
			return err
		}
		switch body := event.Body.(type) {
		case ApprovalAsked:
			d := &decision{asked: body, askedAt: event.Time.Format(time.RFC3339)}
			all, byCard[body.ID], byCall[body.Call] = append(all, d), d, append(byCall[body.Call], d)
		case ApprovalAnswered:
			if d := byCard[body.ID]; d != nil {
				d.answered, d.answeredAt = body, event.Time.Format(time.RFC3339)
			}
		case CallEnded:
			for _, d := range byCall[body.Call] {
				d.ended = body
			}
		case OrderChanged:
			// The yes that placed it is the call's last card that showed a purchase.
			for _, d := range slices.Backward(byCall[body.Order.Call]) {
				if d.asked.Spends || d.asked.Kind == KindRequest {
					d.state = body.Order.State
					break
				}
			}
		}
	}
	rows := [][]string{decisionColumns}
	for _, d := range all {
		rows = append(rows, d.row())
	}
	return WriteCSV(w, rows)
}

func (d *decision) row() []string {
	var lines string
	var total core.Money
	if shown := d.asked.Preview; shown != nil {
		lines = core.ListLines(shown.Lines)
		if shown.Total != nil {
			total = *shown.Total
		}
	}
	reply := d.ended.Error
	if d.ended.Receipt != nil && reply == "" {
		reply = string(d.ended.Result)
	}
	return []string{
		d.askedAt, d.asked.Origin, d.asked.Tool, string(d.asked.Kind), string(d.asked.Input), lines,
		total.Amount, total.Currency, string(d.answered.Answer), string(d.answered.By), d.answeredAt,
		string(d.ended.Outcome), reply, string(d.state),
	}
}
