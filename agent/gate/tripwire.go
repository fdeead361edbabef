package gate

import (
	"context"
	"net/url"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
	"chaperone/browser"
)

const (
	// afterCall is how long the tripwire stays armed after a call.
	afterCall = 2 * time.Second
	// lastWord is how long after a call Close still listens for its requests, and fails them.
	lastWord = 100 * time.Millisecond
)

// tripwire holds the orders of a call that was not approved as consequential. It also counts the cards that the
// page has set off, which the next call waits for.
type tripwire struct {
	// call is the last one sent. ended is zero while it runs.
	call  *call
	ended time.Time
	// stop is the last caller's context, whose end withdraws the cards that the page has set off.
	stop context.Context

	cards int
	// answered is closed when cards falls to zero.
	answered chan struct{}
}

func (w *tripwire) arm(c *call) { w.call, w.ended = c, time.Time{} }

func (w *tripwire) callEnded() { w.ended = time.Now() }

// disarm leaves a call that still runs under suspicion.
func (w *tripwire) disarm() {
	if !w.ended.IsZero() {
		w.call = nil
	}
}

// suspect gives the call that the page's doings are put down to, or nil.
func (w *tripwire) suspect() *call {
	if !w.ended.IsZero() && time.Since(w.ended) > afterCall {
		return nil
	}
	return w.call
}

// decide answers what a call has made the page do, on a goroutine of its own. It needs the lock.
// A caller's context often ends with its call, so only one that ends while the call or its task runs is a Stop.
func (g *Gate) decide(d *browser.Decision, ask func(context.Context) error) {
	w := &g.wire
	if g.life.Err() != nil {
		d.Deny()
		return
	}
	ctx, cancel := context.WithCancel(g.untilStop)
	unwatch := func() bool { return false }
	if w.ended.IsZero() || w.call.Caller == journal.ByModel {
		unwatch = context.AfterFunc(w.stop, cancel)
	}
	if w.cards++; w.cards == 1 {
		w.answered = make(chan struct{})
	}
	g.background.Go(func() {
		defer cancel()
		defer unwatch()
		if ask(ctx) == nil {
			d.Allow()
		} else {
			d.Deny()
		}
		g.update(func() {
			if w.cards--; w.cards == 0 {
				close(w.answered)
			}
		})
	})
}

func (g *Gate) awaitCards(ctx context.Context) {
	if answered := locked(g, func() chan struct{} { return g.wire.answered }); answered != nil {
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
}

func (g *Gate) linger() {
	if ended := locked(g, func() time.Time { return g.wire.ended }); !ended.IsZero() {
		time.Sleep(lastWord - time.Since(ended))
	}
}

func (g *Gate) requestHeld(request browser.HeldRequest) {
	suspect := func() *call {
		if request.Tab != "" && !g.tabs.has(request.Tab) {
			return nil
		}
		return g.wire.suspect()
	}
	u, err := url.Parse(request.URL)
	if locked(g, suspect) == nil || err == nil && request.Method != "" && !classify.OrderRequest(request.Method, u, request.Body) {
		request.Allow()
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	switch c := suspect(); {
	case c == nil:
		request.Allow()
	case c.receipt != nil:
		c.acted = true
		request.Allow()
	case err != nil:
		request.Deny()
	default:
		g.decide(request.Decision, func(ctx context.Context) error { return g.askAboutRequest(ctx, c, request, u) })
	}
}

// askAboutRequest leaves out the query and the body, which may hold what the page never gave to Chaperone.
func (g *Gate) askAboutRequest(ctx context.Context, c *call, request browser.HeldRequest, u *url.URL) error {
	target := request.Method + " " + core.Clip(Origin(u)+u.EscapedPath(), core.MaxSentence)
	origin := locked(g, func() string { return g.shown.page.Origin })
	if c.tool != nil {
		origin = c.tool.Origin
	}
	card := c.card(journal.KindRequest, origin, "The page is about to send what looks like an order or a payment, and you have not approved one.")
	card.Input, card.Spends = encode(map[string]string{"request": target}), true
	if budget := locked(g, func() *core.Money { return g.task.budget }); budget != nil {
		card.Warnings = []string{"Its cost cannot be checked against your budget of " + budget.String() + "."}
	}
	same, err := sameCard(card), error(errSaidNo)
	if c.Caller == journal.ByHand || !locked(g, func() bool { return g.task.turnedDown[same] }) {
		_, err = g.ask(ctx, card, request.Gone(), Origin(u))
	}
	if err == nil {
		err = g.cfg.Journal.Flush()
	}
	g.update(func() {
		if err == nil {
			c.acted = true
			return
		}
		if err == errSaidNo { //nolint:errorlint // ask returns it as it is
			g.task.turnDown(same, grantKey{origin, c.name()})
		}
		c.blocked = true
		c.note("The page tried to send an order or a payment, which was blocked. Do not try again.")
	})
	return err
}

// note tells the caller something once. It needs the lock.
func (c *call) note(text string) {
	const most = 5
	for _, earlier := range c.notes {
		if earlier == text {
			return
		}
	}
	if len(c.notes) < most {
		c.notes = append(c.notes, text)
	}
}
