package storage

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var purgeSeeds = flag.Uint64("seeds", 1, "how many random histories to erase from")

func checkIntegrity(t *testing.T, s *Store) {
	t.Helper()
	if verdict := must(queryAll(s, scanColumn[string], `PRAGMA integrity_check`)); verdict[0] != "ok" {
		t.Fatal(verdict)
	}
}

// history writes random sessions in turns, and remembers what each should hold. Their rows grow and shrink, which makes
// SQLite move the neighbours and leave the old copies behind.
type history struct {
	store   *Store
	random  *rand.Rand
	records map[string]map[int64]string
}

func newHistory(s *Store, seed uint64) *history {
	return &history{s, rand.New(rand.NewPCG(seed, 1)), map[string]map[int64]string{}}
}

// write adds or replaces some records of a session, whose id is also the word that they repeat.
func (h *history) write(id string) error {
	b := session(id, id, 0)
	if b.New = h.records[id] == nil; b.New {
		h.records[id] = map[int64]string{}
	}
	for range 10 {
		words := 1 + h.random.IntN(50)
		if h.random.IntN(50) == 0 {
			words *= 30 // This takes overflow pages.
		}
		seq, body := 1+h.random.Int64N(300), strings.Repeat(id+" ", words)
		b.Records, h.records[id][seq] = append(b.Records, Record{seq, day, "note", []byte(body)}), body
	}
	return h.store.Write(b)
}

func (h *history) newID() string { return fmt.Sprintf("%016x", h.random.Uint64()) }

func (h *history) check(t *testing.T) {
	t.Helper()
	for id, want := range h.records {
		found := 0
		for r, err := range h.store.Records(id) {
			if found++; err != nil || string(r.Body) != want[r.Seq] {
				t.Fatalf("record %d of %s is %q, %v", r.Seq, id, r.Body, err)
			}
		}
		if found != len(want) || ids(t, h.store, Filter{Search: id}) != id {
			t.Fatalf("%s has %d of %d records, or a search misses it", id, found, len(want))
		}
	}
}

func TestErasingBesideAWriterLeavesNoBytesAndLosesNothing(t *testing.T) {
	for seed := range *purgeSeeds {
		dir := t.TempDir()
		ours, theirs := newHistory(open(t, dir), 2*seed), newHistory(open(t, dir), 2*seed+1)
		var sessions []string
		for range 8 {
			sessions = append(sessions, ours.newID())
		}
		for turn := range 400 {
			check(t, ours.write(sessions[turn%len(sessions)]))
		}
		for i, id := range sessions[:4] {
			var writer sync.WaitGroup
			writer.Go(func() {
				other := theirs.newID()
				for range 40 {
					if err := theirs.write(other); err != nil {
						t.Error(err)
					}
				}
			})
			check(t, ours.store.Delete(id))
			if left := filesWith(dir, id); len(left) > 0 {
				t.Errorf("seed %d: session %d is still in %q", seed, i, left)
			}
			delete(ours.records, id)
			writer.Wait()
		}
		ours.check(t)
		theirs.check(t)
		checkIntegrity(t, ours.store)
	}
}

func TestAGapThatMovesDuringAPurgeIsZeroed(t *testing.T) {
	dir := t.TempDir()
	s := busyStore(t, dir)
	check(t, s.Purge())
	snapshot, pages, err := s.findUsedGaps()
	if check(t, err); len(pages) > 0 {
		t.Fatalf("a purge left the gaps of pages %v", pages)
	}
	// When a writer renumbers pages, old bytes arrive in a page that was clean in the snapshot. This does the same.
	const moved = "movedbytes"
	number := must(queryOne(s, "table", scanColumn[int], `SELECT rootpage FROM sqlite_schema WHERE name = 'facts'`))
	page := must(queryOne(s, "page", scanColumn[[]byte], `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number))
	copy(gapOf(page), moved)
	must(s.db.Exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number))
	must(s.db.Exec(`PRAGMA wal_checkpoint(PASSIVE)`))
	check(t, s.Write(session("later", "tent", 1)))

	check(t, s.zeroLastGaps(pages))
	check(t, snapshot.Rollback())
	check(t, s.truncateWAL())
	if left := filesWith(dir, moved); len(left) > 0 {
		t.Errorf("still in %q", left)
	}
	checkIntegrity(t, s)
}

func TestADatabaseWithPointerMapsIsPurgedWhole(t *testing.T) {
	dir := t.TempDir()
	s := busyStore(t, dir)
	must(s.db.Exec(`PRAGMA auto_vacuum = FULL; VACUUM`))
	check(t, s.Delete("private"))
	if left := filesWith(dir, marker); len(left) > 0 {
		t.Errorf("still in %q", left)
	}
	checkIntegrity(t, s)
}

func TestOnlyASoundPageHasAGap(t *testing.T) {
	for name, c := range map[string]struct {
		start []byte
		gap   int
	}{
		"a leaf with one cell":       {[]byte{13, 0, 0, 0, 1, 15, 0, 0, 15, 0}, 15<<8 - 10},
		"an empty leaf":              {[]byte{10, 0, 0, 0, 0, 16, 0, 0}, 4096 - 8},
		"an interior page":           {[]byte{5, 0, 0, 0, 1, 15, 0, 0, 0, 0, 0, 9, 15, 0}, 15<<8 - 14},
		"an overflow page":           {[]byte{0, 0, 0, 13, 1, 15, 0, 0, 15, 0}, 0},
		"the first page":             {[]byte("SQLite format 3"), 0},
		"a cell inside the gap":      {[]byte{13, 0, 0, 0, 1, 15, 0, 0, 14, 0}, 0},
		"cells beyond the page":      {[]byte{13, 0, 0, 0, 0, 17, 0, 0}, 0},
		"more pointers than can fit": {[]byte{13, 0, 0, 255, 255, 15, 0, 0}, 0},
	} {
		page := make([]byte, 4096)
		copy(page, c.start)
		if got := len(gapOf(page)); got != c.gap {
			t.Errorf("%s has a gap of %d bytes, not %d", name, got, c.gap)
		}
	}
}

func TestAStartDoesNotWaitForAnotherProcessesPurge(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	lock := s.purgeLock()
	check(t, lock.Lock())
	defer func() { _ = lock.Close() }()
	check(t, s.markUnpurged())
	open(t, dir)
	must(os.Stat(filepath.Join(dir, purgeMark)))
}
