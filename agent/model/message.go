// Package model talks to language models behind an OpenAI-compatible address, by Chat Completions or by Responses.
// Callers see neutral messages and errors that say what to do; the differences between providers stay in this package.
// It knows nothing of pages, the gate or the journal, and never runs a call.
package model

import (
	"encoding/json"
	"slices"
	"time"
)

// Role is who speaks in a message.
type Role string

// The roles. The system prompt is Request.System.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// Message is one turn of a conversation. Pass a reply's message back as it came: some providers refuse a
// conversation that has lost their own fields.
type Message struct {
	Role  Role
	Text  string
	Calls []Call
	// CallID names the call that a ToolResult answers.
	CallID string

	// source names the address, model and API that wrote the message. Nobody else is sent its extras.
	source string
	extras extras
	// prompt measures the request that this message answered.
	prompt promptSize
}

// Call is the model's request to run a tool.
type Call struct {
	// ID is always set, and unique in the conversation.
	ID   string
	Name string
	// Arguments is as the model wrote it, and so may be invalid JSON. Empty arguments become "{}".
	Arguments string

	extras extras
}

// Scrubbed returns a copy with scrub applied to the text, the arguments and the readable reasoning.
// Arguments that were valid JSON stay so.
func (m Message) Scrubbed(scrub func(string) string) Message {
	m.Text = scrub(m.Text)
	m.extras = m.extras.scrubbed(scrub)
	m.Calls = slices.Clone(m.Calls)
	for i := range m.Calls {
		call := &m.Calls[i]
		if json.Valid([]byte(call.Arguments)) {
			call.Arguments = scrubJSON(call.Arguments, scrub, func(string) bool { return false })
		} else {
			call.Arguments = scrub(call.Arguments)
		}
		call.extras = call.extras.scrubbed(scrub)
	}
	return m
}

// Tool is a function on offer. Name comes from WireName and Schema from Simplify.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Request is a whole conversation. Every call in it must be followed by its ToolResult.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// Discouraged names tools that make no sense as the next step, and must leave at least one. A reply that is held to
	// a schema cannot call them. They stay in the prompt, so that the server's cache still matches.
	Discouraged []string
	// Hint is a reminder of what to do next, for such a reply only. It follows the last message.
	Hint string
}

// Reply is a complete answer. The token counts are zero when the provider gives none.
type Reply struct {
	Message      Message
	InputTokens  int
	OutputTokens int
	// HeldToSchema is set when the tools were listed as text. Such a model is usually small, and needs more checks.
	HeldToSchema bool
}

// Progress reports on a request while it runs, on the caller's goroutine unless noted. Any function may be nil.
type Progress struct {
	Text func(delta string)
	// Wait says that the request will be made again after d. The text streamed so far is void.
	Wait func(d time.Duration, reason string)
	// Silent says, on another goroutine, that the server has sent nothing for a while. The request goes on.
	Silent func(notice string)
}
