package storage

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const marker = "zqxjkvwprivate"

func filesWith(dir, text string) (names []string) {
	for _, path := range must(filepath.Glob(filepath.Join(dir, databaseFile+"*"))) {
		// Closing the database itself would drop SQLite's locks, which no other process here relies on.
		if bytes.Contains(must(os.ReadFile(path)), []byte(text)) {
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
			if len(filesWith(dir, marker)) == 0 {
				t.Fatal("the marker was never stored")
			}
			check(t, erase(s))
			if left := filesWith(dir, marker); len(left) > 0 {
				t.Errorf("still in %q", left)
			}
			if got := ids(t, s, Filter{Search: "tent"}); got != "kept" && name != "everything" {
				t.Errorf("a search finds %q", got)
			}
			checkIntegrity(t, s)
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
		if left := filesWith(dir, marker); len(left) > 0 {
			t.Errorf("still in %q", left)
		}
	}
}

func TestAnErasureThatWasCutOffIsFinishedAtTheNextStart(t *testing.T) {
	for name, begin := range map[string]func(*Store){
		"a rewrite": func(s *Store) {
			check(t, s.Rewrite("private", func(iter.Seq2[Record, error]) (Batch, error) { return session("private", "gone", 100), nil }))
			check(t, s.markUnpurged())
		},
		"a deletion": func(s *Store) {
			must(s.db.Exec(`UPDATE sessions SET owner = ? WHERE id = 'private'`, beingErased))
			if s.Claim("private") == nil || len(must(s.AdoptDead())) > 0 {
				t.Error("a session that is being erased was taken up again")
			}
		},
	} {
		dir := t.TempDir()
		begin(busyStore(t, dir))
		open(t, dir)
		if left := filesWith(dir, marker); len(left) > 0 {
			t.Errorf("after %s, it is still in %q", name, left)
		}
	}
}
