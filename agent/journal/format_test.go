package journal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/agent/vault"
	"chaperone/storage"
)

// The files in testdata are a data folder's database and its one session's export, with every event of format 1.
// They stand for what people have on their disks: never make them anew.
func TestAFormat1DatabaseOpensWithAllThatItHeld(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "chaperone.db"), must(os.ReadFile("testdata/format-1.db")), 0o600))
	store := open(t, dir)
	found := must(store.Sessions(storage.Filter{Search: "ridge", Site: shop}))
	if len(found) != 1 || found[0].Title != "Buy a tent" {
		t.Fatalf("found %+v", found)
	}
	id, want := found[0].ID, strings.ReplaceAll(string(must(os.ReadFile("testdata/format-1.jsonl"))), "\r", "")
	if got := exported(t, store, id); got != want || len(must(Load(store, id))) != strings.Count(want, "\n") {
		t.Errorf("exported %s", got)
	}
	var setting int
	check(t, store.Setting("example", &setting))
	if setting != 30 || must(store.Facts())[0].Fact != "Wears size 42" || must(store.Rules())[0].Action != storage.Block || len(must(store.Picture(id, 4))) == 0 {
		t.Error("a setting, fact, rule or picture is lost")
	}
	check(t, JudgeOldOrders(store, func(string, string) bool { return false }))
	if orders := must(store.Orders(storage.OrderFilter{Origin: shop})); len(orders) != 1 || !strings.HasPrefix(exported(t, store, id), want) {
		t.Errorf("the ledger has %+v, or an event has changed", orders)
	}
	check(t, must(Continue(store, vault.New(1), id, nil)).Close())
}

func TestAnImportedFormat1RecordingKeepsItsOrders(t *testing.T) {
	var events []Event
	for line := range strings.Lines(string(must(os.ReadFile("testdata/format-1.jsonl")))) {
		var event Event
		check(t, event.UnmarshalJSON([]byte(line)))
		events = append(events, event)
	}
	// The file has two receipts. The second time, it is the export of the first.
	for range 2 {
		store := open(t, t.TempDir())
		check(t, Import(store, events))
		if orders := must(store.Orders(storage.OrderFilter{WithPractice: true})); len(orders) != 2 || !orders[0].Practice {
			t.Fatalf("the ledger has %+v", orders)
		}
		events = must(Load(store, events[0].Session))
	}
}
