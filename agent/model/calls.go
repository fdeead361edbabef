package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// callJoiner sorts streamed fragments into calls. Neither id nor index can be trusted alone: servers leave either out,
// give every call the same one, or repeat the name in each fragment.
type callJoiner struct {
	tools []Tool
	calls []*partialCall
}

type partialCall struct {
	id, index, name string
	arguments       strings.Builder
	extras          fragments
	// nameRepeated is set when the name came again after whole arguments: an echo, or the start of a second call.
	nameRepeated bool
}

// fragment is one piece of a call. Any part may be empty.
type fragment struct{ id, index, name, arguments string }

func (j *callJoiner) add(raw gjson.Result) {
	if !raw.IsObject() {
		return
	}
	// String gives the JSON text of arguments that were sent as an object.
	f := fragment{raw.Get("id").String(), raw.Get("index").String(), raw.Get("function.name").Str, raw.Get("function.arguments").String()}
	call := j.latest(f)
	if call == nil || j.startsAnother(call, f) {
		next := &partialCall{id: f.id, index: f.index, extras: fragments{}}
		if call != nil && call.nameRepeated && f.name == "" {
			next.name = call.name
		}
		call, j.calls = next, append(j.calls, next)
	}
	if call.id == "" {
		call.id = f.id
	}
	if f.name != call.name {
		call.name += f.name
	} else if f.name != "" && call.hasWholeArguments() {
		call.nameRepeated = true
	}
	if startsObject(f.arguments) && call.arguments.String() == "{}" {
		call.arguments.Reset() // A placeholder that came with the name.
	}
	call.arguments.WriteString(f.arguments)
	raw.ForEach(func(key, value gjson.Result) bool {
		if !slices.Contains([]string{"id", "index", "type", "function"}, key.Str) {
			call.extras.add(key.Str, value)
		}
		return true
	})
}

// latest finds the call that a fragment would continue: by id and index, by id, or else by index.
func (j *callJoiner) latest(f fragment) *partialCall {
	for _, matches := range []func(*partialCall) bool{
		func(c *partialCall) bool { return f.id != "" && c.id == f.id && c.index == f.index },
		func(c *partialCall) bool { return f.id != "" && c.id == f.id && f.name == "" },
		func(c *partialCall) bool { return f.index == "" || c.index == f.index },
	} {
		for _, call := range slices.Backward(j.calls) {
			if matches(call) {
				return call
			}
		}
	}
	return nil
}

// startsAnother reports whether a fragment begins a new call, although latest matched it to this one.
func (j *callJoiner) startsAnother(call *partialCall, f fragment) bool {
	if f.id != "" && call.id != "" && f.id != call.id {
		// Some proxies make up an id for each piece of the arguments.
		return f.name != "" || f.arguments == "" || call.hasWholeArguments()
	}
	if f.name != "" && call.name != "" && f.name != call.name {
		restOfName := call.arguments.Len() == 0 && slices.ContainsFunc(j.tools, func(t Tool) bool {
			return strings.HasPrefix(t.Name, call.name+f.name)
		})
		return !restOfName
	}
	if f.id != "" && f.id == call.id && call.arguments.String() == "{}" {
		return false
	}
	return (f.name != "" && call.name != "" || call.nameRepeated) && startsObject(f.arguments) && call.hasWholeArguments()
}

func (c *partialCall) hasWholeArguments() bool {
	arguments := strings.TrimSpace(c.arguments.String())
	return strings.HasSuffix(arguments, "}") && json.Valid([]byte(arguments))
}

func startsObject(arguments string) bool { return strings.HasPrefix(strings.TrimSpace(arguments), "{") }

// joined gives the calls, without the empty ones that some servers send.
func (j *callJoiner) joined() []Call {
	var calls []Call
	for _, call := range j.calls {
		if call.name != "" {
			calls = append(calls, Call{ID: call.id, Name: call.name, Arguments: call.arguments.String(), extras: call.extras.joined()})
		}
	}
	return calls
}
