// Package gate is the one way to a page's tools. It checks a call's input, asks the person where that is needed,
// sends the call, and seals what comes back. It also knows which tab is current and which sites a task may use.
// It does not know who calls it, beyond a name for the journal, or how a card is shown.
package gate

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"chaperone/agent/journal"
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
	Asker Asker
	// AnySite lets every site be opened and used without a card. It is for throwaway profiles.
	AnySite bool
	// EveryTab makes the person's own tabs part of the session: between tasks, the one that they last used is current.
	EveryTab bool
	// AutoApprove lists hosts whose change, consequential, sensitive and request cards are allowed unasked.
	AutoApprove []string
	// PersonTimeout is set when nobody can see the browser, and ends a call that the page has not answered by then.
	PersonTimeout time.Duration
	// Pictures stores pictures of all sites, and not only of those on loopback.
	Pictures bool
	// OnTools is called when Tools has changed. It must not block or call the gate.
	OnTools func()
}

// Gate serves one session, and runs its calls one at a time. It is safe for concurrent use.
type Gate struct {
	cfg Config
	// turn is held by whoever runs a call.
	turn  chan struct{}
	calls atomic.Int64

	life          context.Context
	endLife       context.CancelFunc
	stopListening func()
	background    sync.WaitGroup
	// stale and unpictured wake the goroutines that record the page.
	stale, unpictured chan struct{}

	// syncing is taken before mu, and keeps the journal's account of the page in order.
	syncing sync.Mutex
	schemas schema.Cache

	// mu guards the rest. Nothing is appended to the journal while it is held.
	mu sync.Mutex
	// untilStop ends at the next Stop.
	untilStop context.Context
	stop      context.CancelFunc
	running   *call
	// leading is the id of the call that runs, or whose page is coming to rest.
	leading string
	// handedOver counts the reasons for which the person has the page.
	handedOver int
	tabs       tabs
	shown      shown
	// reshown is closed when shown changes, and nil while nobody waits for that.
	reshown chan struct{}
	sites   sites
	task    task
	doubts  map[string]bool
	trusted map[string]bool
	wire    tripwire
	offered addresses
	foreign map[string]*call
	camera  camera
}

// New opens a gate on a browser.
func New(cfg Config) *Gate {
	g := &Gate{
		cfg: cfg, turn: make(chan struct{}, 1), stale: make(chan struct{}, 1), unpictured: make(chan struct{}, 1),
		tabs: newTabs(), sites: sites{}, task: newTask(nil),
		doubts: map[string]bool{}, trusted: map[string]bool{}, foreign: map[string]*call{},
	}
	g.calls.Store(cfg.Journal.Seq()) // past the ids of a continued session
	g.life, g.endLife = context.WithCancel(context.Background())
	g.untilStop, g.stop = context.WithCancel(g.life)
	g.stopListening = cfg.Browser.Listen(g.hear)
	if cfg.EveryTab {
		g.adoptTabs()
	}
	g.background.Go(func() { g.whenQuiet(g.stale, syncDelay, g.syncOnceTitled()) })
	g.background.Go(func() { g.whenQuiet(g.unpictured, pictureDelay, g.pictureWhenIdle) })
	return g
}

// Stop ends the calls that run or wait for their turn, whoever made them, and fails what is held.
func (g *Gate) Stop() {
	g.update(func() {
		g.stop()
		g.untilStop, g.stop = context.WithCancel(g.life)
	})
}

// Close fails what is held, and ends the calls that others left open. A call that runs is stopped.
func (g *Gate) Close() {
	g.linger()
	g.mu.Lock()
	g.endLife()
	g.mu.Unlock()
	g.turn <- struct{}{}
	<-g.turn
	g.background.Wait()
	g.endForeignCalls()
	if g.cfg.OwnsBrowser {
		_ = g.cfg.Browser.Close()
	}
	g.stopListening()
}

// hear runs on the browser's one goroutine for events.
func (g *Gate) hear(event browser.Event) {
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
		g.tabChanged(event)
		wake(g.stale)
	}
}

// takeTurn waits until no call runs and no held request waits for its answer.
func (g *Gate) takeTurn(ctx context.Context) (leave func(), err error) {
	select {
	case g.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if g.awaitCards(ctx); ctx.Err() != nil {
		<-g.turn
		return nil, ctx.Err()
	}
	return func() {
		g.update(func() { g.leading = "" })
		<-g.turn
	}, nil
}

// whenQuiet runs do a moment after it is woken, once for all the wakes of that moment.
func (g *Gate) whenQuiet(woken <-chan struct{}, delay time.Duration, do func()) {
	for {
		select {
		case <-woken:
		case <-g.life.Done():
			return
		}
		select {
		case <-time.After(delay):
			do()
		case <-g.life.Done():
			return
		}
	}
}

func wake(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// locked gives what read finds under the gate's lock.
func locked[T any](g *Gate, read func() T) T {
	g.mu.Lock()
	defer g.mu.Unlock()
	return read()
}

func (g *Gate) update(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}
