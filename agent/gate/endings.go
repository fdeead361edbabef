package gate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"chaperone/agent/journal"
	"chaperone/agent/vault"
)

// ending is why a call ends without the page's answer.
type ending struct {
	outcome journal.Outcome
	// message is recorded, and read by people too. advice is for the model alone.
	message, advice string
}

func (e ending) Error() string { return e.message }

func invalid(format string, args ...any) error {
	return ending{outcome: journal.Invalid, message: fmt.Sprintf(format, args...)}
}

func denied(format string, args ...any) error {
	return ending{outcome: journal.Denied, message: fmt.Sprintf(format, args...)}
}

var (
	errStopped      = ending{outcome: journal.Cancelled, message: "the call was stopped before it was sent"}
	errGone         = ending{outcome: journal.Cancelled, message: "the tool or its page changed, so the call was not sent"}
	errNobody       = ending{outcome: journal.Denied, message: "this needs a yes, and nobody is there to give it"}
	errSaidNo       = ending{journal.Denied, "the answer was no", "The user said no; do not try it another way."}
	errSaidNoBefore = ending{journal.Denied, "the answer to this was no before", "The user has already said no to this; do not try it again."}
)

func failed(err error) Result {
	e := ending{outcome: journal.Errored, message: vault.DefuseText(err.Error())}
	if errors.Is(err, context.Canceled) {
		e = errStopped
	}
	errors.As(err, &e)
	r := Result{CallEnded: journal.CallEnded{Outcome: e.outcome, Error: e.message}}
	if e.advice != "" {
		r.Notes = []string{e.advice}
	}
	return r
}

// done is the result of one of Chaperone's own tools.
func done(text string) Result {
	return Result{CallEnded: journal.CallEnded{Outcome: journal.OK, Result: encode(text)}}
}

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
