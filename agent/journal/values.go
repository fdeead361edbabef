package journal

import (
	"encoding/json"
	"time"
)

// Tool describes one registration of a tool. A tool that is registered again gets a new ID.
type Tool struct {
	ID          string `json:"id" scrub:"keep"`
	Name        string `json:"name" scrub:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Origin      string `json:"origin" scrub:"name"`
	// Frame is the address of the frame that holds the tool, and empty for the top one.
	Frame       string `json:"frame,omitempty"`
	Class       Class  `json:"class"`
	ClassReason string `json:"classReason,omitempty"`
	Sensitive   bool   `json:"sensitive"`
	// Hints names the annotations that the page set, such as "readOnlyHint".
	Hints        []string        `json:"hints,omitempty" scrub:"keep"`
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	// SchemaError says why input cannot be checked against InputSchema.
	SchemaError string `json:"schemaError,omitempty"`
	// Form is set for a declarative tool.
	Form bool `json:"form,omitempty"`
	// Script is the address and line of the script that registered the tool.
	Script string `json:"script,omitempty"`
}

// Money is an exact amount in major units.
type Money struct {
	// Amount is a decimal number such as "253.90".
	Amount string `json:"amount" scrub:"keep"`
	// Currency is an ISO 4217 code, and empty when the page did not make it clear.
	Currency string `json:"currency,omitempty" scrub:"keep"`
}

// String gives "253.90 EUR".
func (m Money) String() string {
	if m.Currency == "" {
		return m.Amount
	}
	return m.Amount + " " + m.Currency
}

// Preview is the order as the shop reports it.
type Preview struct {
	// Reader is the tool that was asked, and empty when the page has none.
	Reader string `json:"reader,omitempty" scrub:"name"`
	Lines  []Line `json:"lines,omitempty"`
	// Charges are delivery, tax, discounts and the like.
	Charges  []Line `json:"charges,omitempty"`
	Total    *Money `json:"total,omitempty"`
	Delivery string `json:"delivery,omitempty"`
	Payment  string `json:"payment,omitempty"`
	// Rows show a cart of unknown shape as a table.
	Rows []Row `json:"rows,omitempty"`
	// Note says what could not be read.
	Note string `json:"note,omitempty"`
	// Budget is the task's budget, and Left what remains of it after this order.
	Budget *Money `json:"budget,omitempty"`
	Left   *Money `json:"left,omitempty"`
}

// Line is one row of an order. Price is for the whole row.
type Line struct {
	Name     string `json:"name"`
	Quantity string `json:"quantity,omitempty"`
	Price    *Money `json:"price,omitempty"`
}

// Row is one labelled value.
type Row struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Receipt records the yes behind a consequential call that was sent. The page's reply is the call's result.
type Receipt struct {
	Origin string    `json:"origin" scrub:"name"`
	Shown  *Preview  `json:"shown,omitempty"`
	By     Answerer  `json:"by"`
	At     time.Time `json:"at"`
}

// Message is one message sent to the model.
type Message struct {
	Role string `json:"role" scrub:"keep"`
	Text string `json:"text"`
}

// ModelCall is a call as the model wrote it.
type ModelCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Difference is one place where a replayed step differs from its recording. A missing side means absent.
type Difference struct {
	Path     string          `json:"path"`
	Recorded json.RawMessage `json:"recorded,omitempty"`
	Now      json.RawMessage `json:"now,omitempty"`
	// Ignored says why this does not count, such as "a time".
	Ignored string `json:"ignored,omitempty"`
}
