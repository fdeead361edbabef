package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"time"

	"chaperone/agent/core"
)

// Record is one event of a session. Body is a JSON object.
type Record struct {
	Seq  int64
	Time time.Time
	Type string
	Body []byte
}

// Use is a session's last call to one tool.
type Use struct {
	Origin, Tool string
	Time         time.Time
	Unknown      bool
}

// Batch is written whole or not at all.
type Batch struct {
	// Session replaces the session's row. While it is Live, this process owns the session.
	Session Session
	// New creates the session, and fails with ErrExists if its id is taken.
	New bool
	// Records are added, or replace those with the same Seq.
	Records []Record
	Uses    []Use
	// Orders are added, or replace those with the same Key.
	Orders []core.Order
	// Text, if not nil, replaces what a search finds the session by.
	Text *string
	// Pictures are stored under their event's Seq, after DropPictures has deleted the earlier ones.
	Pictures     map[int64][]byte
	DropPictures bool
}

// Errors of Write.
var (
	ErrExists = errors.New("it is in the history already")
	// ErrRevised refuses a batch that was made before the session's last Rewrite, as it may bring back what that erased.
	ErrRevised = errors.New("the session has been rewritten")
)

// Write stores a batch. It is on disk when Write returns.
func (s *Store) Write(b Batch) error {
	var owner sql.NullString
	if b.Session.Live {
		name, err := s.ownerName()
		if err != nil {
			return err
		}
		owner = sql.NullString{String: name, Valid: true}
	}
	return s.transact(func(tx *sql.Tx) error {
		if b.New {
			if err := create(tx, b.Session); err != nil {
				return err
			}
		}
		key, err := sessionKey(tx, b.Session.ID)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE sessions SET owner = ? WHERE key = ?`, owner, key); err != nil {
			return err
		}
		return write(tx, key, b)
	})
}

// Rewrite reads a session and stores the batch that revise makes of it, with no other write in between. It adds one
// to the session's Revision. The session keeps its owner. Call Purge afterwards to remove the replaced bytes.
func (s *Store) Rewrite(id string, revise func(iter.Seq2[Record, error]) (Batch, error)) error {
	return s.transact(func(tx *sql.Tx) error {
		key, err := sessionKey(tx, id)
		if err != nil {
			return err
		}
		b, err := revise(s.records(tx, id, 0))
		if err == nil {
			err = write(tx, key, b)
		}
		if err == nil {
			_, err = tx.Exec(`UPDATE sessions SET revised = revised + 1 WHERE key = ?`, key)
		}
		return err
	})
}

func create(tx *sql.Tx, s Session) error {
	var key int64
	err := tx.QueryRow(`INSERT INTO sessions (id, started, updated, mode) VALUES (?1, ?2, ?2, ?3) ON CONFLICT DO NOTHING RETURNING key`,
		s.ID, s.Started.UnixMicro(), s.Mode).Scan(&key)
	if errors.Is(err, sql.ErrNoRows) {
		return fmt.Errorf("session %s: %w", s.ID, ErrExists)
	}
	if err == nil {
		_, err = tx.Exec(`INSERT INTO terms (session) VALUES (?)`, key)
	}
	return err
}

func write(tx *sql.Tx, key int64, b Batch) error {
	row := b.Session
	result, err := tx.Exec(`UPDATE sessions SET updated = ?, title = ?, site = ?, calls = ?, ending = ?, unknown = ?, reduced = ?
		WHERE key = ? AND revised = ?`,
		row.Updated.UnixMicro(), row.Title, row.Site, row.Calls, row.Ending, row.Unknown, row.Reduced, key, row.Revision)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return ErrRevised
	}
	insert, err := tx.Prepare(`INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, CAST(? AS TEXT))`)
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }()
	for _, r := range b.Records {
		if _, err := insert.Exec(key, r.Seq, r.Time.UnixMicro(), r.Type, r.Body); err != nil {
			return err
		}
	}
	for _, u := range b.Uses {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO uses VALUES (?, ?, ?, ?, ?)`, key, u.Origin, u.Tool, u.Time.UnixMicro(), u.Unknown); err != nil {
			return err
		}
	}
	if err := writeOrders(tx, key, b.Orders); err != nil {
		return err
	}
	if b.Text != nil {
		if _, err := tx.Exec(`UPDATE terms SET text = ? WHERE session = ?`, searchTerms(*b.Text), key); err != nil {
			return err
		}
	}
	return writePictures(tx, key, b)
}

func writePictures(tx *sql.Tx, key int64, b Batch) error {
	if b.DropPictures {
		if _, err := tx.Exec(`DELETE FROM pictures WHERE session = ?`, key); err != nil {
			return err
		}
	}
	for seq, jpeg := range b.Pictures {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)`, key, seq, jpeg); err != nil {
			return err
		}
	}
	return nil
}

// Records yields a session's records in order, one at a time.
func (s *Store) Records(id string) iter.Seq2[Record, error] { return s.records(s.db, id, 0) }

// LastRecords is Records for the last of them, at most that many.
func (s *Store) LastRecords(id string, most int) iter.Seq2[Record, error] {
	before, err := queryAll(s, scanColumn[int64], `SELECT seq FROM records WHERE session = (SELECT key FROM sessions WHERE id = ?) ORDER BY seq DESC LIMIT 1 OFFSET ?`, id, most)
	if err != nil {
		return func(yield func(Record, error) bool) { yield(Record{}, err) }
	}
	if len(before) == 0 {
		return s.Records(id)
	}
	return s.records(s.db, id, before[0])
}

func (s *Store) records(db querier, id string, after int64) iter.Seq2[Record, error] {
	scan := func(rows *sql.Rows, r *Record) error {
		var micros int64
		err := rows.Scan(&r.Seq, &micros, &r.Type, &r.Body)
		r.Time = time.UnixMicro(micros).UTC()
		return err
	}
	return queryEach(s, db, scan, `SELECT seq, time, type, body FROM records WHERE session = (SELECT key FROM sessions WHERE id = ?) AND seq > ? ORDER BY seq`, id, after)
}

// Picture gives the JPEG that was stored with an event.
func (s *Store) Picture(id string, seq int64) ([]byte, error) {
	return queryOne(s, "picture", scanColumn[[]byte], `SELECT jpeg FROM pictures JOIN sessions ON session = key WHERE id = ? AND seq = ?`, id, seq)
}
