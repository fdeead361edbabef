package gate

import (
	"bytes"
	"context"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
)

// Open shows an address that the person chose, in its site's tab. The session may use that site from then on.
func (g *Gate) Open(ctx context.Context, address string) error {
	u, err := Address(address)
	if err != nil {
		return err
	}
	leave, err := g.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	g.update(func() {
		g.sites.allow(Origin(u))
		g.offered.add([]byte(u.String()))
	})
	if err := g.visit(ctx, u.String(), Origin(u), false); err != nil {
		return err
	}
	return g.settle(ctx)
}

// visit only switches to a tab that shows the address already, unless it is the current one and reload is set.
func (g *Gate) visit(ctx context.Context, address, origin string, reload bool) error {
	b, before := g.cfg.Browser, g.currentTab()
	id, err := g.tabFor(ctx, siteOf(origin))
	if err != nil {
		return err
	}
	if id != before && before != "" {
		_ = b.Show(ctx, id)
	}
	if tab, _ := b.Tab(id); tab.URL == address && (id != before || !reload) {
		return nil
	}
	return b.Navigate(ctx, id, address)
}

func (g *Gate) openPage(ctx context.Context, c *call) Result {
	v := g.cfg.Vault
	written := strings.TrimSpace(c.text("url"))
	u, err := g.resolve(v.FillURL(written))
	if bare, bareErr := g.resolve(written); err != nil || bareErr != nil || bare.Host != u.Host {
		if bareErr == nil {
			return failed(invalid("a handle cannot be part of a host name"))
		}
		return failed(invalid("%v", bareErr))
	}
	origin := Origin(u)
	wasAllowed := g.mayUse(origin)
	if err := g.permitSite(ctx, c, origin); err != nil {
		return failed(err)
	}
	if err := g.permitDisclosure(ctx, c, origin, string(c.shownInput), true); err != nil {
		return failed(err)
	}
	if err := g.permitAddress(ctx, c, u, wasAllowed); err != nil {
		return failed(err)
	}
	if ctx.Err() != nil {
		return failed(errStopped)
	}
	if !classify.ActingPath(u) {
		g.cfg.Journal.Append(journal.CallSent{Call: c.id})
	} else if err := g.recordSent(ctx, c); err != nil {
		return failed(err)
	}
	if v.Holds(written) {
		g.endPictures()
	}
	g.update(func() { g.wire.arm(c) })
	defer g.update(func() { g.wire.callEnded() })
	if err := g.visit(ctx, u.String(), origin, true); err != nil {
		return failed(err)
	}
	if err := g.settle(ctx); err != nil {
		return failed(err)
	}
	return done(g.Whereabouts())
}

// resolve takes a path to be on the current site.
func (g *Gate) resolve(address string) (*url.URL, error) {
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		address = locked(g, func() string { return g.shown.page.Origin }) + address
	}
	return webAddress(address)
}

// permitAddress asks before an address that may act, and before one with a query that neither the person nor the
// page has given. A site card has just shown the address, and then only the first needs asking.
func (g *Gate) permitAddress(ctx context.Context, c *call, u *url.URL, siteWasAllowed bool) error {
	origin := Origin(u)
	card := c.card(journal.KindChange, origin, "Opening this address may change something on the site.")
	key := grantKey{origin, OpenPage}
	switch {
	case c.Caller == journal.ByHand:
		return nil
	case classify.ActingPath(u):
	case u.RawQuery == "" || g.cfg.AnySite || !siteWasAllowed:
		return nil
	case locked(g, func() bool { return g.task.grantsOwn(key) || g.offered.has(u) || g.shown.page.URL == u.String() }):
		return nil
	default:
		card.Reason = "The assistant wrote this address itself, and what follows the “?” may change something."
		if c.Caller == journal.ByReplay {
			card.Reason = "This address comes from a recording, and what follows the “?” may change something."
		}
		return g.permitOwn(ctx, c, card, "Open addresses with a query")
	}
	_, err := g.askAbout(ctx, c, card)
	return err
}

// permitOwn asks about one of Chaperone's own tools, which can be allowed for the task.
func (g *Gate) permitOwn(ctx context.Context, c *call, card journal.ApprovalAsked, title string) error {
	card.Answers, card.Covers = []journal.Answer{journal.Allow, journal.ForTask, journal.Deny}, []string{title}
	d, err := g.askAbout(ctx, c, card)
	if d.answer == journal.ForTask {
		g.update(func() { g.task.grants[grantKey{card.Origin, card.Tool}] = grant{title: title} })
	}
	return err
}

func (t *task) grantsOwn(key grantKey) bool {
	granted, ok := t.grants[key]
	return ok && granted.definition == ""
}

// addresses keeps the latest texts from the person and the pages, in which an address was or was not given.
type addresses struct {
	texts [][]byte
	bytes int
}

func (a *addresses) add(text []byte) {
	const mostTexts, mostBytes = 100, 2 << 20
	if bytes.IndexByte(text, '?') < 0 || len(text) > mostBytes {
		return
	}
	a.texts, a.bytes = append(a.texts, text), a.bytes+len(text)
	for len(a.texts) > mostTexts || a.bytes > mostBytes {
		a.bytes -= len(a.texts[0])
		a.texts = slices.Delete(a.texts, 0, 1)
	}
}

func (a *addresses) has(u *url.URL) bool {
	return slices.ContainsFunc(a.texts, func(text []byte) bool {
		return bytes.Contains(text, []byte(Origin(u)+u.RequestURI())) || bytes.Contains(text, []byte(`"`+u.RequestURI()+`"`))
	})
}
