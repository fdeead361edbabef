package journal

import (
	"errors"

	"chaperone/agent/core"
	"chaperone/storage"
)

// CutDown reduces every session that called the tool to its skeleton, from that call on, and erases the rest with
// its pictures. A session that is still running stores only its skeleton from then on. Where only Chaperone called the
// tool, to read the cart for a card, no model saw the answer: that answer is erased, and the receipts keep their lines.
func CutDown(store *storage.Store, origin, tool string) error {
	ids, err := store.SessionsUsing(origin, tool)
	if err != nil || len(ids) == 0 {
		return err
	}
	for _, id := range ids {
		err = errors.Join(err, cutDown(store, id, SessionReduced{Cause: ReducedByMark, Origin: origin, Tool: tool}))
	}
	return errors.Join(err, store.Purge())
}

func cutDown(store *storage.Store, id string, why SessionReduced) error {
	reached, ownReads := false, map[string]bool{}
	cut := func(e Event) (Body, bool) {
		if call, ok := e.Body.(CallStarted); ok && call.Origin == why.Origin && call.Tool == why.Tool {
			ownReads[call.Call] = call.Caller == ByGate
			reached = reached || call.Caller != ByGate
		}
		if reached {
			return skeleton(e.Body), true
		}
		body := withoutOwnRead(e.Body, ownReads, why)
		return body, !sameBody(body, e.Body)
	}
	_, err := revise(store, id, cut, func(b *storage.Batch) {
		if reached {
			b.Session.Reduced, b.DropPictures = string(why.Cause), true
		}
	})
	if err != nil || !reached {
		return err
	}
	// This event tells the reader of an export why the details are missing. Only its owner can append to a live
	// session, whose row in the history has the cause.
	if err := AppendTo(store, id, why); !errors.Is(err, storage.ErrLive) {
		return err
	}
	return nil
}

// withoutOwnRead erases what Chaperone's own calls of a marked tool gave, but for the lines and amounts of an order.
func withoutOwnRead(body Body, ownReads map[string]bool, marked SessionReduced) Body {
	orderOnly := func(origin string, p *core.Preview) *core.Preview {
		if p == nil || origin != marked.Origin || p.Reader != marked.Tool {
			return p
		}
		kept := *p
		kept.Delivery, kept.Payment, kept.Rows = "", "", nil
		return &kept
	}
	switch b := body.(type) {
	case ApprovalAsked:
		b.Preview = orderOnly(b.Origin, b.Preview)
		return b
	case CallEnded:
		if ownReads[b.Call] {
			return skeleton(b)
		}
		if b.Receipt != nil {
			b.Receipt = new(*b.Receipt)
			b.Receipt.Shown = orderOnly(b.Receipt.Origin, b.Receipt.Shown)
		}
		return b
	}
	return body
}
