package storage

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Purge removes what was deleted or replaced from the database's files.
//
// secure_delete zeroes a deleted row, but not the copies that SQLite left in a page's unused space when it moved
// that row earlier. Only rebuilding the file removes those, and only truncating the WAL removes its old pages.
// A purge that fails or is cut off is run again by the next Open.
func (s *Store) Purge() error {
	_ = s.markUnpurged() // a full disk must not stop the attempt
	_, vacuumErr := s.db.Exec(`VACUUM`)
	var busy, pages, moved int
	checkpointErr := s.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved)
	err := s.explain(cmp.Or(checkpointErr, vacuumErr))
	if err == nil && busy != 0 {
		err = errors.New("another running Chaperone is still reading")
	}
	if err != nil {
		return fmt.Errorf("it is deleted, but some of its bytes may stay on the disk until Chaperone next starts: %w", err)
	}
	_ = os.Remove(filepath.Join(s.dir, purgeMark))
	return nil
}

func (s *Store) markUnpurged() error {
	return os.WriteFile(filepath.Join(s.dir, purgeMark), nil, 0o600)
}

// deleteSessions deletes the closed sessions that meet a condition, and counts them.
func deleteSessions(tx *sql.Tx, condition string, args ...any) (int64, error) {
	condition = ` FROM sessions WHERE owner IS NULL AND ` + condition
	if _, err := tx.Exec(`DELETE FROM search WHERE rowid IN (SELECT key`+condition+`)`, args...); err != nil {
		return 0, err
	}
	result, err := tx.Exec(`DELETE`+condition, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Delete erases sessions. If one of them is missing or live, it erases none.
func (s *Store) Delete(ids ...string) error {
	err := s.transact(func(tx *sql.Tx) error {
		for _, id := range ids {
			key, err := sessionKey(tx, id)
			if err != nil {
				return err
			}
			n, err := deleteSessions(tx, `key = ?`, key)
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
		n, err = deleteSessions(tx, `updated < ?`, t.UnixMicro())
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
		if _, err := deleteSessions(tx, `true`); err != nil {
			return err
		}
		if _, err := tx.Exec(`DELETE FROM facts; DELETE FROM rules`); err != nil {
			return err
		}
		return tx.QueryRow(`SELECT count(*) FROM sessions`).Scan(&live)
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
// their records. It reads every record, since the search index holds only a part of each.
func (s *Store) SessionsWithText(text string) ([]string, error) {
	return queryAll(s, scanColumn[string], `SELECT id FROM sessions WHERE EXISTS (SELECT 1 FROM records WHERE session = key AND body LIKE ?)`, "%"+text+"%")
}
