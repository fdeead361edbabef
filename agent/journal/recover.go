package journal

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order"
	"chaperone/agent/order/outcome"
	"chaperone/agent/vault"
	"chaperone/storage"
)

// Recover closes the sessions whose process died. A change that was sent ends as unknown. Live sessions are left alone.
func Recover(store *storage.Store) error {
	ids, err := store.AdoptDead()
	for _, id := range ids {
		err = errors.Join(err, closeAbandoned(store, id))
	}
	return err
}

func closeAbandoned(store *storage.Store, id string) error {
	j, err := reopen(store, emptyVault(), id, nil)
	if err != nil {
		return err
	}
	const cause = "Chaperone was cut off"
	open := j.writer.summary.clone()
	for _, card := range slices.Sorted(maps.Keys(open.cards)) {
		j.Append(ApprovalAnswered{ID: card, Answer: Deny, By: Withdrawn})
	}
	for _, question := range slices.Sorted(maps.Keys(open.questions)) {
		j.Append(QuestionAnswered{ID: question, By: Withdrawn})
	}
	for _, call := range slices.SortedFunc(maps.Values(open.calls), func(a, b *openCall) int { return cmp.Compare(b.seq, a.seq) }) {
		ended := CallEnded{Call: call.Call, Tool: call.Tool, Outcome: Cancelled, Error: cause}
		if call.sent && call.Class != core.Read {
			ended.Outcome, ended.Receipt = Unknown, call.receipt
			ended.Error = cause + " after sending this call, so it may have happened"
		}
		j.Append(ended)
		if o := call.order; o != nil && !call.sent {
			j.Append(OrderChanged{order.Judged(*o, o.Total, outcome.Evidence{})})
		}
	}
	if open.inTask {
		j.Append(TaskEnded{Ending: Failed, Error: cause})
	}
	return j.end(SessionEnded{Recovered: true})
}

func emptyVault() *vault.Vault { return vault.New(1) }
