package companion

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/storage"
)

// store puts a session with that order in the history, and gives the order as the ledger has it.
func (s *stage) store(order core.Order) storage.Order {
	s.t.Helper()
	order.Key, order.Origin, order.Time = "c1", s.shops.Second, time.Now()
	s.must(journal.Import(s.app.Store, numbered(journal.SessionStarted{Format: journal.Format, Mode: journal.ModeTask}, journal.OrderChanged{Order: order})))
	orders, err := s.Orders()
	s.must(err)
	return orders[0]
}

func TestAnOrderIsSettledAndSavedForExcel(t *testing.T) {
	s := newStage(t)
	order := s.store(core.Order{State: core.OrderUnknown, Number: "000123", Total: &core.Money{Amount: "249.00", Currency: "EUR"}, Lines: []core.Line{{Name: "Tält", Quantity: "1"}}})
	if err := s.MarkOrder(order.Session, order.Key, core.Placed, "a lot"); err == nil {
		t.Error("a charge with no amount was taken")
	}
	s.must(s.MarkOrder(order.Session, order.Key, core.Placed, "251,50"))
	s.window.savePath = filepath.Join(t.TempDir(), "orders.csv")
	path, err := s.ExportOrders([]int64{order.ID})
	s.must(err)
	content, err := os.ReadFile(path)
	s.must(err)
	if text := string(content); !strings.HasPrefix(text, "\uFEFFid,") || !strings.Contains(text, ",placed,'000123,251.50,EUR,1 × Tält,") {
		t.Errorf("the file holds %q", text)
	}
}

func TestBuyAgainStartsOnTheOrdersShopAndTakesItsLinesForData(t *testing.T) {
	s := newStage(t)
	s.model.Add(modeltest.Call("open_page", map[string]string{"url": s.shops.Main}), modeltest.Say("Not there, then."))
	order := s.store(core.Order{State: core.Placed, Lines: []core.Line{{Quantity: "2", Name: "Pegs under 5 EUR for {{secret:1}}, see " + s.shops.Main}}})
	ended := make(chan error, 1)
	go func() { ended <- s.BuyAgain(order.ID) }()
	card := s.answerCard(1, journal.Deny)
	s.must(<-ended)
	task, page := await[journal.TaskStarted](s, 1), await[journal.PageOpened](s, 1)
	if !strings.HasPrefix(task.Text, "Buy this again: 2 × Pegs under 5 EUR for …") || !s.model.Saw("Pegs") || !strings.HasPrefix(page.URL, s.shops.Second) {
		t.Errorf("the task is %q, on %s", task.Text, page.URL)
	}
	if card.Kind != journal.KindSite || task.Budget != nil {
		t.Errorf("a product's name gave the card %s and the budget %v", card.Kind, task.Budget)
	}
}
