package tour

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app/apptest"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
)

var record = flag.Bool("record", false, "make tour.jsonl anew")

func TestMain(m *testing.M) { browsertest.Main(m) }

func startShop(t *testing.T, o demo.Options) *demo.Shops {
	shops, err := demo.Start(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = shops.Close() })
	return shops
}

// shopper signs in at the hand-over of that number, and presses that button of the shop's sheet after a yes to the
// purchase.
func shopper(t *testing.T, s *apptest.Stage, shop string, signsInAt int, button string) apptest.Person {
	handOvers := 0
	return func(p prompt.Prompt) string {
		tab := s.Browser.TabAt(t, shop)
		switch {
		case p.Question != nil:
			handOvers++
			if handOvers == signsInAt {
				s.Browser.Click(t, tab, "#sign")
				s.Browser.Tool(t, tab, "list_orders")
			}
			return "done"
		case p.Card.Kind == journal.KindConsequential:
			go s.Browser.Click(t, tab, button)
		case p.Card.Tool == "add_to_cart":
			return string(journal.ForTask)
		}
		return string(journal.Allow)
	}
}

func lastWords(s *apptest.Stage) string {
	said := apptest.All[journal.ModelReplied](s)
	return said[len(said)-1].Text
}

func TestTheTourBuysATentWithThePersonsDecisionsAndNoModel(t *testing.T) {
	shops := startShop(t, demo.Options{})
	s := apptest.New(t, "")
	s.Answer(shopper(t, s, shops.Main, 2, "#place-order"))
	if err := Play(t.Context(), s.Session, shops.Main, 0); err != nil {
		t.Fatal(err)
	}
	orders := shops.MainShop.State().Orders
	if len(orders) != 1 || orders[0].Total != 25390 || orders[0].Address.City != "Rotterdam" || !strings.Contains(lastWords(s), "253.90") {
		t.Errorf("the orders are %+v, and the last words %q", orders, lastWords(s))
	}
	if kinds := s.Kinds(); kinds != "change sensitive consequential" || len(s.Model.Requests()) > 0 {
		t.Errorf("the cards were %q, and the model was asked %d times", kinds, len(s.Model.Requests()))
	}
	s.End()
	if s.OnDisk("Tidewater") != "" || strings.Contains(string(recorded), "Tidewater") {
		t.Error("the address was kept")
	}
}

func TestTheTourEndsTruthfullyAtANo(t *testing.T) {
	for name, person := range map[string]func(*apptest.Stage, string) apptest.Person{
		"on a card":           func(*apptest.Stage, string) apptest.Person { return apptest.Says(journal.Deny) },
		"in the shop's sheet": func(s *apptest.Stage, shop string) apptest.Person { return shopper(t, s, shop, 1, "#cancel-order") },
	} {
		t.Run(name, func(t *testing.T) {
			shops := startShop(t, demo.Options{})
			s := apptest.New(t, "")
			s.Answer(person(s, shops.Main))
			if err := Play(t.Context(), s.Session, shops.Main, 0); err != nil || lastWords(s) != saidNo || len(shops.MainShop.State().Orders) > 0 {
				t.Errorf("it ended with %v and %q", err, lastWords(s))
			}
		})
	}
}

// saying adds words to a step that calls a tool.
func saying(text, tool string, input any) modeltest.Step {
	return func(turn *modeltest.Turn) {
		turn.Header().Set("Content-Type", "text/event-stream")
		_, _ = fmt.Fprintf(turn, "data: {\"choices\":[{\"delta\":{\"content\":%q}}]}\n\n", text)
		modeltest.Call(tool, input)(turn)
	}
}

func TestRecord(t *testing.T) {
	if !*record {
		t.Skip("give -record to make the recording anew")
	}
	shops := startShop(t, demo.Options{Port: 47810})
	s := apptest.New(t, shops.Main)
	s.Answer(shopper(t, s, shops.Main, 1, "#place-order"))
	s.Model.Add(
		saying("I will look at what the shop has. Reading needs no yes from you.", "search_products", `{"query":"two-person tent","max_price":300}`),
		modeltest.Call("compare_products", `{"skus":["ridge-2-ul","fjell-2","meadow-2"]}`),
		saying("The **Ridge 2 UL** is the lightest of them: 1.4 kg, for €249. Putting it in the cart changes something, so you are asked.",
			"add_to_cart", `{"sku":"ridge-2-ul"}`),
		saying("Your work address is in your account. I cannot click or type, so signing in is yours to do.",
			"hand_over", `{"reason":"Press “Sign in” at the top of the shop. The practice account needs no password."}`),
		modeltest.Call("open_account", nil),
		saying("The shop marks your addresses as private. I will get a stand-in for each value, and History keeps none of them.", "get_addresses", nil),
		modeltest.Func(func(r modeltest.Request) modeltest.Step {
			_, work, _ := strings.Cut(r.LastResult(), `"work":`)
			return modeltest.Call("set_delivery_address", strings.SplitAfter(work, `"}`)[0])
		}),
		saying("A purchase always asks, and shows the cart as the shop reports it. After that, the shop wants a click of its own.", "checkout", nil),
		modeltest.Say("Ordered: one **Ridge 2 UL**, to your work address, for €253.90 with delivery. No money moved.\n\n"+
			"That was the tour. In History you can step through it, or run it again."),
	)
	task := agent.Task{Text: "Get me a light two-person tent under 300 EUR, sent to my work address", Budget: &core.Money{Amount: "300.00", Currency: "EUR"}}
	if err := s.Agent.Run(t.Context(), task); err != nil || len(shops.MainShop.State().Orders) != 1 || !strings.HasPrefix(lastWords(s), "Ordered") {
		t.Fatalf("the task left its script: it ended with %v and %q", err, lastWords(s))
	}
	s.End()
	var out strings.Builder
	if err := journal.Export(&out, s.App.Store, s.ID); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("tour.jsonl", []byte(out.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheToursLastWordsAreTrueOfACartThatThePersonChanged(t *testing.T) {
	for name, c := range map[string]struct{ added, want string }{
		"within the budget": {"merino-beanie", "not the one in the recording"},
		"past the budget":   {"fjell-2", "more than the budget of 300.00 EUR"},
	} {
		t.Run(name, func(t *testing.T) {
			shops := startShop(t, demo.Options{})
			s := apptest.New(t, "")
			usual := shopper(t, s, shops.Main, 1, "#place-order")
			s.Answer(func(p prompt.Prompt) string {
				if p.Card != nil && p.Card.Kind == journal.KindSensitive {
					s.Browser.Invoke(t.Context(), s.Browser.Tool(t, s.Browser.TabAt(t, shops.Main), "add_to_cart"), []byte(`{"sku":"`+c.added+`"}`), nil)
				}
				return usual(p)
			})
			if err := Play(t.Context(), s.Session, shops.Main, 0); err != nil || !strings.Contains(lastWords(s), c.want) {
				t.Errorf("it ended with %v and %q", err, lastWords(s))
			}
		})
	}
}
