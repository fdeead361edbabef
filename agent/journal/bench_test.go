package journal

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"chaperone/agent/vault"
	"chaperone/storage"
)

// importSession stores a task of about so many events, whose results draw on 20,000 words as unevenly as prose does.
func importSession(b *testing.B, store *storage.Store, n, size int) string {
	id, random := fmt.Sprint("session-", n), rand.NewZipf(rand.New(rand.NewPCG(uint64(n), 0)), 1.1, 1, 20_000)
	prose := func(words int) string {
		var text strings.Builder
		for range words {
			text.WriteString(strconv.FormatUint(random.Uint64()*2654435761%1e9+1e8, 36) + " ")
		}
		return text.String()
	}
	bodies := []Body{SessionStarted{Format: Format}, TaskStarted{Text: "Find a tent " + prose(5)}, PageOpened{URL: fmt.Sprintf("https://shop%d.example/", n%50)}}
	for len(bodies) < size-7 {
		bodies = append(bodies, call(strconv.Itoa(len(bodies)), "search_products", `{"about":"`+prose(30)+`"}`)...)
	}
	bodies = append(append(bodies, purchase("last", prose(3))...), TaskEnded{Ending: Done}, SessionEnded{})
	events := make([]Event, len(bodies))
	for i, body := range bodies {
		events[i] = Event{Seq: int64(i + 1), Time: time.Unix(1.8e9+int64(n), 0), Session: id, Body: body}
	}
	check(b, Import(store, events))
	return id
}

func measure(b *testing.B, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			check(b, work())
		}
	})
}

// BenchmarkHistory has 10,000 sessions with 1,000,000 events, which take a minute to store. Run it with
// -benchtime 1x, because each erasure happens once.
func BenchmarkHistory(b *testing.B) {
	dir := b.TempDir()
	store := open(b, dir)
	for n := range 10_000 {
		importSession(b, store, n, 100)
	}
	measure(b, "open", func() error {
		fresh := must(storage.Open(dir))
		must(0, Recover(fresh))
		must(fresh.Sessions(storage.Filter{Limit: 100}))
		must(fresh.Sites())
		return fresh.Close()
	})
	for name, f := range map[string]storage.Filter{
		"word in all": {Search: "tent"}, "two letters": {Search: "se"}, "three words": {Search: "find a tent"}, "phrase": {Search: "search_products"},
		"no match": {Search: "nowhere"}, "site": {Site: "https://shop7.example"}, "outcome": {Outcome: "unknown"},
	} {
		f.Limit = 100
		measure(b, "search/"+name, func() error { _, err := store.Sessions(f); return err })
	}
	benchmarkErasing(b, dir)
}

// benchmarkErasing erases from BenchmarkHistory's folder. The first erasure has the most to do, since it meets all that
// SQLite has left in the file so far.
func benchmarkErasing(b *testing.B, dir string) {
	store, next := open(b, dir), 0
	deleteNext := func() error { next++; return store.Delete(fmt.Sprint("session-", next)) }
	besideWriter(b, dir, "erase/the first session", deleteNext)
	besideWriter(b, dir, "erase/a later session", deleteNext)
	besideWriter(b, dir, "erase/a fact", func() error {
		return errors.Join(store.ForgetFact(must(store.AddFact("Likes nowhere")).ID), Erase(store, "Likes nowhere"))
	})
	long := importSession(b, store, 20_000, 100_000)
	besideWriter(b, dir, "erase/a session of 100,000 events", func() error { return store.Delete(long) })
	besideWriter(b, dir, "erase/all sessions", func() error { return store.DeleteBefore(time.Now().AddDate(100, 0, 0)) })
}

// besideWriter runs work once, while a session with its own connections commits an event every 2 ms, and reports the
// longest of those commits. SQLite's locks are the same between connections as between processes.
func besideWriter(b *testing.B, dir, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		j := must(Start(open(b, dir), vault.New(1), SessionStarted{}, nil))
		check(b, j.Commit(TaskStarted{}))
		done := make(chan error)
		b.ResetTimer()
		go func() { done <- work() }()
		var longest time.Duration
		for {
			select {
			case err := <-done:
				b.ReportMetric(float64(longest.Microseconds())/1000, "longest-write-ms")
				check(b, errors.Join(err, j.Close()))
				return
			case <-time.After(2 * time.Millisecond):
				began := time.Now()
				check(b, j.Commit(TaskInstructed{Text: "Go on."}))
				longest = max(longest, time.Since(began))
			}
		}
	})
}

// peakHeap is a writer that notes the most memory that was in use at any of its writes.
type peakHeap struct{ writes, most uint64 }

func (p *peakHeap) Write(data []byte) (int, error) {
	p.writes++
	if p.writes%20 == 1 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		p.most = max(p.most, stats.HeapAlloc)
	}
	return len(data), nil
}

func BenchmarkLongSession(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		store := open(b, b.TempDir())
		id := importSession(b, store, 0, size)
		measure(b, fmt.Sprint("load/", size), func() error { _, err := Load(store, id); return err })
		b.Run(fmt.Sprint("export/", size), func(b *testing.B) {
			var heap peakHeap
			check(b, Export(&heap, store, id))
			for b.Loop() {
				check(b, Export(io.Discard, store, id))
			}
			b.ReportMetric(float64(heap.most)/1e6, "peak-heap-MB")
		})
	}
}

// BenchmarkCall is the journal's share of one call, with its writing.
func BenchmarkCall(b *testing.B) {
	for name, result := range map[string]string{"small": `{"ok":true}`, "100 KB": `"` + strings.Repeat("A light tent for two. ", 4500) + `"`} {
		f := start(b, SessionStarted{})
		f.watch = nil
		events := call("1", "search_products", result)
		measure(b, "read/"+name, func() error { f.appendAll(events...); return nil })
		measure(b, "change/"+name, func() error { f.Append(events[0]); defer f.Append(events[2]); return f.Commit(events[1]) })
	}
}
