package app

import (
	"errors"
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

// MarkOrder stores the person's correction of how an order ended, and tells the order's session. With a nil total, the
// total stays. A total with no currency takes the order's.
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
