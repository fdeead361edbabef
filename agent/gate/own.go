package gate

import (
	"context"
	"encoding/json"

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

// OwnTool is a tool that Chaperone offers on every page. None of them clicks, types, runs script or answers a card.
type OwnTool struct {
	Name, Description string
	Schema            json.RawMessage
	run               func(*Gate, context.Context, *call) Result
}

// OwnTools lists Chaperone's own tools.
func OwnTools() []OwnTool {
	return []OwnTool{
		{OpenPage, "Go to a web address.", TextInput("url"), (*Gate).openPage},
		{ReadPage, "Read the page's text and links, if no tool of the page helps.", json.RawMessage(NoInput), (*Gate).readPage},
		{AskUser, "Ask the user for a detail that only they know.", TextInput("question"), (*Gate).askUser},
		{HandOver, "Let the user do a step in the page: sign-in, code, captcha or payment.", TextInput("reason"), (*Gate).handOver},
		{Remember, "Keep a lasting fact that the user told you about themselves.", TextInput("fact"), (*Gate).remember},
		{PastOrders, "List the user's earlier orders on this site.", json.RawMessage(NoInput), (*Gate).pastOrders},
	}
}

// NoInput is the schema of a tool that takes nothing.
const NoInput = `{"type":"object","properties":{}}`

// TextInput is the schema of a tool whose input is one text.
func TextInput(field string) json.RawMessage {
	return json.RawMessage(`{"type":"object","properties":{"` + field + `":{"type":"string"}},"required":["` + field + `"]}`)
}

// IsOwn reports whether one of OwnTools has that name.
func IsOwn(name string) bool { return ownTool(name) != nil }

func ownTool(name string) *OwnTool {
	for _, own := range OwnTools() {
		if own.Name == name {
			return &own
		}
	}
	return nil
}

func (c *call) text(field string) string { return gjson.GetBytes(c.Input, field).Str }
