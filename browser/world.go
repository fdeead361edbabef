package browser

import (
	"context"
	_ "embed" // the scripts
	"errors"
)

const (
	worldName    = "chaperone"
	worldBinding = "__chaperoneWorldReport"
)

//go:embed scripts/world.js
var worldScript string

// world is a document's isolated world: the same DOM, out of reach of the
// page's scripts. It is made on first use, so most navigations pay nothing for it.
type world struct {
	context int64
	waiting []func(error)
}

var errDocumentGone = errors.New("the page has changed")

func (b *Browser) enterWorld(d *document, then func(error)) {
	switch {
	case d.gone:
		then(errDocumentGone)
		return
	case d.crashed:
		then(errCrashed)
		return
	case d.world.context != 0:
		then(nil)
		return
	}
	if d.world.waiting = append(d.world.waiting, then); len(d.world.waiting) > 1 {
		return
	}
	s := d.session
	b.send(s, "Page.createIsolatedWorld", object{"frameId": d.frame.id, "worldName": worldName}, func(created value, err error) {
		if err == nil && d.gone {
			err = errDocumentGone
		}
		if err == nil {
			d.world.context = created.Get("executionContextId").Int()
			s.contexts[d.world.context] = d.frame
			b.send(s, "Runtime.evaluate", object{"expression": worldScript, "contextId": d.world.context}, nil)
		}
		waiting := d.world.waiting
		d.world.waiting = nil
		for _, run := range waiting {
			run(err)
		}
	})
}

// element stands, among the arguments of inWorld, for the DOM node with this object id.
type element string

// inWorld calls a function of worldScript in d and hands its result to then, which may be nil.
func (b *Browser) inWorld(d *document, then func(value, error), function string, args ...any) {
	if then == nil {
		then = func(value, error) {}
	}
	arguments := make([]object, len(args))
	for i, arg := range args {
		arguments[i] = object{"value": arg}
		if id, ok := arg.(element); ok {
			arguments[i] = object{"objectId": id}
		}
	}
	b.enterWorld(d, func(err error) {
		if err != nil {
			then(value{}, err)
			return
		}
		b.send(d.session, "Runtime.callFunctionOn", object{
			"functionDeclaration": "chaperone." + function, "executionContextId": d.world.context,
			"arguments": arguments, "returnByValue": true, "awaitPromise": true,
		}, func(answer value, err error) {
			if thrown := answer.Get("exceptionDetails"); thrown.Exists() {
				message, _ := thrownMessage(thrown.Get("exception"))
				err = errors.New(message)
			}
			then(answer.Get("result.value"), err)
		})
	})
}

func (b *Browser) askWorld(ctx context.Context, d *document, function string, args ...any) (value, error) {
	return b.await(ctx, func(then func(value, error)) { b.inWorld(d, then, function, args...) })
}
