package storage

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// ErrLive is wrapped by errors about a session that a running process still writes.
var ErrLive = errors.New("it is still running: stop it first")

// owner is a locked file that tells other processes that this one is alive. The system drops the lock however
// the process ends, which a process id cannot promise.
type owner struct {
	mu   sync.Mutex
	lock *flock.Flock
}

func (s *Store) ownerName() (string, error) {
	s.owner.mu.Lock()
	defer s.owner.mu.Unlock()
	if s.owner.lock == nil {
		if err := os.MkdirAll(filepath.Join(s.dir, "live"), 0o700); err != nil {
			return "", err
		}
		lock := flock.New(filepath.Join(s.dir, "live", rand.Text()))
		if err := lock.Lock(); err != nil {
			return "", err
		}
		s.owner.lock = lock
	}
	return filepath.Base(s.owner.lock.Path()), nil
}

func (o *owner) release() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.lock == nil {
		return nil
	}
	lock := o.lock
	o.lock = nil
	return errors.Join(lock.Close(), os.Remove(lock.Path()))
}

// Claim makes this process the writer of a closed session.
func (s *Store) Claim(id string) error {
	if _, err := s.Session(id); err != nil {
		return err
	}
	me, err := s.ownerName()
	if err != nil {
		return err
	}
	err = s.changeRows(id, `UPDATE sessions SET owner = ? WHERE id = ? AND owner IS NULL`, me, id)
	if errors.Is(err, ErrNotFound) {
		return fmt.Errorf("session %s: %w", id, ErrLive)
	}
	return err
}

// AdoptDead makes this process the writer of the sessions whose own process died, and lists them.
func (s *Store) AdoptDead() ([]string, error) {
	owners, err := queryAll(s, scanColumn[string], `SELECT DISTINCT owner FROM sessions WHERE owner <> ?`, beingErased)
	if err != nil {
		return nil, err
	}
	var adopted []string
	for _, name := range owners {
		lock := flock.New(filepath.Join(s.dir, "live", filepath.Base(name)))
		if free, err := lock.TryLock(); !free && !errors.Is(err, os.ErrNotExist) {
			continue
		}
		ids, err := s.takeOver(name)
		_ = lock.Close()
		if err != nil {
			return adopted, err
		}
		_ = os.Remove(lock.Path())
		adopted = append(adopted, ids...)
	}
	return adopted, nil
}

func (s *Store) takeOver(dead string) (ids []string, err error) {
	me, err := s.ownerName()
	if err != nil {
		return nil, err
	}
	err = s.transact(func(tx *sql.Tx) error {
		for id, err := range queryEach(s, tx, scanColumn[string], `UPDATE sessions SET owner = ? WHERE owner = ? RETURNING id`, me, dead) {
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}
