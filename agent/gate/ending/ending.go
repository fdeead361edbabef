// Package ending has the reasons for which a call ends without the page's answer.
package ending

import (
	"fmt"

	"chaperone/agent/journal"
)

// Error is one such reason.
type Error struct {
	Outcome journal.Outcome
	// Message is recorded, and read by people too. Advice is for the model alone.
	Message, Advice string
	// NeedsPerson is set when the call waited for a person who was not there.
	NeedsPerson bool
}

func (e Error) Error() string { return e.Message }

// Advise adds words for the model.
func (e Error) Advise(advice string) Error {
	e.Advice = advice
	return e
}

// Invalid is for a call that cannot be sent as it is written.
func Invalid(format string, args ...any) Error {
	return Error{Outcome: journal.Invalid, Message: fmt.Sprintf(format, args...)}
}

// Denied is for a call that may not be sent.
func Denied(format string, args ...any) Error {
	return Error{Outcome: journal.Denied, Message: fmt.Sprintf(format, args...)}
}

func cancelled(message string) Error { return Error{Outcome: journal.Cancelled, Message: message} }

// The reasons that several steps share.
var (
	Stopped     = cancelled("the call was stopped before it was sent")
	Gone        = cancelled("the tool or its page changed, so the call was not sent")
	Interrupted = cancelled("a message came in place of an answer, so the call was not sent").Advise("Do what the user's message says.")

	NobodyToAsk  = Denied("this needs a yes, and nobody is there to give it")
	SaidNo       = Denied("the answer was no").Advise("The user said no; do not try it another way.")
	SaidNoBefore = Denied("the answer to this was no before").Advise("The user has already said no to this; do not try it again.")
)
