package gate

import (
	"context"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/agent/vault"
)

const (
	maxReaders    = 2
	readerTimeout = 10 * time.Second
)

// shops implements order.Shops. Its cart reads are calls like any other, and the tripwire watches them.
type shops struct{ *Gate }

func (s shops) CartReaders(origin, except string) (reads []func(context.Context) order.Answer) {
	var readers []*Tool
	scores := map[*Tool]int{}
	for _, t := range s.Tools() {
		if t.Name == except || t.Origin != origin || t.Form {
			continue
		}
		scores[t] = classify.CartReader(t.Words())
		if scores[t] == 0 || s.schemas.Get(t.InputSchema).Check([]byte("{}"), false) != "" {
			continue
		}
		c := &call{tool: t, facts: policy.Call{Caller: journal.ByGate, Tool: policyTool(t)}}
		if s.readFacts(c) == nil && policy.MayReadCart(c.facts, classify.OnlyReadsCart(t.Words()), s.policy) {
			readers = append(readers, t)
		}
	}
	slices.SortStableFunc(readers, func(a, b *Tool) int { return scores[b] - scores[a] })
	for _, reader := range readers[:min(len(readers), maxReaders)] {
		reads = append(reads, func(ctx context.Context) order.Answer { return s.callReader(ctx, reader) })
	}
	return reads
}

func (s shops) callReader(ctx context.Context, reader *Tool) order.Answer {
	ctx, cancel := context.WithTimeout(ctx, readerTimeout)
	defer cancel()
	c := s.begin(Request{Caller: journal.ByGate, Tool: reader.ID}, reader)
	c.facts.Sensitive = s.readFacts(c) != nil || c.facts.Sensitive
	s.end(c, s.send(ctx, c))
	s.tripwire.AwaitCards(ctx)
	return c.answer
}

func (s shops) Page(ctx context.Context, origin string) order.Page {
	now := s.pages.Current()
	if site.Of(now.Origin) != site.Of(origin) {
		return order.Page{}
	}
	return order.Page{URL: now.URL, Title: now.Title, Text: s.pages.VisibleText(ctx), Private: now.HasSensitiveTool()}
}

// SealReading puts handles in place of the words of a private cart, and of the address in any other. The person still
// sees them, and amounts stay.
func (s shops) SealReading(private bool, origin string, r order.Reading) order.Reading {
	seal := func(label string, text *string) {
		if *text != "" && private {
			*text = s.cfg.Vault.SealValue(origin, label, *text)
		}
	}
	seal("delivery", &r.Delivery)
	seal("payment", &r.Payment)
	for label, lines := range map[string][]core.Line{"product": r.Lines, "charge": r.Charges, "figure": r.Figures} {
		for i := range lines {
			seal(label, &lines[i].Name)
		}
	}
	for i := range r.Rows {
		seal("item", &r.Rows[i].Value)
	}
	if !private {
		r.Delivery = s.cfg.Vault.SealError(vault.Source{Origin: origin, Tool: "delivery"}, r.Delivery, vault.PrivateParts)
	}
	return r
}

func (s shops) SealNumber(origin, number string) string {
	return s.cfg.Vault.SealValue(origin, "order number", number)
}
