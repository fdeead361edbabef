package browser

import (
	"cmp"
	"context"
	"encoding/json"
)

// Script is JavaScript of Chaperone's own, for a document's isolated world. It shares the page's DOM and cookies, and
// the page's scripts cannot reach it. Its requests come up as HeldRequest events, like those of the page.
// Text from a page or a model goes into a Script only as an argument, never as source.
type Script struct {
	// Global is the global variable in which Source leaves an object of functions.
	Global string
	// Source runs once in each document.
	Source string
}

// RunScript calls one of a script's functions in the top document that the tab showed when the Tab was taken, and
// fails if that document has gone. The arguments go as JSON. What the function returns or resolves to is decoded
// into result, unless that is nil. What it throws is the error.
func (b *Browser) RunScript(ctx context.Context, in Tab, script *Script, function string, result any, args ...any) error {
	d, err := b.topDocument(in.ID)
	if err != nil {
		return err
	}
	if d.id != in.Document {
		return ErrPageChanged
	}
	answer, err := b.await(ctx, func(then func(value, error)) { b.callScript(d, script, then, function, args) })
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(cmp.Or(answer.Raw, "null")), result)
}
