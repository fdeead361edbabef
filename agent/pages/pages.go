// Package pages follows a session's tabs: which one is current, what it shows, and the tools that it offers from every
// source. It tells the journal of each change and takes the pictures. It knows nothing of consent: whoever holds a
// Pages can call any tool, so only the gate holds one, and gives others its View.
package pages

import (
	"context"
	"sync"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/schema"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// Config is what Pages works with.
type Config struct {
	Journal *journal.Journal
	Vault   *vault.Vault
	Schemas *schema.Cache
	// MarkedSensitive gives the names of an origin's tools that the person has marked as sensitive.
	MarkedSensitive func(origin string) []string
	// EveryTab makes the person's own tabs part of the session: between tasks, the one that they last used is current.
	EveryTab bool
	// PictureAllSites stores pictures of all sites, and not only of those on loopback.
	PictureAllSites bool
	// OnLedTo is called when a call or a task has led the current tab to another page. OnTools, which may be nil, is
	// called when Tools has changed. Neither may block or call Pages.
	OnLedTo func(origin string)
	OnTools func()
}

// View is the part of Pages that changes nothing on a site.
type View interface {
	Page() Page
	Pages() []Page
	Tools() []*Tool
	Tool(idOrName string) *Tool
	WhyNoTools(ctx context.Context) string
	LeftOut() int
	Await(ctx context.Context, most time.Duration, holds func() bool) bool
	Show(ctx context.Context) error
	LeavePages(ctx context.Context, mustLeave func(browser.Tab) bool) error
	TakePicture()
	RulesChanged()
}

// Pages serves one session. It is safe for concurrent use.
type Pages struct {
	cfg        Config
	life       context.Context
	endLife    context.CancelFunc
	background sync.WaitGroup
	// changed, pictureDue and shopDue wake the goroutines that record the page.
	changed, pictureDue, shopDue chan struct{}

	// syncing is taken before mu, and keeps the journal's account of the page in order.
	syncing sync.Mutex

	// mu guards the rest. Nothing is appended to the journal while it is held.
	mu      sync.Mutex
	browser *browser.Browser
	derived *shops
	tabs    tabs
	current Snapshot
	// currentChanged is closed when current changes, and is nil while nobody waits for that.
	currentChanged chan struct{}
	activity       activity
	camera         camera
}

// activity is what goes on in the session, as far as it decides what is recorded.
type activity struct {
	// holders counts the running task and the caller that has its turn.
	holders int
	// call is the id of the call that runs, or whose page is coming to rest.
	call string
	// callsInPage counts the calls that the page is at work on.
	callsInPage int
	// personHasPage and secretsInFlight count the reasons for which nothing of the page may be recorded.
	personHasPage, secretsInFlight int
}

func (a activity) recordingSuspended() bool { return a.personHasPage > 0 || a.secretsInFlight > 0 }

// New gives Pages with no browser yet. Call UseBrowser before anything else.
func New(cfg Config) *Pages {
	p := &Pages{cfg: cfg, changed: make(chan struct{}, 1), pictureDue: make(chan struct{}, 1), shopDue: make(chan struct{}, 1)}
	p.life, p.endLife = context.WithCancel(context.Background())
	p.background.Go(func() { p.debounce(p.changed, syncDelay, p.syncOnceTitled()) })
	p.background.Go(func() { p.debounce(p.pictureDue, pictureDelay, p.pictureWhenIdle) })
	p.background.Go(func() { p.debounce(p.shopDue, syncDelay, p.lookForShop) })
	return p
}

// UseBrowser starts afresh in a browser. The caller passes its events to OnBrowserEvent.
func (p *Pages) UseBrowser(b *browser.Browser) {
	p.update(func() { p.browser, p.derived, p.tabs = b, newShops(b), newTabs() })
}

// Browser gives the browser that is in use.
func (p *Pages) Browser() *browser.Browser {
	return locked(p, func() *browser.Browser { return p.browser })
}

// OnBrowserEvent takes in an event about tabs or tools.
func (p *Pages) OnBrowserEvent(event browser.Event) {
	p.tabChanged(event)
	p.shops().onBrowserEvent(event)
	wake(p.changed)
}

// Close stops recording.
func (p *Pages) Close() {
	p.endLife()
	p.background.Wait()
}

// Hold keeps the current tab from following the person's own browsing, until release is called.
func (p *Pages) Hold() (release func()) { return p.count(&p.activity.holders) }

// LeaveToPerson records and pictures nothing of the page until resume is called, and follows the tab that the person uses.
func (p *Pages) LeaveToPerson() (resume func()) { return p.count(&p.activity.personHasPage) }

// SuspendRecording is for a call whose private values the page may show before they are known and can be scrubbed.
func (p *Pages) SuspendRecording() (resume func()) { return p.count(&p.activity.secretsInFlight) }

// RecordingSuspended reports whether the page may show what must not be recorded.
func (p *Pages) RecordingSuspended() bool {
	return locked(p, func() bool { return p.activity.recordingSuspended() })
}

// Attribute puts the page's moves down to a call from now on, or to none if the id is empty.
func (p *Pages) Attribute(call string) { p.update(func() { p.activity.call = call }) }

// count adds one to a counter of the activity, and gives the function that takes it off again.
func (p *Pages) count(counter *int) func() {
	p.update(func() { *counter++ })
	return sync.OnceFunc(func() { p.update(func() { *counter-- }) })
}

// debounce runs do a moment after it is woken, once for all the wakes of that moment.
func (p *Pages) debounce(woken <-chan struct{}, delay time.Duration, do func()) {
	for {
		select {
		case <-woken:
		case <-p.life.Done():
			return
		}
		select {
		case <-time.After(delay):
			do()
		case <-p.life.Done():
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

// locked gives what read finds under the lock.
func locked[T any](p *Pages, read func() T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return read()
}

func (p *Pages) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}
