package browser

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"
)

// call is a call that has not ended. Chromium may answer one twice or never,
// so all outcomes go through end, which keeps only the first.
type call struct {
	id           string // Chromium's; "" until it has answered invokeTool
	registration *registration
	document     *document
	result       chan Result // nil for a call that the page or another client made
	ended        bool
	answered     bool // Chromium has answered, and what the tool threw is being read

	frameLoaded bool // another frame of its tab has navigated since it began

	// The fields below follow a form from its submission to the next page.
	submitted   bool
	wantsTab    bool
	targetFrame *frame // the frame that navigates for it
	arrived     bool
	httpStatus  int
}

// newCall starts to track a call. A form holds one input at a time, so an earlier call that has not submitted it
// fails.
func (b *Browser) newCall(r *registration) *call {
	if r.draft.Form != nil {
		for earlier := range b.calls {
			if earlier.registration == r && !earlier.submitted {
				b.end(earlier, failure(Failed, "another call filled the form in before it was submitted"))
			}
		}
	}
	c := &call{registration: r, document: r.document, frameLoaded: r.document.frame.tab.hasLoadingFrame(r.document.frame)}
	b.calls[c] = struct{}{}
	return c
}

// end gives a call its result, unless it has one already.
func (b *Browser) end(c *call, result Result) {
	if c.ended {
		return
	}
	c.ended = true
	delete(b.calls, c)
	delete(b.invoked, c.id)
	if result.Output == nil {
		result.Output = json.RawMessage("null")
	}
	if c.result == nil {
		b.whenPublished(c.registration, func() { b.emit(ForeignResult{c.id, result}) })
		return
	}
	if result.Status == Completed && !c.registration.draft.Hints.ReadOnly {
		b.awaitReaction(c.document)
	}
	c.result <- result
}

// awaitReaction makes Settle wait until the page has run the tasks that a call left queued, such as a render that
// registers other tools, or a zero-delay timer that navigates. What the tool did before it answered needs no wait,
// because those events arrive before the answer.
func (b *Browser) awaitReaction(d *document) {
	t, since := d.frame.tab, time.Now()
	t.reacting = since
	b.inWorld(d, func(value, error) {
		if t.reacting.Equal(since) {
			t.reacting = time.Time{}
		}
	}, "nextTurn")
}

func (b *Browser) interrupt(chosen func(*call) bool, why string) {
	for c := range b.calls {
		if chosen(c) {
			b.end(c, Result{Status: Interrupted, Error: why, Navigated: why == navigatedAway})
		}
	}
}

func (b *Browser) whenPublished(r *registration, run func()) {
	if r.published == nil {
		r.waiting = append(r.waiting, run)
		return
	}
	run()
}

// toolInvoked tracks a call that the page or another client made. Our own calls are in b.invoked by then, because
// Chromium answers invokeTool before it sends this event.
func (b *Browser) toolInvoked(event value) {
	id, f := strings.Clone(event.Get("invocationId").Str), b.frames[event.Get("frameId").Str]
	if b.invoked[id] != nil || f == nil {
		return
	}
	if b.backlogFull() || len(b.calls) >= maxOpen {
		b.missed++
		return
	}
	d, where := f.document, addressIn(event, "toolName")
	r := d.find(where)
	if r == nil && d.lastRemoved != nil && d.lastRemoved.address.matches(where) {
		r = d.lastRemoved // The tool unregistered itself when it started to run.
	}
	if r == nil {
		r = &registration{document: d, draft: Tool{Name: where.name, Unseen: true}}
		b.makeTool(r)
		close(r.published.gone)
	}
	c := b.newCall(r)
	c.id, b.invoked[id] = id, c
	input := json.RawMessage(event.Get("input").Str)
	if !json.Valid(input) {
		input, _ = json.Marshal(string(input)) // a string always encodes
	}
	b.whenPublished(r, func() {
		b.emit(ForeignCall{ID: id, Tool: r.published, Input: input, Missed: b.missed})
		b.missed = 0
	})
}

// toolResponded turns Chromium's answer to a call into its Result.
func (b *Browser) toolResponded(event value) {
	c := b.invoked[event.Get("invocationId").Str]
	if c == nil || c.ended || c.answered {
		return
	}
	status := event.Get("status").Str
	if c.arrived {
		b.end(c, c.navigationResult(event.Get("output")))
		return
	}
	if c.isAnsweredByFrame(event) {
		return
	}
	output, text := value{}, ""
	if status == "Completed" {
		output = event.Get("output")
	} else {
		text = event.Get("errorText").Str
	}
	switch isForm := c.registration.draft.Form != nil; {
	case len(output.Raw) > MaxResultBytes || status == "":
		b.end(c, tooLarge(c.registration.draft.Hints.ReadOnly))
	case status == "Completed":
		b.end(c, Result{Status: Completed, Output: outputOf(output, c.document.takeUnroundedResult())})
	case c.targetFrame != nil: // The form's navigation decides the outcome.
	case status == "Canceled" && isForm && !c.submitted && text != "":
		b.end(c, failure(Failed, text))
	case status == "Canceled" && c.result == nil:
		b.end(c, failure(Cancelled, cmp.Or(text, "the call was stopped")))
	case status == "Canceled":
		b.end(c, failure(Interrupted, cmp.Or(text, "the call was cancelled in the browser")))
	case isForm && strings.Contains(text, "preventDefault"):
		b.end(c, failure(Interrupted, "the page took the form but gave no answer: it calls preventDefault() without respondWith()"))
	case strings.Contains(text, "cross-origin navigation"):
		b.end(c, Result{Status: Interrupted, Error: navigatedAway, Navigated: true})
	default:
		b.endWithException(c, text, event.Get("exception"))
	}
}

func (d *document) takeUnroundedResult() string {
	unroundedResult := d.unroundedResult
	d.unroundedResult = ""
	return unroundedResult
}

func (b *Browser) endWithException(c *call, text string, exception value) {
	message, stack := thrownMessage(exception)
	result := Result{Status: Failed, Error: cmp.Or(text, message, "the tool failed and gave no reason"), Stack: stack}
	id, s := exception.Get("objectId").Str, c.document.session
	if id == "" {
		b.end(c, result)
		return
	}
	if text == "" && exception.Get("subtype").Str != "error" {
		// The protocol does not describe a thrown plain object, so its contents are asked for.
		c.answered = true
		b.send(s, "Runtime.callFunctionOn", object{"objectId": id, "functionDeclaration": "function () { return this }", "returnByValue": true},
			func(answer value, _ error) {
				if thrown := answer.Get("result.value").Raw; len(thrown) > len("{}") {
					result.Error = clip(thrown, maxErrorBytes)
				}
				b.end(c, result)
			})
	} else {
		b.end(c, result)
	}
	b.send(s, "Runtime.releaseObject", object{"objectId": id}, nil)
}
