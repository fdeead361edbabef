package storage

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The search index drops the letters that a word shares with the one before it, so files are searched for the tail.
const marker, markerTail = "zqxjkvwprivate", "xjkvwprivate"

func filesWithMarker(dir string) (names []string) {
	for _, path := range must(filepath.Glob(filepath.Join(dir, databaseFile+"*"))) {
		// Closing the database itself would drop SQLite's locks, which no other process here relies on.
		if bytes.Contains(must(os.ReadFile(path)), []byte(markerTail)) {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

// busyStore has the session "private" written in turns with another, so that their rows share and split pages.
func busyStore(t *testing.T, dir string) *Store {
	s := open(t, dir)
	for turn := range 10 {
		for _, id := range []string{"private", "kept"} {
			word := map[string]string{"private": marker, "kept": "tent"}[id]
			b := session(id, word+strings.Repeat(" pad", turn*37%300), 5*turn)
			b.New = turn == 0
			if id == "kept" {
				b.Session.Updated = day.Add(time.Hour)
			}
			check(t, s.Write(b))
		}
	}
	return s
}

func TestErasingRemovesTheBytes(t *testing.T) {
	for name, erase := range map[string]func(*Store) error{
		"a session":  func(s *Store) error { return s.Delete("private") },
		"retention":  func(s *Store) error { return s.DeleteBefore(day.Add(time.Minute)) },
		"everything": func(s *Store) error { must(s.AddFact(marker)); return s.EraseAll() },
		"a rewrite": func(s *Store) error {
			check(t, s.Rewrite("private", func(iter.Seq2[Record, error]) (Batch, error) { return session("private", "gone", 100), nil }))
			return s.Purge()
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := busyStore(t, dir)
			ids(t, open(t, dir), Filter{}) // a second user of the folder, at rest
			if len(filesWithMarker(dir)) == 0 {
				t.Fatal("the marker was never stored")
			}
			check(t, erase(s))
			if left := filesWithMarker(dir); len(left) > 0 {
				t.Errorf("still in %q", left)
			}
			if got := ids(t, s, Filter{Search: "tent"}); got != "kept" && name != "everything" {
				t.Errorf("a search finds %q", got)
			}
		})
	}
}

func TestForgettingAFactRemovesItsBytes(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	for _, forget := range []func(id int64) error{s.ForgetFact, func(id int64) error { return s.EditFact(id, "other") }} {
		fact := must(s.AddFact("Likes " + marker))
		for i := range 50 {
			must(s.AddFact(fmt.Sprint(fact.ID, i, strings.Repeat(" pad", 40))))
		}
		check(t, forget(fact.ID))
		if left := filesWithMarker(dir); len(left) > 0 {
			t.Errorf("still in %q", left)
		}
	}
}

func TestAnErasureThatWasCutOffIsFinishedAtTheNextStart(t *testing.T) {
	dir := t.TempDir()
	s := busyStore(t, dir)
	check(t, s.Rewrite("private", func(iter.Seq2[Record, error]) (Batch, error) { return session("private", "gone", 100), nil }))
	check(t, s.markUnpurged())
	open(t, dir)
	if left := filesWithMarker(dir); len(left) > 0 {
		t.Errorf("still in %q", left)
	}
}

// Rows that grow and shrink make SQLite move their neighbours, and it leaves the old copies in the page's unused space.
// With these seeds, secure_delete alone leaves some.
func TestErasingRemovesCopiesOfRowsThatWereMoved(t *testing.T) {
	for _, seed := range []uint64{1, 4} {
		dir, random := t.TempDir(), rand.New(rand.NewPCG(1, seed))
		s := open(t, dir)
		for turn := range 200 {
			id, word := "kept", "tent"
			if turn%2 == 0 {
				id, word = "private", marker
			}
			b := session(id, word, 0)
			b.New = turn < 2
			for range 10 {
				b.Records = append(b.Records, Record{random.Int64N(400), day, "note", []byte(strings.Repeat(word+" ", 1+random.IntN(40+10*int(seed))))})
			}
			check(t, s.Write(b))
		}
		check(t, s.Delete("private"))
		if left := filesWithMarker(dir); len(left) > 0 {
			t.Errorf("still in %q", left)
		}
	}
}
