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
var worldSource string

var worldScript = &Script{Global: "chaperone", Source: worldSource}

// world is a document's isolated world: the same DOM, out of reach of the
// page's scripts. It is made on first use, so most navigations pay nothing for it.
type world struct {
	context int64
	waiting []func(error)
	loaded  map[*Script]bool
}

// ErrPageChanged says that the document for which something was meant has gone.
var ErrPageChanged = errors.New("the page has changed")

// enterWorld calls then once d's isolated world exists.
func (b *Browser) enterWorld(d *document, then func(error)) {
	switch {
	case d.gone:
		then(ErrPageChanged)
		return
	case d.crashed:
		then(errCrashed)
		return
	case d.world.context != 0:
		then(nil)
		return
	}
	d.world.waiting = append(d.world.waiting, then)
	if len(d.world.waiting) > 1 {
		return // An earlier caller is creating the world.
	}
	s := d.session
	b.send(s, "Page.createIsolatedWorld", object{"frameId": d.frame.id, "worldName": worldName}, func(created value, err error) {
		if err == nil && d.gone {
			err = ErrPageChanged
		}
		if err == nil {
			d.world.context = created.Get("executionContextId").Int()
			s.contexts[d.world.context] = d.frame
			d.world.loaded = map[*Script]bool{}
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
	b.callScript(d, worldScript, then, function, args)
}

// callScript loads a script into d's isolated world, unless it is there, and calls one of its functions.
func (b *Browser) callScript(d *document, script *Script, then func(value, error), function string, args []any) {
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
		if !d.world.loaded[script] {
			d.world.loaded[script] = true
			b.send(d.session, "Runtime.evaluate", object{"expression": script.Source, "contextId": d.world.context}, nil)
		}
		b.send(d.session, "Runtime.callFunctionOn", object{
			"functionDeclaration": script.Global + "." + function, "executionContextId": d.world.context,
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

func (b *Browser) awaitInWorld(ctx context.Context, d *document, function string, args ...any) (value, error) {
	return b.await(ctx, func(then func(value, error)) { b.inWorld(d, then, function, args...) })
}
