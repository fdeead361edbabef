package app

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/storage"
)

// openOldOrders opens a database of format 1, whose history counts each of its sessions as paid. It stands for what
// people have on their disks: never make it anew.
func openOldOrders(t *testing.T) *App {
	t.Helper()
	home := t.TempDir()
	t.Setenv("CHAPERONE_HOME", home)
	old, err := os.ReadFile("testdata/format-1-orders.db")
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "chaperone.db"), old, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return reopenHome(t)
}

func reopenHome(t *testing.T) *App {
	t.Helper()
	a, err := Open()
	if err != nil || a.Store.Notice != "" {
		t.Fatal(err, a)
	}
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func ledgerOf(t *testing.T, a *App, filter storage.OrderFilter) []storage.Order {
	t.Helper()
	orders, err := a.Store.Orders(filter)
	if err != nil {
		t.Fatal(err)
	}
	return orders
}

func TestTheReceiptsOfFormat1AreJudgedAnewOnce(t *testing.T) {
	openOldOrders(t)
	a := reopenHome(t)
	var got []string
	for _, o := range ledgerOf(t, a, storage.OrderFilter{WithPractice: true}) {
		session, _ := a.Store.Session(o.Session)
		title := session.Title
		if session.Mode != string(journal.ModeTask) {
			title = session.Mode
		}
		got = append(got, fmt.Sprint(title, ": ", o.State, " ", o.Total, ", spent ", session.Totals, ", unknown ", session.Unknown))
	}
	slices.Sort(got)
	want := []string{
		"declined: not_placed 249.00 EUR, spent [], unknown false",
		"imported: placed 251.00 EUR, spent [], unknown false",
		"named by the model: placed <nil>, spent [], unknown false",
		"placed: placed 251.00 EUR, spent [251.00 EUR], unknown false",
		"practice: placed 249.00 EUR, spent [], unknown false",
		"replay: placed 251.00 EUR, spent [], unknown false",
		"review: not_placed 249.00 EUR, spent [], unknown false",
		"silent: unknown 249.00 EUR, spent [], unknown true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if counted := ledgerOf(t, a, storage.OrderFilter{}); len(counted) != 5 {
		t.Errorf("%d orders are not for practice, want 5", len(counted))
	}
}

func TestAMarkReachesTheLedgerTheHistoryAndTheJournal(t *testing.T) {
	a := openOldOrders(t)
	o := ledgerOf(t, a, storage.OrderFilter{State: core.OrderUnknown})[0]
	if _, err := a.MarkOrder(o.ID, core.OrderUnknown, nil); err == nil {
		t.Error("an order was marked as unknown")
	}
	for _, total := range []*core.Money{{Amount: "260"}, nil} {
		if _, err := a.MarkOrder(o.ID, core.Placed, total); err != nil {
			t.Fatal(err)
		}
	}
	session, _ := a.Store.Session(o.Session)
	last, _ := journal.Last(a.Store, o.Session, 1)
	if told := last[0].Body.(journal.OrderChanged).Order; session.Unknown || fmt.Sprint(session.Totals) != "[260.00 EUR]" || !told.Marked || told.Total.Amount != "260.00" {
		t.Errorf("the history has %+v, and the journal %+v", session, told)
	}
}
