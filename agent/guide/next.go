package guide

import (
	"regexp"
	"slices"
	"strings"
)

// Finish is the name of the tool with which the model ends a task.
const Finish = "finish"

var (
	addWords  = regexp.MustCompile(`\b(add|put|get (me|us)|buy|order|purchase|swap|replace|instead)\b`)
	moreWords = regexp.MustCompile(`\b(more|another|again|second)\b`)
	editWords = regexp.MustCompile(`\b(remove|take|change|set|swap|replace|empty|clear|delete|drop|make|update|increase|reduce|instead|more|fewer|only|rid)\b`)
	// detailWords match a task that may need more of a product than a search gives.
	detailWords   = regexp.MustCompile(`\b(\w{3,}est|best|most|least|that|which|if)\b`)
	deliveryWords = regexp.MustCompile(`\b(deliver\w*|ship\w*|sen[dt]|express|address|pick ?up)\b`)
	// wholeCart matches a task to buy what the cart holds, and everyLine one to change all of it.
	wholeCart = regexp.MustCompile(`^(please |now )*check ?out\b|\b(` + buyVerbs + `)( for)?( (what|everything|all|the (items|things|contents))[\w' ]{0,20})? (my|the) (cart|basket|trolley)\b`)
	everyLine = regexp.MustCompile(`\b(empty|clear|everything|all|each|every)\b`)
	longWord  = regexp.MustCompile(`\pL{4,}`)
	// relatedWords maps a word in a tool's name to other words with which a task asks for that tool.
	relatedWords = map[string]*regexp.Regexp{
		"page":    regexp.MustCompile(`\w\.[a-z]{2,}|https?:`),
		"orders":  regexp.MustCompile(`\b(same|last|again|previous|usual|before|re-?order)\b`),
		"compare": regexp.MustCompile(`\b(best|rated|rating)\b`),
		"coupon":  regexp.MustCompile(`\b(code|voucher|discount)\b`),
		"account": regexp.MustCompile(`\b(saved|home|work)\b`),
	}
)

// Discouraged names the tools that make no sense as the next step. It never names them all. hasRead is whether the
// conversation holds any result, from this task or an earlier one.
func (g *Guide) Discouraged(tools []Tool, hasRead bool) (names []string) {
	for _, t := range tools {
		if !g.sensible(t, tools, hasRead) {
			names = append(names, t.Name)
		}
	}
	if len(names) == len(tools) {
		return nil
	}
	return names
}

// sensible reports whether a tool makes sense as the next step. The first case that applies decides.
func (g *Guide) sensible(t Tool, tools []Tool, hasRead bool) bool {
	// The usual way is search, add, check out. The guide insists on it when both the task and the shop fit it.
	usualWay := (g.intent == onlyCart || g.intent.buys()) && anyHasRole(tools, adds, editsCart, setsDelivery)
	role, lastFailed := t.role(), g.last().outcome == Failed
	switch {
	case g.toolToRepeat() != "" && g.avoided == "" && !g.MustFinish():
		return t.Name == g.toolToRepeat()
	case t.Name == Finish:
		return g.avoided != Finish && !g.chosen().Exists() && (!usualWay || len(g.calls) > 0)
	case g.MustFinish() || t.Name == g.avoided || g.allAdded && (role == searches || role == adds):
		return false
	case g.last().outcome == Answered && g.last().ofPage():
		return t.Name == g.last().Name // The page has asked for something, and now it is known.
	case (role == buys || role == opensCheckout) && (g.intent == onlyCart || g.intent == onlyLook):
		return false
	case role == buys && (g.worked(buys) || g.deliveryFailed()):
		return false
	case !hasRead && needsID(t.Schema) && anyHasRole(tools, searches):
		return false
	case t.Name == "read_more" || t.Name == "find_tools" || lastFailed:
		return true
	case usualWay:
		return g.onUsualWay(t, tools, hasRead)
	}
	return t.ofPage() || len(g.calls) > 0 || !anyHasRole(tools, searches) || g.mentions(t)
}

// onUsualWay reports whether a tool can be the next step of a task that has gone well so far.
func (g *Guide) onUsualWay(t Tool, tools []Tool, hasRead bool) bool {
	words, last := g.saidInLowerCase(), g.last()
	onlyEdits := editWords.MatchString(words) && !addWords.MatchString(words)
	switch t.role() {
	case showsProduct:
		return detailWords.MatchString(words)
	case searches, adds:
		if wholeCart.MatchString(words) && !saysAddOrPut(words) {
			return false
		}
		return !onlyEdits || len(g.calls) > 0 && t.role() != adds
	case readsCart:
		if len(g.calls) == 0 {
			return editWords.MatchString(words) || deliveryWords.MatchString(words) && !anyHasRole(tools, searches)
		}
		needed := editWords.MatchString(words) || !anyHasRole(tools, searches)
		return last.role() == opensCheckout && deliveryWords.MatchString(words) || needed && !last.Changes() && !g.worked(readsCart)
	case editsCart:
		if onlyEdits && anyHasRole(tools, searches) && !g.knowsWhichLine() {
			return false
		}
		return editWords.MatchString(words) || !anyHasRole(tools, adds)
	case setsDelivery:
		// A tool that edits a checkout may replace all of it, so the model must have read what it is to keep.
		mustRead := slices.Contains(t.nameWords(), "checkout") && anyHasRole(tools, readsCart) && !g.worked(readsCart)
		return deliveryWords.MatchString(words) && !mustRead
	case opensCheckout, buys:
		followsUp := hasRead && len(g.calls) == 0
		filled := g.worked(adds, editsCart, opensCheckout) || followsUp || !anyHasRole(tools, searches) || buysCart(words)
		deliveryLeft := deliveryWords.MatchString(words) && anyHasRole(tools, setsDelivery) && !g.worked(setsDelivery)
		return filled && (t.role() == opensCheckout || !deliveryLeft)
	default:
		return g.mentions(t)
	}
}

// knowsWhichLine reports whether the model can tell which line of the cart is meant. A cart may call the stove only
// "Spark", and then it takes a search.
func (g *Guide) knowsWhichLine() bool {
	named := longWord.FindAllString(cartWords.ReplaceAllString(g.saidInLowerCase(), ""), -1)
	return everyLine.MatchString(g.saidInLowerCase()) || g.worked(searches) || slices.ContainsFunc(g.calls, func(c call) bool {
		data := strings.ToLower(c.data().Raw)
		return slices.ContainsFunc(named, func(word string) bool { return strings.Contains(data, strings.TrimSuffix(word, "s")) })
	})
}

// deliveryFailed reports whether the model has tried to set the delivery, and never managed to.
func (g *Guide) deliveryFailed() bool {
	return !g.worked(setsDelivery) && slices.ContainsFunc(g.calls, func(c call) bool { return c.role() == setsDelivery })
}

// buysCart reports whether the words may be about what the cart already holds.
func buysCart(words string) bool {
	return (cartWords.MatchString(words) || strings.Contains(words, "check")) && !saysAddOrPut(words)
}

func saysAddOrPut(words string) bool {
	return strings.Contains(words, "add ") || strings.Contains(words, "put ")
}

// mentions reports whether the person's words call for a tool that is off the usual way.
func (g *Guide) mentions(t Tool) bool {
	words := g.saidInLowerCase()
	return slices.ContainsFunc(t.nameWords(), func(word string) bool {
		if others := relatedWords[word]; others != nil {
			return others.MatchString(words) || HasWord(words, word)
		}
		// Five letters stand for the word's stem, so that "reviews" matches "reviewed".
		return len(word) > 4 && strings.Contains(words, word[:5])
	})
}
