// Package storage keeps sessions, orders, memory, rules and settings in one SQLite file that only its owner can read.
// It alone holds SQL. It sees events as plain records and knows nothing of what they mean.
package storage

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	databaseFile = "chaperone.db"
	// damageMark is left beside a database that turned out damaged while in use, for the next Open to act on.
	damageMark = "chaperone.db.check"
	// purgeMark stands beside it while erased bytes may be left in its files.
	purgeMark = "chaperone.db.purge"
	// busyTimeout is how long a write waits for another to end.
	busyTimeout = 15 * time.Second
)

// ErrNotFound is wrapped by errors about a session, fact, rule or picture that does not exist.
var ErrNotFound = errors.New("not found")

// Store is an open data folder. Several processes may have the same one open.
type Store struct {
	// Notice is a sentence for the person when Open had to set a damaged database aside.
	Notice string

	dir      string
	db       *sql.DB
	owner    owner
	rulesFor *sql.Stmt
}

// Open opens the data folder, creating and migrating it as needed.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data folder (set CHAPERONE_HOME to another): %w", err)
	}
	// Creating, migrating and setting aside must not race with another process that starts at the same moment.
	opening := flock.New(filepath.Join(dir, "open.lock"))
	if err := opening.Lock(); err != nil {
		return nil, fmt.Errorf("cannot write to the data folder (set CHAPERONE_HOME to another): %w", err)
	}
	defer func() { _ = opening.Close() }()

	s := &Store{dir: dir}
	err := s.connect()
	if isDamage(err) {
		err = s.setAside()
		if err == nil {
			err = s.connect()
		}
	}
	if hasCode(err, sqlite3.SQLITE_READONLY) {
		return nil, fmt.Errorf("the data folder %s is read-only: make it and its files writable, or set CHAPERONE_HOME to another (%w)", dir, err)
	}
	if err != nil {
		return nil, err
	}
	s.finishPurge()
	return s, nil
}

func (s *Store) connect() error {
	path := filepath.Join(s.dir, databaseFile)
	// SQLite would create the file readable by all, and gives its WAL the same mode. An existing file is
	// not opened here: closing it would drop the POSIX locks that this process holds through SQLite.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return fmt.Errorf("cannot create the database: %w", err)
		}
	}
	_ = os.Chmod(path, 0o600) // it may be a restored copy; some file systems have no modes
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+
		fmt.Sprintf("?_pragma=busy_timeout(%d)", busyTimeout.Milliseconds())+
		"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"+
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_txlock=immediate")
	if err != nil {
		return err
	}
	s.db = db
	err = s.checkIfMarked()
	if err == nil {
		err = s.migrate()
	}
	if err == nil {
		s.rulesFor, err = db.Prepare(selectRulesFor)
	}
	if err != nil {
		_ = db.Close()
		return fmt.Errorf("cannot open %s: %w", path, err)
	}
	return nil
}

func (s *Store) migrate() error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, files)
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(context.Background())
	switch {
	case err != nil:
		return err
	case current > newest:
		return fmt.Errorf("a newer Chaperone wrote it (version %d, this one reads up to %d): update Chaperone", current, newest)
	case current < newest:
		_, err = provider.Up(context.Background())
		// goose leaves buffers of 4 MB in a pool, which would make the heap grow by twice as much. Two collections empty a pool.
		runtime.GC()
		debug.FreeOSMemory()
	}
	return err
}

// hasCode reports whether err is SQLite's, with that primary result code.
func hasCode(err error, code int) bool {
	var failure *sqlite.Error
	return errors.As(err, &failure) && failure.Code()&0xff == code
}

// explain turns a fault of the database into what the person can do about it.
func (s *Store) explain(err error) error {
	var failure *sqlite.Error
	switch {
	case !errors.As(err, &failure):
		return err
	case isDamage(err):
		_ = os.WriteFile(filepath.Join(s.dir, damageMark), nil, 0o600)
		return fmt.Errorf("the database in %s is damaged: start Chaperone again, which sets it aside: %w", s.dir, err)
	case hasCode(err, sqlite3.SQLITE_FULL):
		return fmt.Errorf("the disk that holds %s is full: free some space: %w", s.dir, err)
	}
	return fmt.Errorf("the database in %s failed: %w", s.dir, err)
}

// Close closes the database. Sessions that are still open count as dead from then on.
func (s *Store) Close() error {
	return errors.Join(s.db.Close(), s.owner.release())
}
