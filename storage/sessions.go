package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"chaperone/agent/core"
)

// Session is a session's row in the history.
type Session struct {
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	Updated time.Time `json:"updated"`
	Mode    string    `json:"mode"`
	Title   string    `json:"title"`
	// Site is the origin on which it began.
	Site string `json:"site"`
	// Used has the origins whose tools it called.
	Used  []string `json:"used"`
	Calls int      `json:"calls"`
	// Ending is how its last task ended.
	Ending string `json:"ending"`
	// Unknown is set when an order or another consequential call may or may not have happened.
	Unknown bool `json:"unknown"`
	// Totals has what each order cost that was placed and is money spent.
	Totals []core.Money `json:"totals"`
	// Reduced says why only a skeleton is stored, and is empty when all is.
	Reduced string `json:"reduced"`
	// Live is set while a process writes it.
	Live bool `json:"live"`
	// Revision counts the rewrites of its records.
	Revision int `json:"-"`
}

// The kinds of session: replays and evals, which a suite makes by the hundred, and all others. A replay that has had
// a task, as the tour has, is the person's own.
const (
	KindTests = "tests"
	KindOwn   = "own"
)

// Filter chooses sessions. Its zero value chooses all.
type Filter struct {
	// Search holds words that must all occur, each as the start of a word. In scripts without spaces, such as Japanese,
	// they may stand anywhere.
	Search string `json:"search"`
	// Site is an origin that the session began on or called a tool of.
	Site string `json:"site"`
	// Outcome is a task's ending, or "purchase", or "unknown".
	Outcome string `json:"outcome"`
	// Kind is KindTests, KindOwn, or empty for both.
	Kind   string `json:"kind"`
	Limit  int    `json:"limit"`
	Offset int    `json:"offset"`
}

const hasUnknown = `(unknown OR EXISTS (SELECT 1 FROM orders WHERE session = key AND state = 'unknown'))`

const selectSessions = `SELECT id, started, updated, mode, iif(name = '', title, name), site, calls, ending, ` + hasUnknown + `,
	(SELECT json_group_array(json(total)) FROM orders WHERE session = key AND state = 'placed' AND NOT practice AND total IS NOT NULL),
	reduced, revised, owner IS NOT NULL, (SELECT json_group_array(DISTINCT origin) FROM uses WHERE session = sessions.key)
	FROM sessions`

func scanSession(rows *sql.Rows, s *Session) error {
	var started, updated int64
	var totals, used []byte
	err := rows.Scan(&s.ID, &started, &updated, &s.Mode, &s.Title, &s.Site, &s.Calls, &s.Ending, &s.Unknown, &totals, &s.Reduced, &s.Revision, &s.Live, &used)
	if err != nil {
		return err
	}
	s.Started, s.Updated = time.UnixMicro(started).UTC(), time.UnixMicro(updated).UTC()
	return errors.Join(json.Unmarshal(totals, &s.Totals), json.Unmarshal(used, &s.Used))
}

// Session gives one session's row.
func (s *Store) Session(id string) (Session, error) {
	return queryOne(s, "session "+id, scanSession, selectSessions+` WHERE id = ?`, id)
}

// FullID gives the id of the one session whose id is, or starts with, the prefix.
func (s *Store) FullID(prefix string) (string, error) {
	found, err := queryAll(s, scanColumn[string], `SELECT id FROM sessions WHERE ?1 <> '' AND substr(id, 1, length(?1)) = ?1 ORDER BY id LIMIT 2`, prefix)
	switch {
	case err != nil:
		return "", err
	case len(found) == 0:
		return "", fmt.Errorf("session %s: %w", prefix, ErrNotFound)
	case len(found) > 1 && found[0] != prefix:
		return "", fmt.Errorf("several sessions start with %s, such as %s and %s: give more of the id", prefix, found[0], found[1])
	}
	return found[0], nil
}

// Sessions lists the sessions that pass the filter, newest first.
func (s *Store) Sessions(f Filter) ([]Session, error) {
	matching, args := searchCondition(f.Search)
	query := selectSessions + ` WHERE true` + matching
	if f.Site != "" {
		query += ` AND (site = ? OR key IN (SELECT session FROM uses WHERE origin = ?))`
		args = append(args, f.Site, f.Site)
	}
	if f.Kind != "" {
		query += ` AND (mode = 'eval' OR mode = 'replay' AND ending = '') = ?`
		args = append(args, f.Kind == KindTests)
	}
	switch f.Outcome {
	case "":
	case "purchase":
		query += ` AND key IN (SELECT session FROM orders WHERE state = 'placed')`
	case "unknown":
		query += ` AND ` + hasUnknown
	default:
		query += ` AND ending = ?`
		args = append(args, f.Outcome)
	}
	if f.Limit <= 0 {
		f.Limit = -1
	}
	return queryAll(s, scanSession, query+` ORDER BY started DESC, key DESC LIMIT ? OFFSET ?`, append(args, f.Limit, f.Offset)...)
}

// Sites lists the origins that sessions began on or called a tool of.
func (s *Store) Sites() ([]string, error) {
	return queryAll(s, scanColumn[string], `SELECT site FROM sessions WHERE site <> '' UNION SELECT origin FROM uses WHERE origin <> '' ORDER BY 1`)
}

// Rename gives a session the person's own title; an empty one brings the first task's text back.
func (s *Store) Rename(id, name string) error {
	name = strings.TrimSpace(name)
	return s.transact(func(tx *sql.Tx) error {
		key, err := sessionKey(tx, id)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE sessions SET name = ? WHERE key = ?`, name, key); err != nil {
			return err
		}
		_, err = tx.Exec(`UPDATE terms SET name = ? WHERE session = ?`, searchTerms(name), key)
		return err
	})
}

func sessionKey(tx *sql.Tx, id string) (int64, error) {
	var key sql.NullInt64
	if err := tx.QueryRow(`SELECT max(key) FROM sessions WHERE id = ?`, id).Scan(&key); err != nil {
		return 0, err
	}
	if !key.Valid {
		return 0, fmt.Errorf("session %s: %w", id, ErrNotFound)
	}
	return key.Int64, nil
}

// SessionsUsing lists the ids of the sessions that sent a call to the tool.
func (s *Store) SessionsUsing(origin, tool string) ([]string, error) {
	return queryAll(s, scanColumn[string], `SELECT id FROM sessions JOIN uses ON session = key WHERE origin = ? AND tool = ?`, origin, tool)
}

// LeftUnknown reports whether the last call that any session sent to the tool has an unknown outcome.
func (s *Store) LeftUnknown(origin, tool string) (bool, error) {
	last, err := queryAll(s, scanColumn[bool], `SELECT unknown FROM uses WHERE origin = ? AND tool = ? ORDER BY time DESC LIMIT 1`, origin, tool)
	return len(last) == 1 && last[0], err
}
