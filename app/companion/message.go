package companion

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
)

// openPrompt is a card or a question that waits for the person.
type openPrompt struct {
	id string
	// question is nil for a card.
	question *journal.QuestionAsked
}

// promptsAfter gives the prompts that are open after an event. It leaves the list that it is given as it is.
func promptsAfter(open []openPrompt, event journal.Event) []openPrompt {
	var closed string
	switch body := event.Body.(type) {
	case journal.ApprovalAsked:
		return append(slices.Clip(open), openPrompt{id: body.ID})
	case journal.QuestionAsked:
		return append(slices.Clip(open), openPrompt{body.ID, &body})
	case journal.ApprovalAnswered:
		closed = body.ID
	case journal.QuestionAnswered:
		closed = body.ID
	default:
		return open
	}
	return slices.DeleteFunc(slices.Clone(open), func(p openPrompt) bool { return p.id == closed })
}

// Send takes what the person wrote. It answers the question that waits, if one does. During a task it is an
// instruction for the next step. Otherwise it starts a task, and returns when that has ended.
func (c *Companion) Send(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("the message is empty: say what you want done")
	}
	if len(text) > agent.MaxTaskBytes {
		return fmt.Errorf("the message is over the limit of %d KiB: shorten it", agent.MaxTaskBytes>>10)
	}
	if open := c.space.now().prompts; len(open) > 0 && open[0].question != nil && c.answer(open[0], text) {
		return nil
	}
	if c.instruct(text) {
		return nil
	}
	return c.runTask(func(ctx context.Context, a *agent.Agent) error {
		return a.Run(ctx, agent.Task{Text: text, Budget: c.BudgetFor(text)})
	})
}

// instruct gives a message to the running task, and reports whether there was one. The cards that wait are withdrawn,
// since they are about a step that was chosen before the message. No message is ever taken for a yes.
func (c *Companion) instruct(text string) bool {
	a := c.running()
	if a == nil {
		return false
	}
	c.useBudget(c.BudgetFor(text))
	if !a.Instruct(text) {
		return false
	}
	for _, p := range c.space.now().prompts {
		if p.question == nil {
			c.desk.Answer(p.id, "", journal.Withdrawn)
		}
	}
	return true
}

// Answer answers a card or a question. An answer to one that has been closed, or is another session's, does nothing.
func (c *Companion) Answer(session, id, answer string) {
	open := c.space.now().prompts
	if i := slices.IndexFunc(open, func(p openPrompt) bool { return p.id == id }); i >= 0 && c.liveSession(session) != nil {
		c.answer(open[i], answer)
	}
}

// answer reports whether the prompt was still open. The person's own words may set a budget, but not a page's choice.
func (c *Companion) answer(p openPrompt, text string) bool {
	if p.question != nil && !slices.Contains(p.question.Choices, text) && c.running() != nil {
		c.useBudget(c.BudgetFor(text))
	}
	return c.desk.Answer(p.id, text, journal.InWindow)
}

// BudgetFor gives the budget that would hold if the text were sent now, and nil for none.
func (c *Companion) BudgetFor(text string) *core.Money { return c.space.now().budget.For(text) }

// SetBudget sets the budget by hand, as in "300 EUR", or clears it if the amount is empty. unsent is the message that
// the person is writing, whose own limit it overrules. A task that runs is told.
func (c *Companion) SetBudget(amount, unsent string) error {
	var limit *core.Money
	message := "I have no budget any more."
	if amount != "" {
		parsed, err := money.ParseBudget(amount)
		if err != nil {
			return err
		}
		limit, message = &parsed, "My budget is now "+parsed.String()+"."
	}
	c.space.update(func(s *current) { s.budget = s.budget.Choose(limit, unsent) })
	c.instruct(message)
	return nil
}

// useBudget makes a limit the running task's.
func (c *Companion) useBudget(limit *core.Money) {
	c.space.update(func(s *current) { s.budget.Limit = limit })
	if session := c.space.now().session; session != nil {
		session.Gate.SetBudget(limit)
	}
}
