// Package builtin has the tools that Chaperone offers on every page. None of them clicks a button, types, runs script or
// answers a card. They decide nothing themselves: each asks the gate for its steps.
package builtin

import (
	"context"
	"encoding/json"

	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/pages"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
	"chaperone/storage"

	"github.com/tidwall/gjson"
)

// The names of Chaperone's own tools.
const (
	OpenPage   = "open_page"
	ReadPage   = "read_page"
	AskUser    = "ask_user"
	HandOver   = "hand_over"
	Remember   = "remember"
	PastOrders = "past_orders"
)

// Tools runs Chaperone's own tools for one session.
type Tools struct {
	Pages   *pages.Pages
	Policy  *policy.State
	Ledger  *order.Ledger
	Person  prompt.Person
	Journal *journal.Journal
	Vault   *vault.Vault
	Store   *storage.Store
	// StepBack leaves the page to the person, until the function that it gives is called.
	StepBack func() (resume func())

	given givenAddresses
}

// Steps are the gate's steps for one call.
type Steps interface {
	// Permit asks for each yes that decide wants, and reports whether the person has shared the result with the model.
	Permit(ctx context.Context, about policy.Tool, decide func(policy.Call) policy.Decision) (shared bool, err error)
	// Send records that the call goes to the site, and watches what the page sends until ended is called.
	Send(ctx context.Context) (ended func(), err error)
}

// Call is one call of a tool, whose input fits the tool's schema.
type Call struct {
	ID    string
	Input json.RawMessage
	Steps
}

// Output is what a tool gives.
type Output struct {
	// Value is a text, or anything else that has a JSON form.
	Value any
	// Origin is set when Value is a page's own text, and Untrusted when anyone may have written it.
	Origin    string
	Untrusted bool
	// Notes are Chaperone's own words for the caller.
	Notes []string
}

// Run calls the tool of that name, which must be one of All.
func (t *Tools) Run(ctx context.Context, name string, c Call) (Output, error) {
	return Find(name).run(t, ctx, c)
}

// Tool describes one of the tools.
type Tool struct {
	Name, Description string
	Schema            json.RawMessage
	run               func(*Tools, context.Context, Call) (Output, error)
}

// All lists Chaperone's own tools.
func All() []Tool {
	return []Tool{
		{OpenPage, "Go to a web address.", TextInput("url"), (*Tools).openPage},
		{ReadPage, "Read the page's text and links, if no tool of the page helps.", json.RawMessage(NoInput), (*Tools).readPage},
		{AskUser, "Ask the user for a detail that only they know.", TextInput("question"), (*Tools).askUser},
		{HandOver, "Let the user do a step in the page: sign-in, code, captcha or payment.", TextInput("reason"), (*Tools).handOver},
		{Remember, "Keep a lasting fact that the user told you about themselves.", TextInput("fact"), (*Tools).remember},
		{PastOrders, "List the user's earlier orders on this site.", json.RawMessage(NoInput), (*Tools).pastOrders},
	}
}

// NoInput is the schema of a tool that takes nothing.
const NoInput = `{"type":"object","properties":{}}`

// TextInput is the schema of a tool whose input is one text.
func TextInput(field string) json.RawMessage {
	return json.RawMessage(`{"type":"object","properties":{"` + field + `":{"type":"string"}},"required":["` + field + `"]}`)
}

// Has reports whether one of All has that name.
func Has(name string) bool { return Find(name) != nil }

// Find gives the tool of that name, or nil.
func Find(name string) *Tool {
	for _, own := range All() {
		if own.Name == name {
			return &own
		}
	}
	return nil
}

func (c Call) text(field string) string { return gjson.GetBytes(c.Input, field).Str }
