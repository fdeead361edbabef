package browser

import (
	"encoding/json"
	"slices"
)

// Event is one of the value types below.
type Event any

// ToolsChanged says that Tools gives another list for the tab. Changes that
// follow closely on each other are reported once.
type ToolsChanged struct{ Tab TabID }

// Navigated says that a tab has a new document, address or title.
type Navigated struct{ Tab Tab }

// TabOpened announces a tab or a pop-up.
type TabOpened struct{ Tab Tab }

// TabClosed says that a tab is gone.
type TabClosed struct{ Tab TabID }

// ForeignCall is a call that the page itself or another client made.
// Exactly one ForeignResult with its ID follows.
type ForeignCall struct {
	ID     string
	Tool   *Tool
	Input  json.RawMessage
	Missed int // calls since the last ForeignCall that came too fast to be reported
}

// ForeignResult ends a ForeignCall.
type ForeignResult struct {
	ID     string
	Result Result
}

// Dialog is a page's "confirm", "alert", "prompt" or "beforeunload". The page stands still until it is answered.
type Dialog struct {
	Tab                   TabID
	Origin, Type, Message string
	*Decision
}

// HeldRequest is a request that is sent only if it is allowed: a GET that HoldGets chose, or a request with any method
// other than GET, HEAD and OPTIONS.
type HeldRequest struct {
	Tab               TabID // "" if unknown, as for a service worker
	Method, URL, Body string
	*Decision
	id string
}

// Watch calls answered with the request's HTTP status, or with 0 if the connection fails. answered runs on the
// listeners' goroutine. Call Watch before Allow.
func (r HeldRequest) Watch(answered func(status int)) {
	r.browser.mu.Lock()
	defer r.browser.mu.Unlock()
	if r.browser.watched == nil {
		r.browser.watched = map[string]func(int){}
	}
	r.browser.watched[r.id] = answered
}

// callback is an entry of the backlog that is run, and not given to the listeners.
type callback func()

// eventQueue holds the events that the listeners have yet to get.
type eventQueue struct {
	queued       chan struct{} // wakes deliver
	backlog      []Event
	backlogBytes int
	listeners    []*func(Event)
	missed       int
	watched      map[string]func(status int) // by request
}

// Listen calls handle with each event from now on, in order, on one goroutine
// that all listeners share. handle may use the Browser but must not block for
// long. With no listener, requests are allowed, and a dialog is left to the
// person or, when headless, dismissed.
func (b *Browser) Listen(handle func(Event)) (stop func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.listeners = append(slices.Clone(b.listeners), &handle)
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.listeners = slices.DeleteFunc(slices.Clone(b.listeners), func(l *func(Event)) bool { return l == &handle })
	}
}

func (b *Browser) emit(event Event) {
	if last := len(b.backlog) - 1; last >= 0 && b.supersedes(event, b.backlog[last]) {
		b.backlog[last] = event
		return
	}
	b.backlog = append(b.backlog, event)
	b.backlogBytes += eventSize(event)
	wakeUp(b.queued)
}

// backlogFull reports whether the listeners are so far behind that pages must be kept from adding events.
func (b *Browser) backlogFull() bool { return b.backlogBytes > maxBacklogBytes }

// supersedes reports whether an event makes the one before it in the backlog needless.
func (b *Browser) supersedes(event, earlier Event) bool {
	switch e := event.(type) {
	case ToolsChanged:
		before, ok := earlier.(ToolsChanged)
		return ok && before == e
	case Navigated:
		before, ok := earlier.(Navigated)
		return ok && b.backlogFull() && before.Tab.Document == e.Tab.Document
	}
	return false
}

func eventSize(event Event) int {
	const overhead = 512
	switch e := event.(type) {
	case ForeignCall:
		return overhead + len(e.Input)
	case ForeignResult:
		return overhead + len(e.Result.Output) + len(e.Result.Error) + len(e.Result.Stack)
	case HeldRequest:
		return overhead + len(e.URL) + len(e.Body)
	case Navigated:
		return overhead + len(e.Tab.URL) + len(e.Tab.Title)
	}
	return overhead
}

func (b *Browser) deliver() {
	for {
		b.mu.Lock()
		if len(b.backlog) == 0 {
			b.backlog, b.backlogBytes = nil, 0
			ended := isClosed(b.done)
			b.mu.Unlock()
			if ended {
				return
			}
			select {
			case <-b.queued:
			case <-b.done:
			}
			continue
		}
		event, listeners := b.backlog[0], b.listeners
		b.backlog[0], b.backlog = nil, b.backlog[1:]
		b.backlogBytes -= eventSize(event)
		b.mu.Unlock()
		if run, ok := event.(callback); ok {
			run()
			continue
		}
		if len(listeners) == 0 {
			b.decideWithoutListeners(event)
		}
		for _, handle := range listeners {
			(*handle)(event)
		}
	}
}

// decideWithoutListeners answers a held request or a dialog when there is no listener. The caller must not hold b.mu.
func (b *Browser) decideWithoutListeners(event Event) {
	switch e := event.(type) {
	case HeldRequest:
		e.Allow()
	case Dialog:
		if b.options.Headless {
			e.Deny()
		}
	}
}
