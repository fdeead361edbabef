// Package prompt puts cards and questions to the person, and records them with their answers. It does not know what a
// card is about, or how it is shown.
package prompt

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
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

// Person is whoever answers a session's prompts.
type Person struct {
	// Asker may be nil, and then nobody is there.
	Asker   Asker
	Journal *journal.Journal
	Vault   *vault.Vault
	Policy  *policy.State
}

// Card is a card with what decides how it may be answered.
type Card struct {
	journal.ApprovalAsked
	// Gone, which may be nil, withdraws the card when it is closed.
	Gone <-chan struct{}
	// Auto-approval needs OtherOrigins to be covered too, and never answers a card that is PersonOnly.
	OtherOrigins []string
	PersonOnly   bool
}

// Answer is how a card was closed.
type Answer struct {
	Word journal.Answer
	By   journal.Answerer
}

// Ask shows a card and waits for its answer. The error says why the answer is no.
func (p Person) Ask(ctx context.Context, card Card) (Answer, error) {
	asked := card.ApprovalAsked
	asked.ID = promptID()
	reply := Reply{string(journal.Allow), journal.AutoApprove}
	if !card.PersonOnly && p.Policy.AutoApproves(asked, card.OtherOrigins...) {
		p.Journal.Append(asked)
	} else {
		reply = p.put(ctx, Prompt{ID: asked.ID, Card: &asked}, asked, card.Gone)
	}
	a := Answer{journal.Answer(reply.Answer), reply.By}
	if !slices.Contains(asked.Answers, a.Word) {
		a.Word = journal.Deny
	}
	p.Journal.Record(journal.ApprovalAnswered{ID: asked.ID, Answer: a.Word, By: a.By})
	switch {
	case a.Word != journal.Deny:
		return a, nil
	case ctx.Err() != nil:
		return a, ending.Stopped
	case a.By == journal.Withdrawn:
		return a, ending.Gone
	case a.By == journal.Nobody:
		return a, ending.NobodyToAsk
	}
	return a, ending.SaidNo
}

// AskOnce is Ask, except that what the person has turned down in this task is not put to them again.
func (p Person) AskOnce(ctx context.Context, caller journal.Caller, card Card, cartDigest string) (Answer, error) {
	key := policy.KeyOf(card.ApprovalAsked, cartDigest)
	if p.Policy.TurnedDown(caller, key) {
		return Answer{}, ending.SaidNoBefore
	}
	a, err := p.Ask(ctx, card)
	if errors.Is(err, ending.SaidNo) {
		p.Policy.NoteNo(card.ApprovalAsked, key)
	}
	return a, err
}

// Question asks for free text.
func (p Person) Question(ctx context.Context, q journal.QuestionAsked) Reply {
	q.ID = promptID()
	reply := p.put(ctx, Prompt{ID: q.ID, Question: &q}, q, nil)
	if !slices.Contains(q.Choices, reply.Answer) {
		reply.Answer = p.Vault.SealMessage(reply.Answer)
	}
	p.Journal.Record(journal.QuestionAnswered{ID: q.ID, Answer: reply.Answer, By: reply.By})
	return reply
}

func (p Person) put(ctx context.Context, prompt Prompt, event journal.Body, gone <-chan struct{}) Reply {
	if p.Asker == nil {
		p.Journal.Append(event)
		return Reply{By: journal.Nobody}
	}
	open, closePrompt := context.WithCancel(ctx)
	defer closePrompt()
	replies := p.Asker.Ask(open, prompt)
	p.Journal.Append(event)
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
