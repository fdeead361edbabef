package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"chaperone/agent/gate/ending"
	"chaperone/agent/policy"
)

// toolReturnWait is how long the next page may take to offer a tool again.
const toolReturnWait = 3 * time.Second

const pageChangedWarning = "The page changed while you were asked, so nothing was sent. This is how things stand now."

// permitAcrossPages is permit for a page's tool. A card is for one document, so it is withdrawn when the person opens
// another, such as the shop's cart. If that page offers the very same tool, they are asked again from the start.
func (g *Gate) permitAcrossPages(ctx context.Context, c *call) error {
	unread := c.facts
	for tries := 1; ; tries++ {
		if err := g.readFacts(c); err != nil {
			return err
		}
		before := g.pages.Current()
		err := g.permit(ctx, c, policy.Decide(c.facts, g.policy))
		if !errors.Is(err, ending.Gone) || !c.wasAsked || tries == maxCards || g.pages.Settle(ctx) != nil {
			return err
		}
		if now := g.pages.Current(); now.Document == before.Document && now.URL == before.URL {
			return err
		}
		same := g.awaitSameTool(ctx, c.tool)
		if same == nil {
			return err
		}
		g.orders.CartMayHaveChanged()
		c.tool, c.facts, c.yes, c.askedAgain = same, unread, nil, true
	}
}

// awaitSameTool gives the current page's tool with the origin and the definition of one that has gone, or nil.
func (g *Gate) awaitSameTool(ctx context.Context, gone *Tool) (same *Tool) {
	isSame := func(t *Tool) bool {
		return t.Origin == gone.Origin && t.Name == gone.Name && t.Source == gone.Source && t.Definition() == gone.Definition() && !t.IsGone()
	}
	g.pages.Await(ctx, toolReturnWait, func() bool {
		tools := g.Tools()
		if i := slices.IndexFunc(tools, isSame); i >= 0 {
			same = tools[i]
		}
		return same != nil
	})
	return same
}
