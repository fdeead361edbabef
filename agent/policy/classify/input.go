package classify

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

// ForInput raises a tool's verdict for one call whose input asks for more than the tool's words tell of, as
// {"action": "purchase"} and {"complete": true} do. It judges switches and the fields that select an operation, at any
// depth. Free text, such as a search query or a note, never counts.
func ForInput(v Verdict, input json.RawMessage) Verdict {
	if v.Spends {
		return v
	}
	d, field := inputDeed(gjson.ParseBytes(input), 0)
	buys := d == spends || d == mayBuy
	if !buys && (!d.consequential() || v.Class == core.Consequential) {
		return v
	}
	if buys {
		d = spends
	}
	reason := "Its input " + core.Clip(field, core.MaxName) + " says that it " + d.told() + "."
	return Verdict{Class: core.Consequential, Reason: reason, Spends: buys, MayBuy: buys || d == controls || d == subscribes, ByWords: true}
}

// inputDeed returns the greatest deed that the fields of an input ask for, and the name of the field that does.
func inputDeed(input gjson.Result, depth int) (greatest deed, field string) {
	const deepest = 16
	input.ForEach(func(key, value gjson.Result) bool {
		d, name := fieldDeed(key.Str, value), key.Str
		if value.Type == gjson.JSON && depth < deepest {
			if inner, innerName := inputDeed(value, depth+1); inner > d {
				d, name = inner, innerName
			}
		}
		if d > greatest {
			greatest, field = d, name
		}
		return true
	})
	return greatest, field
}

var operationFields = strings.Fields("action operation op command cmd intent mode step method verb task do")

func fieldDeed(key string, value gjson.Result) deed {
	switch {
	case value.Type == gjson.True:
		return operationDeed(nameWords(key))
	case value.Type == gjson.String && slices.Contains(operationFields, strings.ToLower(key)):
		return operationDeed(nameWords(value.Str))
	}
	return unclear
}

func operationDeed(words phrase) deed {
	if len(words) == 1 && words.has(finish) && !words.has(harmless|run) {
		return mayBuy
	}
	return nameDeed(words)
}
