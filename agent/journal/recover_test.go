package journal

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/vault"
	"chaperone/storage"
)

var kills = flag.Int("kills", 24, "how many writing processes to kill")

func TestRecoveryClosesWhatWasOpen(t *testing.T) {
	for events, want := range map[int]Outcome{1: Cancelled, 2: Cancelled, 3: Cancelled, 4: Cancelled, 5: Unknown, 6: OK} {
		f := start(t, SessionStarted{})
		f.Append(TaskStarted{})
		bodies := purchase("1", "tent")
		bodies[3] = OrderChanged{core.Order{Key: "1", Call: "1", Origin: shop, State: core.OrderUnknown}} // as at the yes
		f.appendAll(bodies[:events]...)
		check(t, f.Flush())
		next := open(t, f.dir)
		if check(t, Recover(next)); !must(next.Session(f.ID())).Live {
			t.Fatal("a live session was closed")
		}
		check(t, f.store.Close())
		check(t, Recover(next))

		s, ended := newSummary(f.ID()), CallEnded{}
		for _, e := range must(Load(next, f.ID())) {
			if s.add(e); e.Body.Type() == ended.Type() {
				ended = e.Body.(CallEnded)
			}
		}
		line, inDoubt := must(next.Session(f.ID())), want == Unknown
		if ended.Outcome != want || len(s.calls)+len(s.cards) > 0 || line.Live || line.Ending != "failed" ||
			line.Unknown != (events > 4) || must(next.LeftUnknown(shop, "checkout")) != inDoubt || inDoubt && ended.Receipt.Shown.Total.Amount != "253.90" {
			t.Errorf("after %d events: %+v in %+v", events, ended, line)
		}
	}
}

const writerFolder = "JOURNAL_TEST_FOLDER"

// TestMain turns the test binary into a process that buys until it is killed, and prints what it has committed.
func TestMain(m *testing.M) {
	dir := os.Getenv(writerFolder)
	if dir == "" {
		os.Exit(m.Run())
	}
	store := must(storage.Open(dir))
	j := must(Start(store, vault.New(1), SessionStarted{}, nil))
	for i, err := 0, Recover(store); ; i++ {
		events := purchase(strconv.Itoa(i), "tent")
		j.appendAll(events[:4]...)
		if must(0, err); i%7 == 3 {
			_ = store.Purge()
		}
		must(0, j.Commit(events[4]))
		must(fmt.Println(j.ID(), j.Seq()))
		j.Append(events[5])
		if i%4 == 3 {
			time.Sleep(5 * time.Millisecond) // SQLite has no queue, so a writer that never pauses starves the others
		}
	}
}

// Three processes at a time share a folder that none has created yet, and recover each other's sessions.
func TestKilledWritersLoseNothingThatTheyCommitted(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	committed := map[string]int64{}
	for len(committed) < *kills {
		writers := map[*exec.Cmd]*bufio.Scanner{}
		for range min(3, *kills-len(committed)) {
			writer := exec.CommandContext(t.Context(), must(os.Executable()))
			writer.Env, writer.Stderr = append(os.Environ(), writerFolder+"="+dir), os.Stderr
			writers[writer] = bufio.NewScanner(must(writer.StdoutPipe()))
			check(t, writer.Start())
		}
		for writer, lines := range writers {
			id, seq := "", int64(0)
			for left := random.IntN(10); lines.Scan(); left-- {
				if must(fmt.Sscan(lines.Text(), &id, &seq)); left == 0 {
					check(t, writer.Process.Kill())
				}
			}
			_ = writer.Wait()
			if id == "" || writer.ProcessState.ExitCode() == 2 {
				t.Fatal("a writer failed by itself")
			}
			committed[id] = seq
		}
	}
	store := open(t, dir)
	check(t, Recover(store))
	for id, seq := range committed {
		events := must(Load(store, id))
		last := events[len(events)-1]
		if last.Seq != int64(len(events)) || last.Seq <= seq || last.Body != (SessionEnded{Recovered: true}) || events[seq-1].Body.Type() != "call.sent" {
			t.Errorf("committed %d, and stored %d events that end in %+v", seq, len(events), last)
		}
	}
	// This file makes the next Open check the whole database.
	check(t, os.WriteFile(filepath.Join(dir, "chaperone.db.check"), nil, 0o600))
	if notice := store.Notice + open(t, dir).Notice; notice != "" {
		t.Error(notice)
	}
}
