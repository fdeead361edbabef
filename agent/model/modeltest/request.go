package modeltest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"chaperone/agent/model"
)

// Request is what the model was sent.
type Request struct {
	model.Request
	// Body is the JSON as it arrived.
	Body string
}

// LastResult gives the text of the newest tool result, or "" if there is none.
func (r Request) LastResult() string {
	for _, message := range slices.Backward(r.Messages) {
		if message.Role == model.ToolResult {
			return message.Text
		}
	}
	return ""
}

// ToolNames gives the functions on offer, in order.
func (r Request) ToolNames() []string {
	var names []string
	for _, tool := range r.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func parse(body string) Request {
	r := Request{Body: body}
	for _, f := range gjson.Get(body, "tools.#.function").Array() {
		r.Tools = append(r.Tools, model.Tool{Name: f.Get("name").Str, Description: f.Get("description").Str, Schema: json.RawMessage(f.Get("parameters").Raw)})
	}
	for i, m := range gjson.Get(body, "messages").Array() {
		message := model.Message{Role: model.Role(m.Get("role").Str), Text: m.Get("content").Str, CallID: m.Get("tool_call_id").Str}
		if i == 0 && message.Role == "system" {
			r.System = message.Text
			continue
		}
		for _, call := range m.Get("tool_calls").Array() {
			message.Calls = append(message.Calls, model.Call{ID: call.Get("id").Str, Name: call.Get("function.name").Str, Arguments: call.Get("function.arguments").Str})
		}
		r.Messages = append(r.Messages, message)
	}
	return r
}

// Objection says why a hosted provider would answer a request with 400, and is empty if none would.
func Objection(r Request) string {
	if len(r.Tools) > 128 {
		return fmt.Sprintf("%d tools are over the limit of 128", len(r.Tools))
	}
	validName := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,63}$`)
	offered := map[string]bool{}
	for _, tool := range r.Tools {
		schema := gjson.ParseBytes(tool.Schema)
		switch {
		case !validName.MatchString(tool.Name):
			return fmt.Sprintf("%q is not a valid function name", tool.Name)
		case offered[tool.Name]:
			return tool.Name + " is offered twice"
		case schema.Get("type").Str != "object" || !schema.Get("properties").IsObject():
			return tool.Name + " does not take an object with properties"
		}
		offered[tool.Name] = true
		for _, key := range []string{"oneOf", "anyOf", "allOf", "enum", "const", "not"} {
			if schema.Get(key).Exists() {
				return tool.Name + " has " + key + " at the root of its parameters"
			}
		}
	}
	return orderObjection(r.Messages)
}

func orderObjection(messages []model.Message) string {
	if len(messages) == 0 {
		return "there are no messages"
	}
	var waiting []string
	for i, message := range messages {
		if message.Role == model.ToolResult {
			at := slices.Index(waiting, message.CallID)
			if at < 0 {
				return fmt.Sprintf("message %d is the result of no open call", i)
			}
			waiting = slices.Delete(waiting, at, at+1)
			continue
		}
		if len(waiting) > 0 {
			break
		}
		for _, call := range message.Calls {
			if call.ID == "" || slices.Contains(waiting, call.ID) {
				return fmt.Sprintf("a call in message %d has a missing or repeated id", i)
			}
			waiting = append(waiting, call.ID)
		}
	}
	if len(waiting) > 0 {
		return "the call " + waiting[0] + " has no result straight after it"
	}
	return ""
}
