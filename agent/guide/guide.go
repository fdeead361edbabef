// Package guide keeps a small model to its task with rules in code, which are more reliable than a prompt.
// Left alone, such a model begins with an id that it has made up, chooses a size for the person, wanders through the
// page's other tools and goes on to the checkout unasked.
//
// The guide reads the person's words and the calls so far, and does no I/O. Safety does not depend on it: it only mends
// calls or holds them back, and those that it lets through still pass the gate.
package guide

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Outcome is how a call went.
type Outcome int

// The outcomes.
const (
	// Worked is a call that ran, and of which the page reported no failure.
	Worked Outcome = iota + 1
	Failed
	// Answered is a call that put a question to the person, who answered it.
	Answered
	// Final is a call that the person or the shop said no to, or whose outcome is not known. Nothing should follow it.
	Final
)

// Guide follows one task. Its zero value is ready for NoteUserText.
type Guide struct {
	// said has the person's words in this task, and intent what they ask for.
	said   []string
	intent intent
	// answered is set once the person has answered a question.
	answered bool
	// calls has the calls that were made, oldest first.
	calls []call
	// avoided is a tool that must not be the next one called.
	avoided string
	// wentBack is set once the model has returned to a product that it has added, and allAdded once it has nothing new
	// to search for or to add.
	wentBack, allAdded bool
	// callsBeforeRequest counts the calls that came before the person's latest request for more of something.
	callsBeforeRequest int
	// heldBack is set once the model has been told that the person did not ask to buy.
	heldBack bool
}

type call struct {
	Tool
	input, result string
	outcome       Outcome
}

// data gives the JSON that follows Chaperone's own words in the call's result.
func (c call) data() gjson.Result {
	return gjson.Parse(c.result[strings.LastIndex(c.result, "\n")+1:])
}

// NoteUserText takes what the person wrote: the task, a later instruction or an answer.
func (g *Guide) NoteUserText(text string) {
	g.said = append(g.said, text)
	g.intent, g.avoided, g.wentBack, g.allAdded = intentOf(g.said), "", false, false
	if moreWords.MatchString(strings.ToLower(text)) {
		g.callsBeforeRequest = len(g.calls)
	}
	if last := len(g.calls) - 1; last >= 0 && g.calls[last].outcome == Final {
		g.calls[last].outcome = Failed // The person has more to say, so the task goes on.
	}
}

// NoteCall takes a call that has ended, with what the model was told of it.
func (g *Guide) NoteCall(t Tool, input, result string, outcome Outcome) {
	g.calls = append(g.calls, call{t, input, result, outcome})
	g.answered, g.avoided = g.answered || outcome == Answered, ""
}

// Avoid keeps a tool from being the next one called.
func (g *Guide) Avoid(name string) { g.avoided = name }

// Undone says what the task asked for that has plainly not happened, or gives "".
func (g *Guide) Undone() string {
	// The person, in the page, or a tool that the guide does not know may have done anything.
	cannotTell := slices.ContainsFunc(g.calls, func(c call) bool {
		return c.Name == "hand_over" || c.outcome == Worked && c.role() == other && c.Changes()
	})
	switch {
	case cannotTell:
	case g.intent == toBuy && !g.worked(buys):
		return "no order is known to have been placed"
	case g.intent == onlyCart && !slices.ContainsFunc(g.calls, func(c call) bool { return c.outcome == Worked && c.Changes() }):
		return "the cart has not been changed"
	}
	return ""
}

// MustFinish reports whether the last call leaves nothing to do but to answer the person.
func (g *Guide) MustFinish() bool { return g.last().outcome == Final }

// last gives the newest call, or the zero call if there is none.
func (g *Guide) last() call {
	if len(g.calls) == 0 {
		return call{}
	}
	return g.calls[len(g.calls)-1]
}

// worked reports whether a tool with one of the roles has been called with success.
func (g *Guide) worked(roles ...role) bool {
	return slices.ContainsFunc(g.calls, func(c call) bool { return c.outcome == Worked && slices.Contains(roles, c.role()) })
}

// Said gives the person's words in this task.
func (g *Guide) Said() string { return strings.Join(g.said, "\n") }

func (g *Guide) saidInLowerCase() string { return strings.ToLower(g.Said()) }
