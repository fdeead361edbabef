package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

var day = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// session is a closed session that has text in its title, its records, its search text and its picture.
func session(id, text string, records int) Batch {
	b := Batch{New: true, Session: Session{ID: id, Title: text, Started: day, Updated: day}, Text: &text, Pictures: map[int64][]byte{1: []byte(text)}}
	for seq := range int64(records) {
		b.Records = append(b.Records, Record{seq + 1, day, "note", fmt.Appendf(nil, `{"text":%q}`, text)})
	}
	return b
}

func ids(t testing.TB, s *Store, f Filter) string {
	t.Helper()
	found, err := s.Sessions(f)
	check(t, err)
	var list []string
	for _, line := range found {
		list = append(list, line.ID)
	}
	return strings.Join(list, " ")
}

func TestTheFolderIsItsOwnersAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	dir := filepath.Join(t.TempDir(), "dätä ?#%20 folder")
	check(t, open(t, dir).Close())
	check(t, os.Chmod(filepath.Join(dir, databaseFile), 0o644)) // as a restored backup may be
	live := session("a", "tent", 1)
	live.Session.Live = true
	check(t, open(t, dir).Write(live))
	check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(s.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
	check(t, s.Close())
	before := must(os.ReadFile(filepath.Join(dir, databaseFile)))
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "update Chaperone") {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(filepath.Join(dir, databaseFile)))) {
		t.Error("the file changed")
	}
}

func TestADamagedDatabaseIsKeptAside(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"no database": func([]byte) []byte { return []byte("a shopping list, saved under the wrong name") },
		"cut short":   func(file []byte) []byte { return file[:len(file)/2] },
		"schema":      func(file []byte) []byte { clear(file[100:4096]); return file },
		"last pages":  func(file []byte) []byte { clear(file[len(file)/2:]); return file },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := open(t, dir)
			check(t, s.Write(session("a", "tent", 2000)))
			check(t, s.Close())
			path := filepath.Join(dir, databaseFile)
			damaged := damage(must(os.ReadFile(path)))
			check(t, os.WriteFile(path, damaged, 0o600))

			s = open(t, dir)
			if s.Notice == "" { // the damage shows only in use
				var failure error
				for _, failure = range s.Records("a") { //nolint:revive // only the last matters
				}
				if failure == nil || !strings.Contains(failure.Error(), "start Chaperone again") {
					t.Fatalf("got %v", failure)
				}
				check(t, s.Close())
				s = open(t, dir)
			}
			kept := must(filepath.Glob(filepath.Join(dir, "damaged-*", databaseFile)))
			if len(kept) != 1 || !bytes.Equal(must(os.ReadFile(kept[0])), damaged) || !strings.Contains(s.Notice, filepath.Dir(kept[0])) {
				t.Fatalf("kept %q, and said %q", kept, s.Notice)
			}
			check(t, s.Write(session("a", "tent", 1)))
			check(t, s.EraseAll())
			if _, err := os.Stat(kept[0]); err == nil {
				t.Error("erasing everything left the damaged copy")
			}
		})
	}
}

func TestAFullDiskLosesNothingAndSaysSo(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, s.Write(session("a", "tent", 10)))
	s.db.SetMaxOpenConns(1) // the limit is the connection's
	must(s.db.Exec(`PRAGMA max_page_count = 1`))
	if err := s.Write(session("b", "stove", 2000)); err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v", err)
	}
	if got := ids(t, s, Filter{}); got != "a" {
		t.Errorf("sessions %q", got)
	}
	must(s.db.Exec(`PRAGMA max_page_count = 100000`))
	check(t, s.Write(session("b", "stove", 2000)))
}

func TestOnlyADeadWritersSessionsAreAdopted(t *testing.T) {
	dir := t.TempDir()
	writer, other := open(t, dir), open(t, dir)
	live := session("a", "tent", 1)
	live.Session.Live = true
	check(t, writer.Write(live))
	if adopted := append(must(other.AdoptDead()), must(writer.AdoptDead())...); len(adopted) > 0 {
		t.Errorf("adopted %q", adopted)
	}
	for _, err := range []error{other.Claim("a"), other.Delete("a"), other.EraseAll()} {
		if !errors.Is(err, ErrLive) {
			t.Errorf("got %v", err)
		}
	}
	check(t, writer.Close())
	if adopted := append(must(other.AdoptDead()), must(open(t, dir).AdoptDead())...); !reflect.DeepEqual(adopted, []string{"a"}) {
		t.Errorf("adopted %q", adopted)
	}
}

func TestRulesReplaceWhatTheyContradict(t *testing.T) {
	s := open(t, t.TempDir())
	for _, action := range []Action{Allow, MarkSensitive, Block, MarkSensitive} {
		check(t, s.SetRule(Rule{Origin: "o", Tool: "t", Action: action}))
	}
	if got := must(s.RulesFor("o")); len(got) != 2 || got[0].Action != Block || got[1].Action != MarkSensitive {
		t.Errorf("got %v", got)
	}
	if err := s.RemoveRule("o", "t", Allow); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	check(t, s.RemoveRule("o", "t", ""))
	if got := must(s.Rules()); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestFactsAndSettingsLast(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	const fact = `Size 42'); DROP TABLE facts; --`
	first := must(s.AddFact(fact))
	if again := must(s.AddFact(fact)); again != first {
		t.Errorf("%v, then %v", first, again)
	}
	check(t, s.SetSetting("days", 30))
	check(t, s.Close())
	s = open(t, dir)
	days, unset := 0, 7
	check(t, errors.Join(s.Setting("days", &days), s.Setting("other", &unset)))
	if facts := must(s.Facts()); !reflect.DeepEqual(facts, []Fact{first}) || days != 30 || unset != 7 {
		t.Errorf("got %v, %d, %d", facts, days, unset)
	}
	if err := s.ForgetFact(99); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
