package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/policy"
)

// Asker puts cards and questions to the person.
type Asker interface {
	// Ask must not block. It is called just before the prompt's event is appended, so no answer can come too early.
	// ctx ends when the prompt is closed, answered or not.
	Ask(ctx context.Context, p Prompt) <-chan Reply
}

// Prompt is a card or a question. Show the journal's event of the same ID, which is scrubbed.
type Prompt struct {
	ID       string
	Card     *journal.ApprovalAsked
	Question *journal.QuestionAsked
}

// Reply answers a prompt. To a card, anything that it did not offer is a deny.
type Reply struct {
	Answer string
	By     journal.Answerer
}

// cardToAsk is a card with what decides how it may be answered.
type cardToAsk struct {
	journal.ApprovalAsked
	// gone, which may be nil, withdraws the card when it is closed.
	gone <-chan struct{}
	// Auto-approval needs otherOrigins to be covered too, and never answers a card that is personOnly.
	otherOrigins []string
	personOnly   bool
}

// answer is how a card was closed.
type answer struct {
	answer journal.Answer
	by     journal.Answerer
}

// ask shows a card and waits for its answer. The error says why the answer is no.
func (g *Gate) ask(ctx context.Context, card cardToAsk) (answer, error) {
	asked := card.ApprovalAsked
	asked.ID = promptID()
	reply := Reply{string(journal.Allow), journal.AutoApprove}
	if !card.personOnly && g.policy.AutoApproves(asked, card.otherOrigins...) {
		g.cfg.Journal.Append(asked)
	} else {
		reply = g.put(ctx, Prompt{ID: asked.ID, Card: &asked}, asked, card.gone)
	}
	a := answer{journal.Answer(reply.Answer), reply.By}
	if !slices.Contains(asked.Answers, a.answer) {
		a.answer = journal.Deny
	}
	g.cfg.Journal.Record(journal.ApprovalAnswered{ID: asked.ID, Answer: a.answer, By: a.by})
	switch {
	case a.answer != journal.Deny:
		return a, nil
	case ctx.Err() != nil:
		return a, errStopped
	case a.by == journal.Withdrawn:
		return a, errGone
	case a.by == journal.Nobody:
		return a, errNobody
	}
	return a, errSaidNo
}

// askOnce is ask, except that what the person has turned down in this task is not put to them again.
func (g *Gate) askOnce(ctx context.Context, caller journal.Caller, card cardToAsk, cartDigest string) (answer, error) {
	key := policy.KeyOf(card.ApprovalAsked, cartDigest)
	if g.policy.TurnedDown(caller, key) {
		return answer{}, errSaidNoBefore
	}
	a, err := g.ask(ctx, card)
	if errors.Is(err, errSaidNo) {
		g.policy.NoteNo(card.ApprovalAsked, key)
	}
	return a, err
}

// question asks for free text.
func (g *Gate) question(ctx context.Context, q journal.QuestionAsked) Reply {
	q.ID = promptID()
	reply := g.put(ctx, Prompt{ID: q.ID, Question: &q}, q, nil)
	if !slices.Contains(q.Choices, reply.Answer) {
		reply.Answer = g.cfg.Vault.SealMessage(reply.Answer)
	}
	g.cfg.Journal.Record(journal.QuestionAnswered{ID: q.ID, Answer: reply.Answer, By: reply.By})
	return reply
}

func (g *Gate) put(ctx context.Context, p Prompt, event journal.Body, gone <-chan struct{}) Reply {
	if g.cfg.Asker == nil {
		g.cfg.Journal.Append(event)
		return Reply{By: journal.Nobody}
	}
	open, closePrompt := context.WithCancel(ctx)
	defer closePrompt()
	replies := g.cfg.Asker.Ask(open, p)
	g.cfg.Journal.Append(event)
	select {
	case reply := <-replies:
		if ctx.Err() == nil {
			return reply
		}
	case <-ctx.Done():
	case <-gone:
	}
	return Reply{By: journal.Withdrawn}
}

// promptID cannot be guessed, so an answer that was written before its card fits none.
func promptID() string { return strings.ToLower(rand.Text()[:12]) }
