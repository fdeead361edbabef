package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// beingErased is the owner of a session that Purge has yet to delete. Nobody can continue a session that has an owner.
const beingErased = "being erased"

// markForErasing hands the closed sessions that meet a condition over to Purge, and counts them.
func markForErasing(tx *sql.Tx, condition string, args ...any) (int64, error) {
	result, err := tx.Exec(`UPDATE sessions SET owner = ?1 WHERE (owner IS NULL OR owner = ?1) AND `+condition, append([]any{beingErased}, args...)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// deleteSomeMarked deletes a small part of a session that is marked for erasing. It is done when there is none.
func deleteSomeMarked(tx *sql.Tx) (done bool, err error) {
	var key int64
	err = tx.QueryRow(`SELECT key FROM sessions WHERE owner = ? LIMIT 1`, beingErased).Scan(&key)
	if errors.Is(err, sql.ErrNoRows) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	for _, statement := range []string{
		`DELETE FROM pictures WHERE rowid IN (SELECT rowid FROM pictures WHERE session = ? LIMIT 10)`,
		`DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE session = ? ORDER BY seq DESC LIMIT 50)`,
		`DELETE FROM sessions WHERE key = ?`,
	} {
		result, err := tx.Exec(statement, key)
		if err != nil {
			return false, err
		}
		if n, _ := result.RowsAffected(); n > 0 {
			break
		}
	}
	return false, nil
}

// Delete erases sessions. If one of them is missing or live, it erases none.
func (s *Store) Delete(ids ...string) error {
	err := s.transact(func(tx *sql.Tx) error {
		for _, id := range ids {
			key, err := sessionKey(tx, id)
			if err != nil {
				return err
			}
			n, err := markForErasing(tx, `key = ?`, key)
			if err != nil {
				return err
			}
			if n == 0 {
				return fmt.Errorf("session %s: %w", id, ErrLive)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.Purge()
}

// DeleteBefore erases the closed sessions whose last event is older than t.
func (s *Store) DeleteBefore(t time.Time) error {
	var n int64
	err := s.transact(func(tx *sql.Tx) (err error) {
		n, err = markForErasing(tx, `updated < ?`, t.UnixMicro())
		return err
	})
	if err != nil || n == 0 {
		return err
	}
	return s.Purge()
}

// EraseAll erases every session with its orders, every fact and rule, and any database that was set aside as damaged.
// Settings stay. A live session stays too, and is reported with ErrLive once the rest is gone.
func (s *Store) EraseAll() error {
	var live int
	err := s.transact(func(tx *sql.Tx) error {
		if _, err := markForErasing(tx, `true`); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM facts; DELETE FROM rules`); err != nil {
			return err
		}
		return tx.QueryRow(`SELECT count(*) FROM sessions WHERE owner <> ?`, beingErased).Scan(&live)
	})
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if aside, _ := filepath.Match("damaged-*", entry.Name()); aside {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, entry.Name())))
		}
	}
	err = errors.Join(err, s.Purge())
	if err == nil && live > 0 {
		return fmt.Errorf("all else is erased, but one session is not: %w", ErrLive)
	}
	return err
}

// SessionsWithText lists the ids of the sessions that have a text of ASCII letters and digits, in any case, in one of
// their records. It reads every record, since a session's search terms cover only a part of each.
func (s *Store) SessionsWithText(text string) ([]string, error) {
	return queryAll(s, scanColumn[string], `SELECT id FROM sessions WHERE EXISTS (SELECT 1 FROM records WHERE session = key AND body LIKE ?)`, "%"+text+"%")
}
