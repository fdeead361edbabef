package agent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/offer"
	"chaperone/agent/toolresult"
)

// A guide keeps a small model to its task, in code, where that is surer than a prompt. Such a model begins with an id
// that it has made up, chooses a size for the person, repeats a change that has worked and goes on to the checkout
// unasked. No promise rests on the guide: it only holds calls back, and those that it lets through pass the gate.
type guide struct {
	// said has the person's words in this task, and intent what they ask for.
	said   []string
	intent intent
	// answered is set once the person has answered a question.
	answered bool
	steps    int
	// changes has each change that worked, with its input.
	changes []string
	// triedToBuy is set once a purchase has run to an end, and refused once the person has said no to anything.
	triedToBuy, refused bool
	// stuck is the tool of the last call, if that was held back or brought nothing new.
	stuck string
	// warned is set once the model has been told that the person did not ask to buy, and reminded once that it is not done.
	warned, reminded bool
}

var (
	idField     = regexp.MustCompile(`(?i:^(product|item|variant)$|(^|[_-])(id|sku|handle)s?$)|[a-z](Id|ID|Sku)s?$`)
	optionField = regexp.MustCompile(`(?i)^(size|colou?r|options)$|price`)
	// checkoutName matches the tools on the way to a purchase, such as proceed_to_checkout.
	checkoutName = regexp.MustCompile(`(?i)check_?out`)
	webAddress   = regexp.MustCompile(`\w\.[a-z]{2,}|https?:`)
)

func (g *guide) hear(text string) {
	g.said = append(g.said, text)
	g.intent, g.refused, g.stuck = intentOf(g.said), false, ""
}

func (g *guide) mustNotBuy() bool { return g.intent == onlyCart || g.intent == onlyLook }

// discouraged names the tools that make no sense now. hasRead is whether the conversation holds any result.
func (g *guide) discouraged(offered []model.Tool, page []*offer.Tool, hasRead bool) (names []string) {
	canSearch := slices.ContainsFunc(page, func(t *offer.Tool) bool { return strings.Contains(strings.ToLower(t.Name), "search") })
	words := strings.ToLower(strings.Join(g.said, "\n"))
	for _, f := range offered {
		var pointless bool
		switch t := offer.Find(page, f.Name); {
		case f.Name == finishTool:
			pointless = g.steps == 0 && len(page) > 0 && (g.intent == onlyCart || g.intent == toBuy)
		case g.refused || f.Name == g.stuck:
			pointless = true
		case t != nil:
			buys := t.Page.Verdict.MayBuy || checkoutName.MatchString(t.Name) && t.Page.Class != core.Read
			guessesID := canSearch && !hasRead && needsID(f)
			pointless = guessesID || buys && (g.mustNotBuy() || g.triedToBuy) || t.Page.Class == core.Consequential && g.intent == onlyCart
		case f.Name == gate.Remember:
			pointless = g.intent != unclear && !strings.Contains(words, "remember")
		case f.Name == gate.OpenPage:
			pointless = canSearch && !webAddress.MatchString(words)
		case f.Name == gate.AskUser || f.Name == gate.HandOver || f.Name == gate.ReadPage:
			pointless = canSearch && g.steps == 0
		}
		if pointless {
			names = append(names, f.Name)
		}
	}
	return names
}

func needsID(f model.Tool) bool {
	return slices.ContainsFunc(gjson.GetBytes(f.Schema, "required").Array(), func(name gjson.Result) bool { return idField.MatchString(name.Str) })
}

// objection says why a call of a page's tool is held back, or gives "". Any model is held back once from a purchase that
// was not asked for. The other checks are for small ones: seen is all that such a model was told.
func (g *guide) objection(call model.Call, t *gate.Tool, small bool, seen func(word string) bool) string {
	switch {
	case t.Verdict.Spends && g.intent == onlyCart && !g.warned:
		g.warned = true
		return "the user asked only to change the cart, not to buy."
	case !small:
		return ""
	case slices.Contains(g.changes, changeKey(call)) && t.Class != core.Read && strings.Contains(strings.ToLower(t.Name), "add"):
		return "you have done this already, and it worked. Go on with the rest of the task, or finish."
	}
	for field, value := range gjson.Parse(call.Arguments).ForEach {
		for _, id := range value.Array() {
			if idField.MatchString(field.Str) && id.Type != gjson.JSON && !seen(id.String()) {
				return fmt.Sprintf("no result has given the %s %q. Search for the product first, and copy it from the result.", field.Str, id.String())
			}
		}
	}
	return ""
}

// withoutGuesses leaves out each optional size, colour or price limit that the person never named. The shop then asks
// for it, if it is needed. Once the person has answered, the model may have had to translate their words.
func (g *guide) withoutGuesses(input string, f *offer.Tool, known string) string {
	name := strings.ToLower(f.Name)
	if g.answered || !strings.Contains(name, "add") && !strings.Contains(name, "search") {
		return input
	}
	words := strings.Join(g.said, "\n") + "\n" + known
	required := gjson.GetBytes(f.SimpleSchema(), "required").Array()
	for field, value := range gjson.Parse(input).ForEach {
		if !optionField.MatchString(field.Str) || slices.ContainsFunc(required, func(r gjson.Result) bool { return r.Str == field.Str }) {
			continue
		}
		path := gjson.Escape(field.Str)
		if !value.IsObject() && !namesOption(words, value.String()) {
			input, _ = sjson.Delete(input, path) // It fails only for a malformed path.
		}
		for option, choice := range value.Map() {
			if !namesOption(words, choice.String()) {
				input, _ = sjson.Delete(input, path+"."+gjson.Escape(option))
			}
		}
	}
	return input
}

var sizeWords = [][]string{{"xs", "extra small"}, {"s", "small"}, {"m", "medium"}, {"l", "large"}, {"xl", "extra large"}}

// namesOption reports whether the words hold a value, taking "M" and "medium" to be the same.
func namesOption(words, value string) bool {
	words = strings.NewReplacer("'s", "", "'m", "", "’s", "", "’m", "").Replace(words)
	for _, same := range sizeWords {
		if slices.Contains(same, strings.ToLower(value)) {
			return hasWord(words, same[0]) || hasWord(words, same[1])
		}
	}
	return hasWord(words, value)
}

// hasWord reports whether text holds word, in any case, and not as a part of a longer word or id.
func hasWord(text, word string) bool {
	pattern, err := regexp.Compile(`(?i)(^|[^\pL\pN_-])` + regexp.QuoteMeta(word) + `($|[^\pL\pN_-])`)
	return word != "" && err == nil && pattern.MatchString(text)
}

func changeKey(call model.Call) string { return call.Name + gjson.Get(call.Arguments, "@ugly").Raw }

// note learns from a call that passed the gate. t is nil for Chaperone's own tools, and asked is set if the
// call put a question to the person.
func (g *guide) note(a attempt, t *gate.Tool, r gate.Result, asked bool) {
	g.answered = g.answered || asked
	g.refused = g.refused || r.Outcome == journal.Denied || r.Status == toolresult.Refused || r.Status == toolresult.CancelledByUser
	if a.Name == gate.AskUser && a.ok {
		g.hear(strings.TrimPrefix(toolresult.Text(r.Result), "The user answered: "))
	}
	if a.ok && a.changes {
		g.changes = append(g.changes, changeKey(a.Call))
	}
	if t != nil && t.Verdict.MayBuy && (a.ok || r.Outcome == journal.Unknown) {
		g.triedToBuy = true
	}
}

// undone says what the task asked for that has plainly not happened, or gives "".
func (g *guide) undone() string {
	switch {
	case g.intent == toBuy && !g.triedToBuy:
		return "nothing has been ordered"
	case g.intent == onlyCart && len(g.changes) == 0:
		return "the cart has not been changed"
	}
	return ""
}
