package app

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
	"chaperone/agent/site"
	"chaperone/storage"
)

// isPracticeShop knows the practice shops by their names in a page's title, as their ports can differ.
func isPracticeShop(origin, title string) bool {
	return site.Loopback(origin) && (strings.HasSuffix(title, " · Northpine") || strings.HasSuffix(title, " · Fellgate"))
}

// MarkOrder stores the person's word on how an order ended, and tells the order's session. With a nil total, the
// total stays. One with no currency takes the order's.
func (a *App) MarkOrder(id int64, state core.OrderState, total *core.Money) (storage.Order, error) {
	o, err := a.Store.Order(id)
	if err != nil {
		return o, err
	}
	if state != core.Placed && state != core.NotPlaced {
		return o, SetupError("an order is marked as placed or not_placed, not as %q", state)
	}
	if total != nil && o.Total != nil {
		total = new(money.In(*total, o.Total.Currency))
	}
	if err := a.Store.MarkOrder(id, state, total); err != nil {
		return o, err
	}
	o.Order = o.WithMark(state, total)
	if s := a.liveSession(o.Session); s != nil {
		if !s.Gate.MarkOrder(o.Key, state, total) { // It is from before the session was continued.
			s.Journal.Record(journal.OrderChanged{Order: o.Order})
		}
		return o, nil
	}
	// A session that runs in another process reads the mark before its next purchase.
	if err := journal.AppendTo(a.Store, o.Session, journal.OrderChanged{Order: o.Order}); !errors.Is(err, storage.ErrLive) {
		return o, err
	}
	return o, nil
}

func (a *App) liveSession(id string) *Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	for s := range a.sessions {
		if s.ID == id {
			return s
		}
	}
	return nil
}

// WriteOrders writes orders as CSV, one a row, with times in this computer's zone.
func WriteOrders(w io.Writer, orders []storage.Order) error {
	rows := [][]string{{"id", "time", "site", "state", "number", "total", "currency", "lines", "practice", "session"}}
	for _, o := range orders {
		var total core.Money
		if o.Total != nil {
			total = *o.Total
		}
		rows = append(rows, []string{
			strconv.FormatInt(o.ID, 10), o.Time.Local().Format("2006-01-02 15:04:05"), o.Origin, string(o.State), asText(o.Number),
			total.Amount, total.Currency, core.ListLines(o.Lines), strconv.FormatBool(o.Practice), o.Session,
		})
	}
	return journal.WriteCSV(w, rows)
}

// changedBySpreadsheets matches what a spreadsheet would round, strip of its zeros, or turn into a date.
var changedBySpreadsheets = regexp.MustCompile(`^(0\d+|\d{12,}|\d+[eE]\d+|\d{1,4}([-/.]\d{1,4}){1,2})$`)

// asText puts an apostrophe before such an order number, as WriteCSV does before a formula.
func asText(number string) string {
	if changedBySpreadsheets.MatchString(number) {
		return "'" + number
	}
	return number
}
