package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"chaperone/agent/gate/ending"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/policy"
	"chaperone/storage"
)

// After this many cards for one call, the cart is taken never to hold still.
const maxCards = 3

// yes is what the person agreed to. The tripwire, the ledger and the receipt all read it.
type yes struct {
	receipt journal.Receipt
	quote   order.Quote
	// spends is set when the card showed a purchase. No other yes lets an order past the tripwire.
	spends bool
}

// permit asks for each yes that the policy wants, and returns nil once the call may be sent.
func (g *Gate) permit(ctx context.Context, c *call, d policy.Decision) error {
	if d.Refusal != "" {
		return ending.Denied("%s", d.Refusal).Advise("Do not try it another way.")
	}
	for _, card := range d.Access {
		if _, err := g.askAbout(ctx, c, card, c.card(card), ""); err != nil {
			return err
		}
	}
	if c.tool != nil && c.tool.IsDerivedCheckout() {
		if err := g.prepareCheckout(ctx, c); err != nil {
			return err
		}
	}
	// Whether a value fits a schema tells something about it, so that is checked only now that it may go there.
	if c.filled {
		if err := g.checkSchema(c); err != nil {
			return err
		}
	}
	switch {
	case d.Card == nil:
		return nil
	case d.Card.Shows == policy.NoOrder:
		answer, err := g.askAbout(ctx, c, *d.Card, c.card(*d.Card), "")
		c.yes = &yes{receipt: journal.Receipt{Origin: c.facts.Origin, By: answer.By, At: time.Now().UTC()}}
		return err
	}
	return g.permitWithOrder(ctx, c, *d.Card)
}

// permitWithOrder shows the order as the shop reports it, and takes the yes only if the order is still the same.
func (g *Gate) permitWithOrder(ctx context.Context, c *call, card policy.Card) error {
	spends := card.Shows == policy.Purchase
	quote := g.firstQuote(ctx, c, spends)
	for asked := range maxCards {
		if err := c.stillPossible(ctx); err != nil {
			return err
		}
		shown, onCard, cardNow := quote, c.card(card), card
		if spends {
			var err error
			if shown, err = g.addPurchase(c, &cardNow, &onCard, quote); err != nil {
				return err
			}
		}
		if spends || shown.Reader != "" && len(shown.Lines) > 0 {
			onCard.Preview = &shown.Preview
		}
		if asked > 0 {
			onCard.Warnings = append(onCard.Warnings, "The order changed after your yes, so nothing was sent. This is the order now.")
		}
		answer, err := g.askAbout(ctx, c, cardNow, onCard, shown.Digest)
		if err != nil {
			return err
		}
		receipt := journal.Receipt{Origin: c.facts.Origin, Shown: onCard.Preview, By: answer.By, At: time.Now().UTC()}
		if onCard.Preview != nil {
			quote = g.quote(ctx, c, spends)
		}
		if quote.Digest == shown.Digest {
			c.yes = &yes{receipt: receipt, quote: shown, spends: spends}
			return g.enterOrder(ctx, c)
		}
	}
	return ending.Denied("the order kept changing while the card was shown, so nothing was sent")
}

func (c *call) stillPossible(ctx context.Context) error {
	if ctx.Err() != nil {
		return ending.Stopped
	} else if c.tool != nil && c.tool.IsGone() {
		return ending.Gone
	}
	return nil
}

// card words one of the policy's cards for a call.
func (c *call) card(card policy.Card) journal.ApprovalAsked {
	asked := journal.ApprovalAsked{
		Call: c.id, Kind: card.Kind, Origin: c.facts.Origin, Tool: c.facts.Name, Input: c.shownInput,
		Answers: card.Answers, Reason: card.Reason, Warnings: slices.Clip(card.Warnings),
	}
	if c.tool != nil {
		asked.Title, asked.Derived = c.tool.Title, c.tool.IsDerived()
	}
	return asked
}

// askAbout puts one of a call's own cards to the person, and applies what the answer allows beyond this call.
func (g *Gate) askAbout(ctx context.Context, c *call, card policy.Card, asked journal.ApprovalAsked, cartDigest string) (prompt.Answer, error) {
	var covered []policy.Tool
	if card.Grant != "" {
		asked.Covers = []string{card.Grant}
	} else if slices.Contains(card.Answers, journal.ForTask) {
		covered = policy.CoveredWith(c.facts.Tool, g.offeredTools())
		for _, t := range covered {
			asked.Covers = append(asked.Covers, t.Title)
		}
		asked.Covers = append(asked.Covers, "and later tools that browse or edit the cart")
	}
	q := prompt.Card{ApprovalAsked: asked, PersonOnly: card.PersonOnly}
	if c.tool != nil {
		q.Gone = c.tool.Gone()
	}
	if c.askedAgain {
		q.Warnings = append(q.Warnings, pageChangedWarning)
	}
	c.wasAsked = true
	a, err := g.person.AskOnce(ctx, c.Caller, q, cartDigest)
	if errors.Is(err, ending.Gone) && c.stillPossible(ctx) == nil {
		return a, ending.Interrupted // The tool is still there, so it was the asker who withdrew the card.
	}
	if err != nil {
		return a, err
	}
	g.policy.NoteYes(c.facts.Tool, card, a.Word, covered)
	switch a.Word {
	case journal.Always:
		err = g.cfg.Store.SetRule(storage.Rule{Origin: c.facts.Origin, Tool: c.facts.Name, Action: storage.Allow, Definition: c.facts.Definition})
	case journal.Share:
		g.share(c)
	}
	return a, err
}

func (g *Gate) offeredTools() (tools []policy.Tool) {
	for _, t := range g.Tools() {
		if !t.Debugging() {
			tools = append(tools, policyTool(t))
		}
	}
	return tools
}

// share cuts the session down before the values exist, since the model may put them into other words.
func (g *Gate) share(c *call) {
	c.shared = true
	g.pages.EndPictures()
	if !g.cfg.Journal.Reduced() {
		g.cfg.Journal.Record(journal.SessionReduced{Cause: journal.ReducedByShare, Origin: c.facts.Origin, Tool: c.facts.Name})
	}
}
