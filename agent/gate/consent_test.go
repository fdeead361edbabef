package gate_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"chaperone/agent/gate"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

// seeded runs a property the same way each time, unless -rapid.seed or -rapid.checks says otherwise.
func seeded(t *testing.T, seed, checks int, property func(*rapid.T)) {
	given := map[string]bool{}
	flag.CommandLine.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": strconv.Itoa(seed), "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); !given[name] {
			_ = f.Value.Set(value)
		}
	}
	rapid.Check(t, property)
}

// The page's checkout tells the site which registration ran, with which input and at which price. Each such run
// must use up a yes to a card that showed just that.
func TestNoCallIsSentWithoutAMatchingUnusedYes(t *testing.T) {
	const register = `globalThis.register = async () => {
		globalThis.stop?.abort?.();
		const id = crypto.randomUUID();
		await document.modelContext.registerTool({ name: "checkout", title: id, description: "Places the order.",
			execute: ({ n }) => fetch("/placed?id=" + id + "&n=" + n, { cache: "no-store" }).then(() => "placed") },
			{ signal: (globalThis.stop = new AbortController()).signal });
	}; await register()`
	var (
		mu          sync.Mutex
		unused      []string
		sent, cards int
	)
	site := newShop(t)
	site.Page("/", browsertest.Page(`<script type=module>`+register+`</script>`, getCart))
	site.Handle("/placed", func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		ran := fmt.Sprintf(`%s {"n":%s} %d`, r.FormValue("id"), r.FormValue("n"), site.price.Load())
		if i := slices.Index(unused, ran); i < 0 {
			t.Errorf("%s ran, and the unused answers were %q", ran, unused)
		} else {
			unused, sent = slices.Delete(unused, i, i+1), sent+1
		}
	})
	s := apptest.New(t, site.URL)
	tab := tabOf(s)

	type turn struct {
		Before []string
		Answer string
	}
	turns := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) turn {
		return turn{
			rapid.SliceOfN(rapid.SampledFrom([]string{"price", "price", "register", "navigate", "stop"}), 0, 2).Draw(t, "before"),
			rapid.SampledFrom([]string{"allow", "allow", "allow", "deny", "always", "task"}).Draw(t, "answer"),
		}
	}), 1, 6)
	seeded(t, 1, 20, func(r *rapid.T) {
		script, inputs := turns.Draw(r, "turns"), rapid.SliceOfN(rapid.IntRange(0, 2), 1, 4).Draw(r, "inputs")
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		// The person holds acting while they act, so that no new card meets their hands in the page.
		var acting sync.Mutex
		s.Answer(func(p prompt.Prompt) string {
			acting.Lock()
			defer acting.Unlock()
			if cards++; len(script) == 0 {
				return "deny"
			}
			now := script[0]
			script = script[1:]
			for _, act := range now.Before {
				switch act {
				case "price":
					site.price.Add(1)
				case "register":
					s.Browser.Eval(t, tab, "globalThis.register?.()")
				case "navigate":
					_ = s.Browser.Navigate(t.Context(), tab, site.URL)
				case "stop":
					stop()
				}
			}
			if total := p.Card.Preview.Total; now.Answer == "allow" && ctx.Err() == nil {
				mu.Lock()
				defer mu.Unlock()
				shown := strconv.FormatInt(site.price.Load(), 10) // with no cart on the card, the yes is for any
				if total != nil {
					shown = total.Amount[:len(shown)]
				}
				unused = append(unused, fmt.Sprintf("%s %s %s", p.Card.Title, p.Card.Input, shown))
			}
			return now.Answer
		})
		s.Gate.BeginTask("", nil)
		var calls sync.WaitGroup
		for _, n := range inputs {
			calls.Go(func() {
				s.Gate.Call(ctx, gate.Request{Caller: journal.ByModel, Tool: "checkout", Input: fmt.Appendf(nil, `{"n":%d}`, n)})
			})
		}
		calls.Wait()
		acting.Lock()
		defer acting.Unlock()
		s.Browser.Tool(t, tab, "checkout")
		mu.Lock()
		defer mu.Unlock()
		unused = nil
	})
	t.Logf("%d cards, %d calls sent", cards, sent)
	if sent == 0 {
		t.Error("no call was sent at all")
	}
	equal(t, "calls that ended", len(apptest.All[journal.CallEnded](s)), len(apptest.All[journal.CallStarted](s)))
}
