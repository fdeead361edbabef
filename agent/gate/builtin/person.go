package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/pages"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/agent/toolresult"
)

const maxChoices = 30

// These stand before the person's words: in the result of ask_user, and in the note on a page's own question.
const (
	AnswerLead     = "The user answered: "
	PageAnswerLead = "Not done yet: call the tool again with the user's answer to the page's question: "
)

func (t *Tools) askUser(ctx context.Context, c Call) (Output, error) {
	return t.askQuestion(ctx, journal.QuestionAsked{Call: c.ID, Text: core.Clip(c.text("question"), core.MaxSentence)}, AnswerLead)
}

func (t *Tools) handOver(ctx context.Context, c Call) (Output, error) {
	return t.handTo(ctx, journal.QuestionAsked{Call: c.ID, Text: core.Clip(c.text("reason"), core.MaxSentence)}, "")
}

// handTo gives the person the page, or an address in a tab of its own.
func (t *Tools) handTo(ctx context.Context, q journal.QuestionAsked, address string) (Output, error) {
	defer t.StepBack()()
	b, tab := t.Pages.Browser(), t.Pages.Tab()
	if address != "" {
		if other, err := b.NewTab(ctx); err == nil && b.Navigate(ctx, other, address) == nil {
			tab = other
		}
	}
	_ = b.Show(ctx, tab)
	q.HandOver = true
	return t.askQuestion(ctx, q, "The user has finished in the page, which may have changed. ")
}

// askQuestion gives the answer as a result, after the words in lead.
func (t *Tools) askQuestion(ctx context.Context, q journal.QuestionAsked, lead string) (Output, error) {
	reply := t.Person.Question(ctx, q)
	switch reply.By {
	case journal.Withdrawn:
		return Output{}, ending.Error{Outcome: journal.Cancelled, Message: "the task was stopped"}
	case journal.Nobody:
		return Output{}, ending.Error{Outcome: journal.Cancelled, Message: "needs a person, and nobody is there to answer", NeedsPerson: true}
	}
	// A choice is the page's own text, so it names no site for the person.
	ownWords := reply.Answer
	for _, choice := range q.Choices {
		ownWords = strings.ReplaceAll(ownWords, choice, " ")
	}
	t.NoteUserText(ownWords)
	return Output{Value: strings.TrimSpace(lead + reply.Answer)}, nil
}

// AskForPage puts a page's needs_input to the person, and says for the model how that went.
func (t *Tools) AskForPage(ctx context.Context, call string, tool *pages.Tool, result json.RawMessage) string {
	asked := toolresult.Unwrap(result).Value
	q := journal.QuestionAsked{Call: call, Origin: tool.Origin}
	q.Text = core.Clip(cmp.Or(firstOf(asked, "question", "message", "prompt", "reason").Str, "“"+tool.Label()+"” needs more from you."), core.MaxSentence)
	for _, choice := range firstOf(asked, "choices", "options", "enum").Array() {
		if choice.IsObject() {
			choice = firstOf(choice, "label", "title", "name", "value", "id")
		}
		if len(q.Choices) < maxChoices && choice.String() != "" {
			q.Choices = append(q.Choices, core.Clip(choice.String(), core.MaxName))
		}
	}
	var (
		answer Output
		err    error
	)
	if address := asked.Get("url").Str; address == "" {
		answer, err = t.askQuestion(ctx, q, PageAnswerLead)
	} else {
		q.Choices = nil
		q, address = t.withAddress(q, address)
		answer, err = t.handTo(ctx, q, address)
		_ = t.Pages.Settle(ctx)
	}
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(answer.Value)
}

// withAddress gives a page's address to open if its site may be used, and otherwise only names it in the question.
func (t *Tools) withAddress(q journal.QuestionAsked, address string) (journal.QuestionAsked, string) {
	if u, err := t.resolve(address); err == nil && t.Policy.MayUse(site.Origin(u)) && classify.Address(u, "").Class == core.Read && !t.Vault.Holds(address) {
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

// NoteUserText takes in the person's own words: the sites and addresses that they name may be used, and what they
// turned down before may be asked again.
func (t *Tools) NoteUserText(text string) {
	t.Policy.NoteUserText(text)
	for _, origin := range t.Pages.CalledByName(text) {
		t.Policy.NoteNamedByName(origin)
	}
	t.given.add([]byte(text))
}
