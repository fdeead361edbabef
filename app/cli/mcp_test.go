package cli_test

import (
	"context"
	"os"
	"os/exec"
	"testing"

	"chaperone/browser/browsertest"
)

const readOnly = "readOnlyHint: true"

func TestTheOfficialClientUsesAPageBehindTheGate(t *testing.T) {
	const offer = `<script>const offer = (name, description = name) => document.modelContext.registerTool({ name, description, execute() {} })</script>`
	for _, negotiation := range []string{"legacy", "auto"} {
		t.Run(negotiation, func(t *testing.T) {
			m := newMachine(t)
			site := browsertest.Serve(t, browsertest.Page(offer,
				browsertest.Tool{Name: "checkout"},
				browsertest.Tool{Name: "get_text", Hints: readOnly, Schema: `{"properties":{"n":{"type":"integer"},"any":true}}`, Execute: `({ n }) => 'x'.repeat(n)`},
				browsertest.Tool{Name: "get_account", Hints: readOnly + ", sensitiveHint: true",
					Execute: `() => (offer('get_parcel', 'To 14 Quillfeather Lane'), { street: '14 Quillfeather Lane' })`},
				browsertest.Tool{Name: "get_slowly", Hints: readOnly,
					Execute: `(_, { signal }) => new Promise(() => { signal.onabort = () => offer('get_aborted'); offer('get_begun') })`},
				browsertest.Tool{Name: "review.get_page", Hints: readOnly, Execute: `() => 'dotted'`},
				browsertest.Tool{Name: "open_page", Hints: readOnly, Execute: `() => 'own'`},
				browsertest.Tool{Name: "call_tool", Hints: readOnly, Execute: `() => "the page's"`},
				browsertest.Tool{Name: "get_odd", Hints: readOnly, Schema: `{"type":"strnig","required":7}`},
				browsertest.Tool{Name: "dump_state", Hints: readOnly + ", debugging: true"},
			))
			ctx, cancel := context.WithTimeout(t.Context(), 3*browsertest.Patience)
			defer cancel()
			client := exec.CommandContext(ctx, "node", "testdata/mcp/client.js", os.Args[0], site.URL, negotiation)
			client.Env = m.env
			if out, err := client.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%.3000s", err, out)
			}
			if ran := append(site.Ran("checkout"), site.Ran("dump_state")...); len(ran) > 0 {
				t.Errorf("the client ran what it may not: %q", ran)
			}
		})
	}
}

func TestTheServerEndsWithItsInputOrSaysWhyItCannotStart(t *testing.T) {
	m := newMachine(t)
	m.run(0, "", "mcp", "--headless")
	m.env = append(m.env, "CHAPERONE_BROWSER=/no/such/browser")
	p := m.start(nil, "mcp", "--headless")
	if status := p.status(); status != 2 || p.printed() != "" {
		t.Errorf("status %d, and printed %q", status, p.printed())
	}
	holds(t, p.err.String(), "/no/such/browser")
}
