package gate

import (
	"cmp"
	"context"
	"strings"

	"chaperone/agent/vault/contact"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/agent/toolresult"
)

const (
	maxChoices = 30
	// MaxFact is the length of the longest fact, in bytes.
	MaxFact = 500
)

// StepBack leaves the page to the person until the function that it returns is called. Until then nothing of the
// page is recorded or pictured, and the person's own requests are not held.
func (g *Gate) StepBack() (resume func()) {
	g.tripwire.disarm()
	g.answers.forget()
	return g.pages.LeaveToPerson()
}

func (g *Gate) askUser(ctx context.Context, c *call) Result {
	return g.askQuestion(ctx, journal.QuestionAsked{Call: c.id, Text: core.Clip(c.text("question"), core.MaxSentence)}, "The user answered: ")
}

func (g *Gate) handOver(ctx context.Context, c *call) Result {
	return g.handTo(ctx, journal.QuestionAsked{Call: c.id, Text: core.Clip(c.text("reason"), core.MaxSentence)}, "")
}

// handTo gives the person the page, or an address in a tab of its own.
func (g *Gate) handTo(ctx context.Context, q journal.QuestionAsked, address string) Result {
	defer g.StepBack()()
	b, tab := g.pages.Browser(), g.pages.Tab()
	if address != "" {
		if other, err := b.NewTab(ctx); err == nil && b.Navigate(ctx, other, address) == nil {
			tab = other
		}
	}
	_ = b.Show(ctx, tab)
	q.HandOver = true
	return g.askQuestion(ctx, q, "The user has finished in the page, which may have changed. ")
}

// askQuestion gives the answer as a result, after the words in lead.
func (g *Gate) askQuestion(ctx context.Context, q journal.QuestionAsked, lead string) Result {
	reply := g.question(ctx, q)
	switch reply.By {
	case journal.Withdrawn:
		return failed(ending{outcome: journal.Cancelled, message: "the task was stopped"})
	case journal.Nobody:
		r := failed(ending{outcome: journal.Cancelled, message: "needs a person, and nobody is there to answer"})
		r.NeedsPerson = true
		return r
	}
	// A choice is the page's own text, so it names no site for the person.
	ownWords := reply.Answer
	for _, choice := range q.Choices {
		ownWords = strings.ReplaceAll(ownWords, choice, " ")
	}
	g.NoteUserText(ownWords)
	return done(strings.TrimSpace(lead + reply.Answer))
}

// askForPage puts a page's needs_input to the person, and says for the model how that went.
func (g *Gate) askForPage(ctx context.Context, c *call, r Result) string {
	asked := toolresult.Unwrap(r.Result).Value
	q := journal.QuestionAsked{Call: c.id, Origin: r.Origin}
	q.Text = core.Clip(cmp.Or(firstOf(asked, "question", "message", "prompt", "reason").Str, "“"+c.tool.Label()+"” needs more from you."), core.MaxSentence)
	for _, choice := range firstOf(asked, "choices", "options", "enum").Array() {
		if choice.IsObject() {
			choice = firstOf(choice, "label", "title", "name", "value", "id")
		}
		if len(q.Choices) < maxChoices && choice.String() != "" {
			q.Choices = append(q.Choices, core.Clip(choice.String(), core.MaxName))
		}
	}
	var answer Result
	if address := asked.Get("url").Str; address == "" {
		answer = g.askQuestion(ctx, q, "Not done yet: call the tool again with the user's answer to the page's question: ")
	} else {
		q.Choices = nil
		q, address = g.withAddress(q, address)
		answer = g.handTo(ctx, q, address)
		_ = g.pages.Settle(ctx)
	}
	return cmp.Or(answer.Error, toolresult.Text(answer.Result))
}

// withAddress gives a page's address to open if its site may be used, and otherwise only names it in the question.
func (g *Gate) withAddress(q journal.QuestionAsked, address string) (journal.QuestionAsked, string) {
	if u, err := g.resolve(address); err == nil && g.policy.MayUse(site.Origin(u)) && classify.Address(u, "").Class == core.Read && !g.cfg.Vault.Holds(address) {
		return q, u.String()
	}
	q.Text += " The page points to " + core.Clip(address, core.MaxSentence)
	return q, ""
}

func firstOf(value gjson.Result, fields ...string) gjson.Result {
	for _, field := range fields {
		if found := value.Get(field); found.Exists() {
			return found
		}
	}
	return gjson.Result{}
}

func (g *Gate) remember(ctx context.Context, c *call) Result {
	fact := strings.Join(strings.Fields(c.text("fact")), " ")
	switch j := g.cfg.Journal; {
	case fact == "" || len(fact) > MaxFact:
		return failed(invalid("a fact is one short sentence"))
	case j.Private():
		return failed(denied("a private session remembers nothing"))
	case j.Reduced():
		return failed(denied("nothing is remembered after private data was shared"))
	case g.cfg.Vault.Holds(fact) || contact.HasAddress(fact):
		return g.offerDetails(fact)
	}
	c.facts.Origin = g.pages.Current().Origin
	card := policy.Card{Kind: journal.KindMemory, Answers: policy.YesOrNo, Reason: "Later tasks, on every site, would start with this."}
	if err := g.permit(ctx, c, policy.Decision{Card: &card}); err != nil {
		return failed(err)
	}
	if _, err := g.cfg.Store.AddFact(fact); err != nil {
		return failed(err)
	}
	return done("Remembered.")
}
