package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Purge deletes the sessions that are marked for erasing, and removes all that was deleted or replaced from the
// database's files. Others can go on writing meanwhile.
//
// secure_delete zeroes a deleted row and a freed page. That leaves two places: the copies that SQLite left in a page's
// gap when it moved the row earlier, and the old pages in the WAL. Purge zeroes the first and truncates the second.
// A purge that fails or is cut off is run again by the next Open.
func (s *Store) Purge() error {
	lock := s.purgeLock()
	_ = lock.Lock() // Without the lock, two purges at once only slow each other down.
	defer func() { _ = lock.Close() }()
	return s.purge()
}

// finishPurge runs a purge that was left unfinished, unless its process is still at it.
func (s *Store) finishPurge() {
	_, markErr := os.Stat(filepath.Join(s.dir, purgeMark))
	hasMarkedSessions, _ := queryOne(s, "sessions", scanColumn[bool], `SELECT EXISTS (SELECT 1 FROM sessions WHERE owner = ?)`, beingErased)
	if markErr != nil && !hasMarkedSessions {
		return
	}
	lock := s.purgeLock()
	defer func() { _ = lock.Close() }()
	if free, _ := lock.TryLock(); free {
		_ = s.purge() // The mark stays if it fails again.
	}
}

func (s *Store) purgeLock() *flock.Flock { return flock.New(filepath.Join(s.dir, "purge.lock")) }

func (s *Store) markUnpurged() error {
	return os.WriteFile(filepath.Join(s.dir, purgeMark), nil, 0o600)
}

// purge is Purge for a caller that holds the purge lock.
func (s *Store) purge() error {
	_ = s.markUnpurged() // A full disk must not stop the attempt.
	if err := s.inTurns(deleteSomeMarked); err != nil {
		return fmt.Errorf("the erasing is not finished, and goes on when Chaperone next starts: %w", err)
	}
	gapsErr := s.zeroGaps()
	if err := errors.Join(gapsErr, s.explain(s.truncateWAL())); err != nil {
		return fmt.Errorf("it is deleted, but some of its bytes may stay on the disk until Chaperone next starts: %w", err)
	}
	_ = os.Remove(filepath.Join(s.dir, purgeMark))
	return nil
}

// truncateWAL moves the WAL's pages into the database and empties it. SQLite keeps writers out while it does so, also
// while it waits for readers. So the pages are first moved by a passive checkpoint, which keeps nobody out, and each
// attempt waits for one turn only.
func (s *Store) truncateWAL() error {
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		_ = setBusyTimeout(conn, busyTimeout)
		_ = conn.Close()
	}()
	if err := setBusyTimeout(conn, turnLength); err != nil {
		return err
	}
	for began := time.Now(); time.Since(began) < busyTimeout; time.Sleep(turnPause) {
		if _, err := conn.ExecContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`); err != nil {
			return err
		}
		var busy bool
		if err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int)); err != nil || !busy {
			return err
		}
	}
	return errors.New("another running Chaperone is still reading")
}

func setBusyTimeout(conn *sql.Conn, timeout time.Duration) error {
	_, err := conn.ExecContext(context.Background(), fmt.Sprint(`PRAGMA busy_timeout = `, timeout.Milliseconds()))
	return err
}
