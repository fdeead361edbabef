package browser

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Messages are read field by field and not into cdproto's types, which follow
// one Chromium version and refuse the values of another.
type (
	object = map[string]any
	value  = gjson.Result
)

// cdpConn holds the DevTools commands that have yet to be sent or answered. Browser.mu guards it.
type cdpConn struct {
	lastID  int64
	unsent  []*cdproto.Message
	pending map[int64]pendingCommand
}

// pendingCommand is a command that was sent, with the function that takes its answer.
type pendingCommand struct {
	session *session
	then    func(value, error)
}

// protocolError is Chromium's own answer that it did not carry out a command.
type protocolError string

func (r protocolError) Error() string { return string(r) }

var errNoAnswer = errors.New("the page does not answer: reload it or close its tab")

// A page may put a key twice in a result or a schema. By default chromedp's
// transport would take that for a broken connection.
var acceptRepeatedKeys = sync.OnceFunc(func() {
	chromedp.DefaultUnmarshalOptions = jsonv2.JoinOptions(chromedp.DefaultUnmarshalOptions, jsontext.AllowDuplicateNames(true))
})

// send queues a command for s, or for the browser itself if s is nil. The caller must hold b.mu.
// Unless it is nil, then gets the answer. It runs once, with b.mu held, in order with the events.
func (b *Browser) send(s *session, method string, params object, then func(value, error)) {
	message := &cdproto.Message{Method: cdproto.MethodType(method)}
	var err error
	switch {
	case isClosed(b.done):
		err = ErrClosed
	case s != nil && s.detached:
		err = errNoTab
	case params != nil:
		message.Params, err = json.Marshal(params)
	}
	if err != nil {
		if then != nil {
			then(value{}, err)
		}
		return
	}
	b.lastID++
	message.ID = b.lastID
	if s != nil {
		message.SessionID = target.SessionID(s.id)
	}
	if then != nil {
		b.pending[message.ID] = pendingCommand{s, then}
	}
	b.unsent = append(b.unsent, message)
	wakeUp(b.outgoing)
}

// sendAndWait sends a command and waits for its answer.
func (b *Browser) sendAndWait(ctx context.Context, s *session, method string, params object) (value, error) {
	return b.await(ctx, func(then func(value, error)) { b.send(s, method, params, then) })
}

// await turns an operation with a callback into a blocking one. It runs begin with the lock held, and waits until
// begin's callback has been called, for at most answerWait.
func (b *Browser) await(ctx context.Context, begin func(then func(value, error))) (value, error) {
	var (
		result   value
		failure  error
		answered = make(chan struct{})
	)
	b.mu.Lock()
	begin(func(v value, err error) {
		result, failure = v, err
		close(answered)
	})
	b.mu.Unlock()
	select {
	case <-answered:
		return result, failure
	case <-ctx.Done():
		return value{}, ctx.Err()
	case <-time.After(answerWait):
		return value{}, errNoAnswer
	}
}

// failPending fails the commands that the chosen sessions will never answer.
func (b *Browser) failPending(chosen func(*session) bool, err error) {
	for id, a := range b.pending {
		if chosen(a.session) {
			delete(b.pending, id)
			a.then(value{}, err)
		}
	}
}

// write sends the queued commands. It has its own goroutine, so that a browser that has stopped reading blocks no
// caller.
func (b *Browser) write() {
	for {
		select {
		case <-b.done:
			return
		case <-b.outgoing:
		}
		b.mu.Lock()
		batch := b.unsent
		b.unsent = nil
		b.mu.Unlock()
		for _, message := range batch {
			if b.transport.Write(context.Background(), message) != nil {
				b.onConnectionLost()
				return
			}
		}
	}
}

func (b *Browser) read() {
	for {
		var message cdproto.Message
		if b.transport.Read(context.Background(), &message) != nil {
			b.onConnectionLost()
			return
		}
		b.mu.Lock()
		if !isClosed(b.done) {
			b.receive(&message)
			b.notifyWaiters()
		}
		b.mu.Unlock()
	}
}

func (b *Browser) receive(message *cdproto.Message) {
	if message.ID == 0 {
		b.route(b.sessions[string(message.SessionID)], string(message.Method), gjson.ParseBytes(message.Params))
		return
	}
	a, ok := b.pending[message.ID]
	if !ok {
		return
	}
	delete(b.pending, message.ID)
	if message.Error != nil {
		a.then(value{}, protocolError(message.Error.Message))
		return
	}
	a.then(gjson.ParseBytes(message.Result), nil)
}

// route applies one event. s is nil for the browser's own.
func (b *Browser) route(s *session, method string, event value) {
	switch method {
	case "Target.attachedToTarget":
		b.onAttached(s, event)
	case "Target.detachedFromTarget":
		b.onDetached(b.sessions[event.Get("sessionId").Str])
	case "Fetch.requestPaused":
		b.requestPaused(event)
	case "WebMCP.toolResponded":
		b.toolResponded(event)
	}
	if s == nil {
		return
	}
	switch method {
	case "Inspector.targetCrashed":
		b.onCrashed(s)
	case "Runtime.executionContextCreated":
		b.contextCreated(s, event.Get("context"))
	case "Runtime.executionContextDestroyed":
		delete(s.contexts, event.Get("executionContextId").Int())
	case "Runtime.executionContextsCleared":
		clear(s.contexts)
	case "Runtime.bindingCalled":
		b.onBindingCalled(s, event)
	case "Page.frameAttached":
		b.frame(s, event.Get("frameId").Str, event.Get("parentFrameId").Str)
	case "Page.frameNavigated":
		b.frameNavigated(s, event)
	case "Page.frameDetached":
		b.frameDetached(s, event)
	case "Page.frameRequestedNavigation", "Page.frameStartedNavigating", "Page.frameStartedLoading",
		"Page.frameStoppedLoading", "Page.navigatedWithinDocument":
		b.frameProgressed(method, event)
	case "Page.windowOpen":
		b.formAskedForTab(s.tab, event)
	case "Page.javascriptDialogOpening":
		b.dialogOpened(s, event)
	case "Page.javascriptDialogClosed":
		s.tab.dialog.withdraw()
	case "WebMCP.toolsAdded":
		b.toolsAdded(s, event)
	case "WebMCP.toolsRemoved":
		b.toolsRemoved(event)
	case "WebMCP.toolInvoked":
		b.toolInvoked(event)
	}
}
