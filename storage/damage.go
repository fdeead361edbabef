package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

var errDamaged = errors.New("the database is damaged")

func isDamage(err error) bool {
	return hasCode(err, sqlite3.SQLITE_CORRUPT) || hasCode(err, sqlite3.SQLITE_NOTADB) || errors.Is(err, errDamaged)
}

// checkIfMarked runs an integrity check if an earlier run met damage and left damageMark.
func (s *Store) checkIfMarked() error {
	if os.Remove(filepath.Join(s.dir, damageMark)) != nil {
		return nil //nolint:nilerr // no mark, so nothing to check
	}
	var verdict string
	if err := s.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errDamaged
	}
	return nil
}

// setAside moves a damaged database into a folder of its own, so that a new one can be created.
func (s *Store) setAside() error {
	folder, err := os.MkdirTemp(s.dir, "damaged-"+time.Now().Format("2006-01-02")+"-")
	if err != nil {
		return err
	}
	for _, name := range []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm"} {
		if err := os.Rename(filepath.Join(s.dir, name), filepath.Join(folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot set the damaged database aside: %w", err)
		}
	}
	s.Notice = "The database was damaged, and is kept in " + folder + ". History, memory, rules and settings start empty."
	return nil
}
