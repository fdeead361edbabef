package guide

import (
	"strings"

	"chaperone/agent/core"
)

// Hint gives a reminder to put at the end of the conversation, where a small model pays most attention, or "".
func (g *Guide) Hint() string {
	const maxTask = 400
	if len(g.calls) == 0 {
		if products := g.products(); len(products) > 1 {
			return "Take one product at a time. Start with " + quoted(products[0]) + "."
		}
		return ""
	}
	return "Task: " + core.Clip(strings.Join(g.said, " / "), maxTask) + "\n" + g.nextStep()
}

func (g *Guide) nextStep() string {
	const finish = "call finish, and tell the user in one sentence how it went."
	switch last := g.last(); {
	case g.MustFinish() || g.worked(buys) || g.allAdded && !g.intent.buys() && !editWords.MatchString(g.saidInLowerCase()):
		return "Now " + finish
	case g.allAdded && g.intent.buys():
		return "All is in the cart. Now check out."
	case last.outcome == Answered:
		return "Use the user's answer now."
	case last.outcome == Failed:
		return "That did not work. If the user has to choose something, call ask_user. Otherwise mend the call, or finish."
	case g.intent == onlyLook:
		return "If you have what it asks for, finish with the answer."
	case last.role() == searches && g.intent != unclear && !editWords.MatchString(g.saidInLowerCase()):
		return "If a product above fits, add it now, with its id. Search again, with one simple word, only if none fits."
	case last.role() == searches:
		return "If a product above fits, use its id. If none does, search with one simple word."
	case last.role() == readsCart && editWords.MatchString(g.saidInLowerCase()) && !g.knowsWhichLine():
		return "Search for the product that the task names, to learn its id."
	case last.role() != adds && last.role() != editsCart:
		return "Take the next step."
	case last.role() == adds && g.nextListed() != "":
		return "Now search for " + quoted(g.nextListed()) + "."
	case g.intent.buys() && g.listIsAdded():
		return "It is in the cart. Now check out."
	case g.intent.buys():
		return "If another product is still missing, search for it. If not, check out."
	}
	return "If another product is still to be dealt with, go on. If not, " + finish
}

func quoted(product string) string { return `"` + core.Clip(product, core.MaxName) + `"` }
