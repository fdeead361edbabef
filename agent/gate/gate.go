// Package gate is the one way to a page's tools. It takes each call through the same steps, which Gate.Call lists, and
// watches what the page sends meanwhile. What needs a card is the policy's decision, what an order costs and how it
// ended is the ledger's, and the tabs and tools are kept by pages. The gate does not know who calls it, beyond a name
// for the journal, or how a card is shown.
package gate

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/gate/tripwire"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/pages"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/schema"
	"chaperone/agent/vault"
	"chaperone/browser"
	"chaperone/storage"
)

// Config is what a gate works with. A browser has one gate at a time.
type Config struct {
	Browser *browser.Browser
	// OwnsBrowser closes the browser with the gate, which leaves no moment in which a page's requests go unwatched.
	OwnsBrowser bool
	Journal     *journal.Journal
	Vault       *vault.Vault
	Store       *storage.Store
	// Asker may be nil, and then no card is allowed.
	Asker prompt.Asker
	// AnySite lets every site be opened and used without a card. It is for throwaway profiles.
	AnySite bool
	// EveryTab makes the person's own tabs part of the session: between tasks, the one that they last used is current.
	EveryTab bool
	// TabOrder, with EveryTab, is what TabOrder gave for the browser's last session.
	TabOrder []browser.TabID
	// AutoApprove lists hosts whose change, consequential, sensitive and request cards are allowed unasked.
	AutoApprove []string
	// PersonTimeout is set when nobody can see the browser, and ends a call that the page has not answered by then.
	PersonTimeout time.Duration
	// Pictures stores pictures of all sites, and not only of those on loopback.
	Pictures bool
	// IsPractice reports whether an order on that page is no money spent.
	IsPractice func(Page) bool
	// OnTools is called when Tools has changed. It must not block or call the gate.
	OnTools func()
}

// The types of pages that the gate's callers meet.
type (
	// Tool is one of the current tab's tools.
	Tool = pages.Tool
	// Page is what a tab shows.
	Page = pages.Page
)

// Gate serves one session, and runs its calls one at a time. It is safe for concurrent use.
type Gate struct {
	pages.View
	cfg     Config
	pages   *pages.Pages
	policy  *policy.State
	orders  *order.Tracker
	person  prompt.Person
	own     *builtin.Tools
	schemas schema.Cache

	tripwire tripwire.Tripwire[*call]
	foreign  foreignCalls

	// turn is held by whoever runs a call.
	turn  chan struct{}
	calls atomic.Int64

	// mu guards the rest.
	mu sync.Mutex
	// untilStop ends at the next Stop, and for good at Close.
	untilStop     context.Context
	stop          context.CancelFunc
	closed        bool
	stopListening func()
	// releaseTab is set while a task runs.
	releaseTab func()
}

// New opens a gate on a browser.
func New(cfg Config) *Gate {
	g := &Gate{
		cfg: cfg, policy: policy.NewState(cfg.AnySite, cfg.AutoApprove),
		turn: make(chan struct{}, 1), stopListening: func() {}, releaseTab: func() {},
	}
	g.pages = pages.New(pages.Config{
		Journal: cfg.Journal, Vault: cfg.Vault, Schemas: &g.schemas, MarkedSensitive: g.markedSensitive,
		EveryTab: cfg.EveryTab, PictureAllSites: cfg.Pictures, OnLedTo: g.policy.NoteUnaskedSite, OnTools: cfg.OnTools,
	})
	g.View = g.pages
	g.orders = order.NewTracker(shops{g}, func(o core.Order) { cfg.Journal.Record(journal.OrderChanged{Order: o}) })
	g.person = prompt.Person{Asker: cfg.Asker, Journal: cfg.Journal, Vault: cfg.Vault, Policy: g.policy}
	g.own = &builtin.Tools{
		Pages: g.pages, Policy: g.policy, Ledger: g.orders.Ledger, Person: g.person,
		Journal: cfg.Journal, Vault: cfg.Vault, Store: cfg.Store, StepBack: g.StepBack,
	}
	g.calls.Store(cfg.Journal.Seq()) // A continued session must not use a call's id again.
	g.untilStop, g.stop = context.WithCancel(context.Background())
	g.UseBrowser(cfg.Browser)
	return g
}

// UseBrowser moves the session to another browser, once its own has closed. Grants, orders and the budget stay.
func (g *Gate) UseBrowser(b *browser.Browser) {
	g.mu.Lock()
	g.stopListening()
	g.pages.UseBrowser(b)
	b.HoldGets(func(u *url.URL) bool { return classify.OrderRequest(http.MethodGet, u, "") })
	g.stopListening = b.Listen(g.onBrowserEvent)
	g.mu.Unlock()
	g.orders.CartMayHaveChanged()
	if g.cfg.EveryTab {
		g.pages.AdoptTabs(g.cfg.TabOrder)
	}
}

// TabOrder gives the session's tabs in the order of their last use, for the next session to start from.
func (g *Gate) TabOrder() []browser.TabID { return g.pages.TabOrder() }

// Stop ends the calls that run or wait for their turn, whoever made them, and fails what is held.
func (g *Gate) Stop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.stop()
	if !g.closed {
		g.untilStop, g.stop = context.WithCancel(context.Background())
	}
}

func (g *Gate) stopContext() context.Context {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.untilStop
}

// Close fails what is held, and ends the calls that others left open. A call that runs is stopped.
func (g *Gate) Close() {
	g.tripwire.AwaitLateRequests()
	g.mu.Lock()
	g.closed = true
	g.stop()
	stopListening := g.stopListening
	g.mu.Unlock()
	g.turn <- struct{}{}
	<-g.turn
	g.tripwire.Close()
	g.pages.Close()
	g.endForeignCalls()
	if g.cfg.OwnsBrowser {
		_ = g.pages.Browser().Close()
	}
	stopListening()
}

// onBrowserEvent runs on the browser's one goroutine for events.
func (g *Gate) onBrowserEvent(event browser.Event) {
	switch e := event.(type) {
	case browser.HeldRequest:
		g.requestHeld(e)
	case browser.Dialog:
		g.dialogOpened(e)
	case browser.ForeignCall:
		g.foreignCalled(e)
	case browser.ForeignResult:
		g.foreignAnswered(e)
	default:
		g.pages.OnBrowserEvent(event)
	}
}

// takeTurn waits until no call runs and no held request waits for its answer. The context that it gives ends at a Stop.
func (g *Gate) takeTurn(caller context.Context) (ctx context.Context, leave func(), err error) {
	ctx, cancel := context.WithCancel(caller)
	untilStop := g.stopContext()
	unwatch := context.AfterFunc(untilStop, cancel)
	giveUp := func() { unwatch(); cancel() }
	select {
	case g.turn <- struct{}{}:
	case <-ctx.Done():
		giveUp()
		return nil, nil, context.Canceled
	}
	release := g.pages.Hold()
	leave = func() {
		g.pages.Attribute("")
		release()
		giveUp()
		<-g.turn
	}
	g.tripwire.AwaitCards(ctx)
	if ctx.Err() != nil || untilStop.Err() != nil { // AfterFunc ends ctx only a moment later.
		leave()
		return nil, nil, context.Canceled
	}
	return ctx, leave, nil
}

// Refresh waits until the page has come to rest, so that Page and Tools can be relied on.
func (g *Gate) Refresh(ctx context.Context) error {
	ctx, leave, err := g.takeTurn(ctx)
	if err != nil {
		return err
	}
	defer leave()
	return g.pages.Settle(ctx)
}
