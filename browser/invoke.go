package browser

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// Invoke calls a tool and waits for the end of the call, with no time limit of
// its own. A tool that is gone is not called, so an old *Tool never reaches a
// newer one of the same name. When ctx ends, the call is cancelled in the page.
//
// If the page comes to wait for the person, its tab is brought forward and
// waiting, which may be nil, is called once, on the caller's goroutine.
func (b *Browser) Invoke(ctx context.Context, t *Tool, input json.RawMessage, waiting func(reason string)) Result {
	if len(input) == 0 {
		input = json.RawMessage("{}")
	}
	if err := CheckInput(input); err != nil {
		return failure(NotSent, err.Error())
	}
	// A page that registers its tools at each render can be caught between removing this one and adding it again.
	const tries = 3
	result := b.invokeOnce(ctx, t, input, waiting)
	for try := 1; try < tries && result.Status == NotSent && result.Error == toolGone && !isClosed(t.gone); try++ {
		result = b.invokeOnce(ctx, t, input, waiting)
	}
	return result
}

func (b *Browser) invokeOnce(ctx context.Context, t *Tool, input json.RawMessage, waiting func(reason string)) Result {
	_ = b.waitUntilTrue(ctx, loadWait, func() bool { return t.registration == nil || t.registration.removedAt.IsZero() })
	if ctx.Err() != nil {
		return failure(NotSent, "the call was stopped before it was sent")
	}
	c := b.sendCall(t, input)
	if c == nil {
		return failure(NotSent, toolGone)
	}

	poll := time.NewTimer(dialogPollInterval)
	defer poll.Stop()
	var reason chan string
	for {
		select {
		case result := <-c.result:
			return result
		case <-ctx.Done():
			return b.cancel(c)
		case <-poll.C:
			reason = make(chan string, 1)
			go func(found chan<- string) { found <- b.whyWaiting(ctx, t) }(reason)
		case why := <-reason:
			if why == "" {
				poll.Reset(dialogPollInterval)
			} else if len(c.result) == 0 {
				_ = b.Show(ctx, t.Tab) // a tab that has closed ends the call
				if waiting != nil {
					waiting(why)
				}
			}
		}
	}
}

const toolGone = "the page no longer offers this tool"

// sendCall takes the lock and sends the call, unless the tool is gone.
func (b *Browser) sendCall(t *Tool, input json.RawMessage) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := t.registration
	if r == nil || isClosed(t.gone) || !r.removedAt.IsZero() || b.closing {
		return nil
	}
	c := b.newCall(r)
	c.result = make(chan Result, 1)
	b.keepAwake(r.document.frame.tab)
	b.send(r.document.session, "WebMCP.invokeTool", invokeParams(r, input), func(answer value, err error) {
		var refused protocolError
		switch {
		case errors.As(err, &refused) && refused == "Tool not found":
			b.end(c, failure(NotSent, toolGone))
		case errors.As(err, &refused) && refused.meansNotSent():
			b.end(c, failure(NotSent, "the browser refused the call: "+err.Error()))
		case err != nil:
			b.end(c, failure(Interrupted, err.Error()))
		default:
			c.id = answer.Get("invocationId").Str
			b.invoked[c.id] = c
			if c.ended { // stopped before the page took it
				b.send(r.document.session, "WebMCP.cancelInvocation", object{"invocationId": c.id}, func(value, error) { delete(b.invoked, c.id) })
			}
		}
	})
	return c
}

// meansNotSent reports whether the error proves that the page never got the call. Chromium gives other errors when an
// answer is lost, and then the page may have had it.
func (r protocolError) meansNotSent() bool {
	switch r {
	case "No frame for given id found", "FrameId does not belong to current target", "Invalid parameters", "WebMCP domain is not enabled":
		return true
	}
	return false
}

// cancel ends a call, and returns once the page has run its abort handlers. A page that has not done so within
// cancelWait is taken to be in an endless loop, and its script is terminated. The caller must not hold b.mu.
func (b *Browser) cancel(c *call) Result {
	d := c.document
	ctx, stop := context.WithTimeout(context.Background(), cancelWait)
	defer stop()
	_, _ = b.await(ctx, func(then func(value, error)) {
		if c.ended {
			then(value{}, nil)
			return
		}
		id := c.id
		if c.submitted && !c.registration.draft.Form.AutoSubmit {
			b.end(c, failure(Interrupted, "the call was stopped after the form was submitted"))
		} else {
			b.end(c, failure(Cancelled, "the call was stopped"))
		}
		d.frame.tab.dialog.settle(false) // While a dialog is open, the page handles no command.
		if id != "" {
			b.invoked[id] = c // its toolInvoked may be yet to come
			b.send(d.session, "WebMCP.cancelInvocation", object{"invocationId": id}, func(value, error) { delete(b.invoked, id) })
		}
		b.inWorld(d, then, "nextTurn")
	})
	if ctx.Err() != nil {
		ctx, stop := context.WithTimeout(context.Background(), cancelWait/2)
		defer stop()
		_, _ = b.await(ctx, func(then func(value, error)) {
			if d.gone || !d.frame.navigating.IsZero() { // Chromium holds commands back during a navigation
				then(value{}, nil)
				return
			}
			b.send(d.session, "Runtime.terminateExecution", nil, then)
		})
	}
	return <-c.result
}

// whyWaiting says how t's page waits for the person, or "" if it does not
// seem to. The protocol has no event for this.
func (b *Browser) whyWaiting(ctx context.Context, t *Tool) string {
	if t.Form != nil && !t.Form.AutoSubmit {
		return "the form is filled in and waits for you to submit it"
	}
	documents := []*document{t.registration.document}
	_ = b.withTab(t.Tab, func(in *tab) {
		if top := in.top.document; top != documents[0] {
			documents = append(documents, top)
		}
	})
	for _, d := range documents {
		if open, err := b.awaitInWorld(ctx, d, "showsDialog"); err == nil && (open.Bool() || b.hasHiddenModal(ctx, d)) {
			return "the page shows a dialog and waits for your answer"
		}
	}
	return ""
}

// hasHiddenModal finds a modal dialog inside a shadow root, where no selector reaches.
func (b *Browser) hasHiddenModal(ctx context.Context, d *document) bool {
	var s *session
	layer, _ := b.await(ctx, func(then func(value, error)) {
		s = d.session
		b.send(s, "DOM.getDocument", object{"depth": 0}, nil)
		b.send(s, "DOM.getTopLayerElements", nil, then)
	})
	defer b.withTab(s.tab.id, func(*tab) { b.send(s, "DOM.disable", nil, nil) }) //nolint:errcheck // A closed tab has nothing to disable.
	for _, id := range layer.Get("nodeIds").Array() {
		if found, _ := b.sendAndWait(ctx, s, "DOM.describeNode", object{"nodeId": id.Int()}); found.Get("node.localName").Str == "dialog" {
			return true
		}
	}
	return false
}
