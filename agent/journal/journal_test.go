package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/vault"
	"chaperone/storage"
)

const shop = "https://shop.example"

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

func open(t testing.TB, dir string) *storage.Store {
	t.Helper()
	store, err := storage.Open(dir)
	check(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// A fixture is a running session in a data folder of its own.
type fixture struct {
	*Journal
	dir   string
	store *storage.Store
	vault *vault.Vault
	shown []Event
}

func start(t testing.TB, first SessionStarted) *fixture {
	f := &fixture{dir: t.TempDir(), vault: vault.New(1)}
	f.store = open(t, f.dir)
	f.Journal = must(Start(f.store, f.vault, first, func(e Event) { f.shown = append(f.shown, e) }))
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func exported(t testing.TB, store *storage.Store, id string) string {
	t.Helper()
	var out bytes.Buffer
	check(t, Export(&out, store, id))
	return out.String()
}

// call gives the events of a call that went well.
func call(id, tool, result string) []Body {
	return []Body{
		CallStarted{Call: id, Caller: ByModel, Tool: tool, ToolID: "t1", Origin: shop, Class: core.Read, Input: []byte(`{}`)},
		CallSent{Call: id},
		CallEnded{Call: id, Tool: tool, Outcome: OK, Result: []byte(result)},
	}
}

// purchase gives the events of a purchase, with text in all that a page or the model writes. The last is its end.
func purchase(id, text string) []Body {
	order := &core.Preview{Lines: []core.Line{{Name: text}}, Delivery: text, Total: &core.Money{Amount: "253.90", Currency: "EUR"}}
	return []Body{
		CallStarted{Call: id, Caller: ByModel, Tool: "checkout", ToolID: "t2", Origin: shop, Class: core.Consequential, Input: must(json.Marshal(text))},
		ApprovalAsked{ID: "card-" + id, Call: id, Kind: KindConsequential, Origin: shop, Tool: "checkout", Preview: order, Answers: []Answer{Allow, Deny}},
		ApprovalAnswered{ID: "card-" + id, Answer: Allow, By: InWindow},
		OrderChanged{core.Order{Key: id, Call: id, Origin: shop, State: core.Placed, Total: order.Total, Lines: order.Lines}},
		CallSent{Call: id},
		CallEnded{Call: id, Tool: "checkout", Outcome: OK, Result: must(json.Marshal(text)), Receipt: &Receipt{Origin: shop, Shown: order, By: InWindow}},
	}
}

func (j *Journal) appendAll(bodies ...Body) {
	for _, body := range bodies {
		j.Append(body)
	}
}

func TestWatchersAndHistorySeeOneOrder(t *testing.T) {
	f := start(t, SessionStarted{Mode: ModeTask})
	var writers sync.WaitGroup
	for w := range 4 {
		writers.Go(func() {
			for i := range 250 {
				if body := (TaskInstructed{Text: fmt.Sprint(w, " <é>\u009b ", i)}); i%50 == 0 {
					f.Record(body)
				} else {
					f.Append(body)
				}
			}
		})
	}
	writers.Wait()
	check(t, f.Close())
	stored := must(Load(f.store, f.ID()))
	if len(stored) != 1002 || stored[1001].Seq != 1002 || !reflect.DeepEqual(stored, f.shown) {
		t.Errorf("%d events stored, %d shown, or they differ", len(stored), len(f.shown))
	}
	for most, want := range map[int][]Event{0: nil, 3: stored[999:], 5000: stored} {
		if last := must(Last(f.store, f.ID(), most)); !reflect.DeepEqual(last, want) {
			t.Errorf("the last %d are %d events", most, len(last))
		}
	}
	if text := exported(t, f.store, f.ID()); !strings.Contains(text, `<é>\u009b`) {
		t.Errorf("the export is unreadable or unsafe to print: %.400s", text)
	}
	if f.Commit(TaskPaused{}) == nil {
		t.Error("an ended session took a change")
	}
}

func TestTheHistoryLineSumsASessionUp(t *testing.T) {
	f := start(t, SessionStarted{Mode: ModeTask})
	f.appendAll(TaskStarted{Text: "Buy a tent"}, PageOpened{URL: shop + "/tents?page=2", Title: "Shelters"})
	f.appendAll(call("1", "search_products", `{"name":"Ridge","about":"Light.\nWaterproof. Gr\u00f6\u00dfe 2"}`)...)
	f.appendAll(purchase("2", "pegs")...)
	f.appendAll(ModelReplied{Text: "It arrives on Friday."}, TaskEnded{Ending: Done})
	check(t, f.Flush())
	for _, words := range []string{"tent", "shelter", "search_products", "ridge", "waterproof", "größe", "friday"} {
		lines := must(f.store.Sessions(storage.Filter{Search: words, Site: shop, Outcome: "purchase"}))
		if len(lines) != 1 {
			t.Fatalf("%q finds %d sessions", words, len(lines))
		}
		if l := lines[0]; l.Title != "Buy a tent" || l.Calls != 2 || l.Ending != "done" || !l.Live || fmt.Sprint(l.Totals) != "[253.90 EUR]" {
			t.Fatalf("got %+v", l)
		}
	}
}

func TestAPageThatWasLeftBeforeTheFirstTaskIsNotStored(t *testing.T) {
	f := start(t, SessionStarted{Mode: ModeTask})
	f.Append(PageOpened{URL: "https://left.example/orders/A-7731", Title: "Order A-7731"})
	check(t, f.Flush())
	f.appendAll(PageOpened{URL: shop + "/?q=A-7731"}, ToolsChanged{Added: []Tool{{ID: "#1", Frame: shop + "/?q=A-7731"}, {ID: "#2", Name: "stays"}}})
	f.appendAll(PageOpened{URL: shop + "/front"}, ToolsChanged{Removed: []string{"#1"}}, TaskStarted{Text: "Buy a tent"}, PageOpened{URL: "https://later.example/"})
	check(t, f.Flush())
	stored := exported(t, f.store, f.ID())
	if strings.Contains(stored, "left.example") || strings.Contains(stored, "A-7731") || !strings.Contains(stored, "stays") ||
		!strings.Contains(stored, shop+"/front") || !strings.Contains(stored, "later.example") {
		t.Errorf("it stores %s", stored)
	}
	if site, events := must(f.store.Session(f.ID())).Site, strings.Count(stored, "\n"); site != shop || events != len(f.shown) {
		t.Errorf("it is filed under %s, with %d of %d events", site, events, len(f.shown))
	}
}

func TestASessionIsContinuedByOneWriterAtATime(t *testing.T) {
	f := start(t, SessionStarted{})
	f.appendAll(purchase("1", "tent")...)
	check(t, f.Flush())
	if _, err := Continue(f.store, f.vault, f.ID(), nil); !errors.Is(err, storage.ErrLive) {
		t.Errorf("got %v", err)
	}
	check(t, f.Close())
	j := must(Continue(f.store, f.vault, f.ID(), nil))
	j.appendAll(purchase("2", "stove")...)
	check(t, j.Close())
	if line, events := must(f.store.Session(f.ID())), must(Load(f.store, f.ID())); len(events) != 15 || len(line.Totals) != 2 || line.Live {
		t.Errorf("%d events in %+v", len(events), line)
	}
}

func TestAnExportImportsAsItWas(t *testing.T) {
	f := start(t, SessionStarted{})
	for _, zero := range Bodies {
		f.Append(filled(zero, "tent"))
	}
	check(t, f.Close())
	text := exported(t, f.store, f.ID())
	var events []Event
	for line := range strings.Lines(text) {
		events = append(events, Event{})
		check(t, json.Unmarshal([]byte(line), &events[len(events)-1]))
	}
	other := open(t, t.TempDir())
	check(t, Import(other, events))
	if got := exported(t, other, f.ID()); got != text {
		t.Errorf("got\n%s\nwant\n%s", got, text)
	}
	if err := Import(other, events); !errors.Is(err, storage.ErrExists) {
		t.Errorf("got %v", err)
	}
}

func TestLargeResultsAreStoredOnOneSafeLine(t *testing.T) {
	long := strings.Repeat("tent ", 2000)
	for _, result := range []string{`["` + long + "\u009b\"]", "[\r\n\"" + long + `"]`, `["` + long, strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)} {
		f := start(t, SessionStarted{})
		f.appendAll(call("1", "get", result)...)
		check(t, f.Close())
		text, stored := exported(t, f.store, f.ID()), must(Load(f.store, f.ID()))[3].Body.(CallEnded)
		if strings.Count(text, "\n") != 5 || strings.ContainsAny(text, "\r\u009b") || len(stored.Result) < len(long) || stored.Outcome != OK {
			t.Errorf("%.20q was stored as %.20q", result, stored.Result)
		}
	}
}

func TestAResultThatIsNoJSONDoesNotStopTheJournal(t *testing.T) {
	f := start(t, SessionStarted{})
	f.appendAll(call("1", "get", `{"cut": "sho`)...)
	check(t, f.Commit(CallSent{Call: "2"}))
	if text := exported(t, f.store, f.ID()); !strings.Contains(text, `"result":"{\"cut\": \"sho"`) {
		t.Errorf("got %s", text)
	}
}
