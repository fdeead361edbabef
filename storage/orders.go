package storage

import (
	"database/sql"
	"encoding/json"
	"fmt"

	"chaperone/agent/core"
)

// Order is an entry of the ledger, with the person's correction applied.
type Order struct {
	ID      int64  `json:"id"`
	Session string `json:"session"`
	core.Order
}

// OrderFilter chooses orders. Its zero value chooses all but those for practice.
type OrderFilter struct {
	Session string          `json:"session"`
	Origin  string          `json:"origin"`
	State   core.OrderState `json:"state"`
	// Number is the shop's number for the order.
	Number string `json:"number"`
	// ExceptSession leaves one session's orders out.
	ExceptSession string `json:"exceptSession"`
	// WithPractice adds the orders that are never money spent.
	WithPractice bool `json:"withPractice"`
	Limit        int  `json:"limit"`
	Offset       int  `json:"offset"`
}

// mark is the person's correction of an order.
type mark struct {
	State core.OrderState `json:"state"`
	Total *core.Money     `json:"total,omitempty"`
}

const selectOrders = `SELECT orders.id, sessions.id, practice, body, mark FROM orders JOIN sessions ON session = key`

func scanOrder(rows *sql.Rows, o *Order) error {
	var (
		practice     bool
		body, marked []byte
	)
	if err := rows.Scan(&o.ID, &o.Session, &practice, &body, &marked); err != nil {
		return err
	}
	if err := json.Unmarshal(body, &o.Order); err != nil {
		return err
	}
	o.Practice = practice
	if marked == nil {
		return nil
	}
	var m mark
	err := json.Unmarshal(marked, &m)
	o.Order = o.WithMark(m.State, m.Total)
	return err
}

// Order gives one order.
func (s *Store) Order(id int64) (Order, error) {
	return queryOne(s, fmt.Sprint("order ", id), scanOrder, selectOrders+` WHERE orders.id = ?`, id)
}

// Orders lists the orders that pass the filter, newest first.
func (s *Store) Orders(f OrderFilter) ([]Order, error) {
	query, args := selectOrders+` WHERE (? OR NOT practice) AND sessions.id != ?`, []any{f.WithPractice, f.ExceptSession}
	wanted := map[string]string{"sessions.id": f.Session, "origin": f.Origin, "state": string(f.State), "body ->> 'number'": f.Number}
	for column, value := range wanted {
		if value != "" {
			query += ` AND ` + column + ` = ?`
			args = append(args, value)
		}
	}
	if f.Limit <= 0 {
		f.Limit = -1
	}
	return queryAll(s, scanOrder, query+` ORDER BY time DESC, orders.id DESC LIMIT ? OFFSET ?`, append(args, f.Limit, f.Offset)...)
}

// MarkOrder stores the person's correction. With a nil total, one from an earlier correction stays.
func (s *Store) MarkOrder(id int64, state core.OrderState, total *core.Money) error {
	m, err := json.Marshal(mark{state, total})
	if err != nil {
		return err
	}
	return s.changeRows(fmt.Sprint("order ", id), `UPDATE orders SET mark = json_patch(coalesce(mark, '{}'), ?) WHERE id = ?`, string(m), id)
}

// writeOrders adds a session's orders or replaces them. Whether an order is for practice is settled when it is added.
func writeOrders(tx *sql.Tx, session int64, orders []core.Order) error {
	for _, o := range orders {
		body, err := json.Marshal(o)
		if err != nil {
			return err
		}
		// An upsert would use up an id each time.
		result, err := tx.Exec(`UPDATE orders SET time = ?, body = ? WHERE session = ? AND name = ?`, o.Time.UnixMicro(), string(body), session, o.Key)
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n > 0 {
			continue
		}
		if _, err := tx.Exec(`INSERT INTO orders (session, name, origin, time, practice, body) VALUES (?, ?, ?, ?, ?, ?)`,
			session, o.Key, o.Origin, o.Time.UnixMicro(), o.Practice, string(body)); err != nil {
			return err
		}
	}
	return nil
}

// Unjudged is a session of format 1 whose receipts have yet to be entered in the ledger.
type Unjudged struct {
	Session  string
	Imported bool
}

// Unjudged lists such sessions, oldest first.
func (s *Store) Unjudged() ([]Unjudged, error) {
	scan := func(rows *sql.Rows, u *Unjudged) error { return rows.Scan(&u.Session, &u.Imported) }
	return queryAll(s, scan, `SELECT id, imported FROM unjudged JOIN sessions ON session = key ORDER BY started`)
}

// NoteJudged takes a session off that list.
func (s *Store) NoteJudged(id string) error {
	_, err := s.db.Exec(`DELETE FROM unjudged WHERE session = (SELECT key FROM sessions WHERE id = ?)`, id)
	return s.explain(err)
}
