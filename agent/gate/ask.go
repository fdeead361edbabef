package gate

import (
	"context"
	"crypto/rand"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/journal"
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

// decision is the answer to a card.
type decision struct {
	answer journal.Answer
	by     journal.Answerer
}

var yesOrNo = []journal.Answer{journal.Allow, journal.Deny}

// ask shows a card and waits for its answer. The card is withdrawn when gone, which may be nil, is closed.
// The error says why the answer is no. Auto-approval needs the card's origin and all of others to be covered.
func (g *Gate) ask(ctx context.Context, card journal.ApprovalAsked, gone <-chan struct{}, others ...string) (decision, error) {
	card.ID = promptID()
	reply := Reply{string(journal.Allow), journal.AutoApprove}
	if g.approvesItself(card, append(others, card.Origin)) {
		g.cfg.Journal.Append(card)
	} else {
		reply = g.put(ctx, Prompt{ID: card.ID, Card: &card}, card, gone)
	}
	d := decision{journal.Answer(reply.Answer), reply.By}
	if !slices.Contains(card.Answers, d.answer) {
		d.answer = journal.Deny
	}
	g.cfg.Journal.Record(journal.ApprovalAnswered{ID: card.ID, Answer: d.answer, By: d.by})
	switch {
	case d.answer != journal.Deny:
		return d, nil
	case ctx.Err() != nil:
		return d, errStopped
	case d.by == journal.Withdrawn:
		return d, errGone
	case d.by == journal.Nobody:
		return d, errNobody
	}
	return d, errSaidNo
}

var (
	errSaidNo = ending{journal.Denied, "the user said no; do not try it another way"}
	errNobody = ending{journal.Denied, "this needs the user's yes, and nobody is there to give it"}
)

// question asks for free text.
func (g *Gate) question(ctx context.Context, q journal.QuestionAsked) Reply {
	q.ID = promptID()
	reply := g.put(ctx, Prompt{ID: q.ID, Question: &q}, q, nil)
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

func (g *Gate) approvesItself(card journal.ApprovalAsked, origins []string) bool {
	kinds := []journal.Kind{journal.KindChange, journal.KindConsequential, journal.KindSensitive, journal.KindRequest}
	if !slices.Contains(kinds, card.Kind) || !slices.Contains(card.Answers, journal.Allow) {
		return false
	}
	return !slices.ContainsFunc(origins, func(origin string) bool {
		u, err := url.Parse(origin)
		named := func(host string) bool {
			return strings.EqualFold(host, u.Hostname()) || strings.EqualFold(host, u.Host)
		}
		return err != nil || u.Host == "" ||
			!slices.ContainsFunc(g.cfg.AutoApprove, named) && !locked(g, func() bool { return g.trusted[origin] })
	})
}

// card starts a card about a call.
func (c *call) card(kind journal.Kind, origin, reason string) journal.ApprovalAsked {
	card := journal.ApprovalAsked{Call: c.id, Kind: kind, Origin: origin, Tool: c.name(), Input: c.shownInput, Answers: yesOrNo, Reason: reason}
	if c.tool != nil {
		card.Title = c.tool.Title
	}
	return card
}

// askAbout is ask for a call's own cards. What the person has turned down in this task is not put to them again.
func (g *Gate) askAbout(ctx context.Context, c *call, card journal.ApprovalAsked) (decision, error) {
	same := sameCard(card)
	if c.Caller != journal.ByHand && locked(g, func() bool { return g.task.turnedDown[same] }) {
		return decision{}, denied("the user has already said no to this; do not try it again")
	}
	var gone <-chan struct{}
	if c.tool != nil {
		gone = c.tool.Page.Gone()
	}
	d, err := g.ask(ctx, card, gone)
	if err == errSaidNo { //nolint:errorlint // ask returns it as it is
		g.update(func() { g.task.turnDown(same, grantKey{card.Origin, card.Tool}) })
	}
	return d, err
}
