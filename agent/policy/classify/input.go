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
	reader := inputReader{tool: v}
	reader.read("", gjson.ParseBytes(input), 0)
	a := reader.greatest
	// A tool that plainly sends or deletes is not turned into a purchase by a mere {"confirm": true}.
	if a == startsCheckout && (v.Class != core.Consequential || v.MayBuy) {
		a = spends
	}
	if !a.consequential() || v.Class == core.Consequential && a != spends {
		return v
	}
	return Verdict{
		Class: core.Consequential, Reason: "Its input “" + core.Clip(reader.field, core.MaxName) + "” says that it " + a.asText() + ".",
		Spends: a == spends, MayBuy: a == spends || a == controls || a == subscribes, ByWords: true,
	}
}

// An inputReader finds the most serious action that the fields of an input ask for.
type inputReader struct {
	tool     Verdict
	greatest action
	// field is the name of the field that asks for it.
	field string
}

// read judges a value under its key. The items of an array, and the "type" of an object, stand under their parent's
// key.
func (r *inputReader) read(key string, value gjson.Result, depth int) {
	const deepest = 32
	if value.Type != gjson.JSON {
		if a := r.fieldAction(key, value); a > r.greatest {
			r.greatest, r.field = a, key
		}
		return
	}
	if depth == deepest || key == "filter" || key == "filters" {
		return
	}
	value.ForEach(func(inner, item gjson.Result) bool {
		if inner.Type != gjson.String || (inner.Str == "type" || inner.Str == "name") && selectsOperation(key) {
			r.read(key, item, depth+1)
		} else {
			r.read(inner.Str, item, depth+1)
		}
		return true
	})
}

func (r *inputReader) fieldAction(key string, value gjson.Result) action {
	const longestOperation = 40
	switch {
	case value.Type == gjson.True, value.Str == "true", value.Str == "yes", value.Raw == "1" && key != "order":
		if r.tool.takesFilters {
			return unclear
		}
		return switchAction(nameWords(key))
	case value.Type != gjson.String || len(value.Str) > longestOperation || strings.Count(value.Str, " ") > 2:
		return unclear
	case selectsOperation(key):
		return r.operationAction(nameWords(value.Str))
	case !r.tool.takesFilters && hasAnySuffix(key, "mode", "step", "stage", "intent"):
		// These name a place as often as an act, so the "checkout" or "transfer" in them is a noun.
		if words := nameWords(value.Str); !strings.Contains(value.Str, " ") && (words.has(finishVerb) || words.hasText("buy", "pay", "purchase")) {
			return r.operationAction(words)
		}
	}
	return unclear
}

func selectsOperation(key string) bool {
	return strings.EqualFold(key, "op") || strings.EqualFold(key, "do") || key == "then" ||
		!hasAnySuffix(key, "transaction", "transactions", "attraction", "attractions") &&
			hasAnySuffix(key, "action", "actions", "action_type", "actiontype", "operation", "operations", "command", "cmd", "aktion")
}

func hasAnySuffix(key string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		return len(key) >= len(suffix) && strings.EqualFold(key[len(key)-len(suffix):], suffix)
	})
}

// operationAction judges the value of a field that selects what the tool does.
func (r *inputReader) operationAction(words phrase) action {
	if onlyFinishes(words) {
		return startsCheckout
	}
	a := nameAction(words)
	if a == deletes && len(words) == 1 && r.tool.Routine {
		return edits // It deletes a line of the cart.
	}
	return a
}

// describingSwitches are verbs that buy, but as the name of a field say what kind of item or payment it is.
var describingSwitches = strings.Fields("preorder pre_order backorder rent tip deposit bill refund transfer donate renew autopay")

// switchAction judges the name of a field that is set to true. Most switches describe something, as "gift", "is_order"
// and "email_updates" do, so only a purchase counts.
func switchAction(words phrase) action {
	if words.at(0).isForm("auto", "also", "should", "and", "then") {
		words = words[1:]
	}
	switch {
	case onlyFinishes(words):
		return startsCheckout
	case words.has(alsoNoun|postponed|condition|chargedParticiple|cartPart|setting|gerund) || words.hasText(describingSwitches...):
		return unclear
	case nameAction(words) == spends && (words.at(0).is(buyVerb|finishVerb|createVerb) || words.at(len(words)-1).is(buyVerb)):
		return spends
	}
	return unclear
}

// onlyFinishes is true for a lone "complete", "confirm" or "submit".
func onlyFinishes(words phrase) bool {
	if words.at(1).text == "now" {
		words = words[:1]
	}
	return len(words) == 1 && words[0].is(finishVerb) && !words[0].is(harmlessVerb|runVerb) &&
		!words[0].isForm("secure", "lock", "collect", "repeat", "convert", "turn", "issue", "release", "accept", "capture")
}
