package model

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

// The extras of a message from Responses: its reasoning items, and whether its text was commentary or the answer.
const (
	reasoningItems = "reasoning_items"
	phase          = "phase"
)

// respond asks by Responses. The provider is told to store nothing, so reasoning travels encrypted in the conversation.
func (x *exchange) respond(ctx context.Context, request Request, onText func(string)) (Reply, error) {
	body := openai.CreateResponseRequest{Model: x.client.config.Model, Instructions: request.System,
		Input: responseInput(request.Messages), Store: new(false)}
	if !x.quirks.has(noExtras) {
		body.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	for _, t := range request.Tools {
		tool := openai.NewResponseFunctionTool(openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Schema})
		tool.Parameters["strict"] = false // The default here is true, which makes every field required.
		body.Tools = append(body.Tools, tool)
	}
	if _, err := x.api(false).CreateResponseStream(ctx, body); err != nil {
		return Reply{}, err
	}
	var items []gjson.Result
	var final gjson.Result
	begun, completed, streamed := false, false, false
	err := x.events.each(func(event gjson.Result) bool {
		kind := event.Get("type").Str
		begun = begun || strings.HasPrefix(kind, "response.")
		switch kind {
		case "response.output_text.delta", "response.refusal.delta":
			streamed = true
			onText(event.Get("delta").Str)
		case "response.output_item.done":
			items = append(items, event.Get("item"))
		case "response.completed", "response.incomplete", "response.failed":
			final, completed = event.Get("response"), kind == "response.completed"
		case "error":
			final = event
		}
		if event.Get("object").Str == "response" { // The server did not stream.
			final = event
		}
		return !final.Exists()
	})
	switch {
	case err != nil:
		return Reply{}, err
	case !final.Exists() && begun:
		return Reply{}, errCutOff
	case !final.Exists():
		return Reply{}, x.events.noCompletion()
	case final.Get("status").Str != "completed" && (!completed || final.Get("status").Exists()):
		return Reply{}, unfinished(final)
	}
	reply := responseReply(final, items)
	if !streamed && reply.Message.Text != "" {
		onText(reply.Message.Text)
	}
	return reply, nil
}

// unfinished says why a response is not complete. Only its own error counts: the rest echoes the request, with words from pages.
func unfinished(response gjson.Result) error {
	fault := response.Get("{code,message,error,status}").Raw
	return cmp.Or[error](finishError(response.Get("incomplete_details.reason").Str, fault), &refusal{status: http.StatusOK, body: fault})
}

func responseInput(messages []Message) []any {
	input := make([]any, 0, len(messages))
	for _, m := range messages {
		if m.Role == ToolResult {
			input = append(input, openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: m.CallID, Output: m.Text})
			continue
		}
		for _, item := range gjson.ParseBytes(m.extras[reasoningItems]).Array() {
			input = append(input, json.RawMessage(item.Raw))
		}
		if m.Text != "" {
			input = append(input, openai.ResponseInputMessage{Role: string(m.Role), Content: m.Text, Phase: gjson.ParseBytes(m.extras[phase]).Str})
		}
		for _, call := range m.Calls {
			input = append(input, map[string]string{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": call.Arguments})
		}
	}
	return input
}

// responseReply reads the finished response. Some servers leave its output out, having streamed the items.
func responseReply(response gjson.Result, streamed []gjson.Result) Reply {
	items := response.Get("output").Array()
	if len(items) == 0 {
		items = streamed
	}
	message := Message{extras: extras{}}
	var reasoning []json.RawMessage
	for _, item := range items {
		switch item.Get("type").Str {
		case "message":
			for _, part := range item.Get("content").Array() {
				message.Text += part.Get("text").Str + part.Get("refusal").Str
			}
			message.extras[phase] = marshal(item.Get(phase).Str)
		case "function_call":
			if name := item.Get("name").Str; name != "" {
				message.Calls = append(message.Calls, Call{ID: item.Get("call_id").Str, Name: name, Arguments: item.Get("arguments").String()})
			}
		case "reasoning":
			// Without its content an item is only a reference to something that was not stored.
			if item.Get("encrypted_content").Str != "" {
				reasoning = append(reasoning, json.RawMessage(item.Raw))
			}
		}
	}
	if reasoning != nil {
		message.extras[reasoningItems] = marshal(reasoning)
	}
	return Reply{Message: message, InputTokens: int(response.Get("usage.input_tokens").Int()), OutputTokens: int(response.Get("usage.output_tokens").Int())}
}
