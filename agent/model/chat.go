package model

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

// chat asks by Chat Completions. A plain request has no token cap and no temperature, since each is refused somewhere.
func (x *exchange) chat(ctx context.Context, request Request, onText func(string)) (Reply, error) {
	var body openai.ChatCompletionRequest
	for _, tool := range request.Tools {
		body.Tools = append(body.Tools, openai.Tool{Type: openai.ToolTypeFunction,
			Function: &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}})
	}
	if !x.quirks.has(noUsageOption) {
		body.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	if x.quirks.has(noReasoning) {
		body.ReasoningEffort = openai.ReasoningEffortNone
	}
	// The model's name is set outside go-openai, which refuses some names even if the server would take them.
	x.fields = map[string]any{"model": x.client.config.Model, "messages": x.chatMessages(request)}
	if x.quirks.has(wantsMaxTokens) {
		x.fields["max_tokens"] = replyCap
	}
	if x.replySchema != nil {
		x.holdToSchema(&body)
	}
	if _, err := x.api(true).CreateChatCompletionStream(ctx, body); err != nil {
		return Reply{}, err
	}
	reply := chatReply{onText: onText, extras: fragments{}, calls: callJoiner{tools: request.Tools}}
	err := x.events.each(func(chunk gjson.Result) bool {
		x.llamaCpp = x.llamaCpp || chunk.Get("timings.predicted_n").Exists()
		more := reply.add(chunk)
		if reply.finish != "" {
			x.body.deadline.Reset(afterFinish)
		}
		return more
	})
	var refused *refusal
	switch {
	case err != nil && (reply.finish == "" || errors.As(err, &refused)): // After the finish, only the counts can be lost.
		return Reply{}, err
	case !reply.begun:
		return Reply{}, x.events.noCompletion()
	}
	return reply.finished(x.events.done)
}

// holdToSchema asks for a reply in the form of x.replySchema, at temperature 0 and with reasoning switched off.
func (x *exchange) holdToSchema(body *openai.ChatCompletionRequest) {
	if !x.quirks.has(noResponseFormat) {
		body.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: x.replySchema}}
	}
	if !x.quirks.has(noSamplingOptions) {
		x.fields["temperature"], x.fields["max_tokens"] = 0, textReplyCap
		x.fields["chat_template_kwargs"] = map[string]bool{"enable_thinking": false}
	}
}

func (x *exchange) chatMessages(request Request) []map[string]any {
	names := map[string]string{}
	messages := make([]map[string]any, 0, len(request.Messages)+1)
	if request.System != "" {
		messages = append(messages, map[string]any{"role": "system", "content": request.System})
	}
	for _, m := range request.Messages {
		message := m.extras.with(map[string]any{"role": m.Role, "content": m.Text})
		if m.Role == ToolResult {
			message["tool_call_id"] = m.CallID
			if x.quirks.has(namedResults) {
				message["name"] = names[m.CallID]
			}
		}
		var calls []map[string]any
		for _, call := range m.Calls {
			names[call.ID] = call.Name
			calls = append(calls, call.extras.with(map[string]any{"id": call.ID, "type": "function",
				"function": openai.FunctionCall{Name: call.Name, Arguments: call.Arguments}}))
		}
		if calls != nil {
			message["tool_calls"] = calls
			if m.Text == "" && x.quirks.has(noEmptyContent) {
				delete(message, "content")
			}
		}
		messages = append(messages, message)
	}
	return messages
}

// with adds the extras to fields, and returns fields.
func (e extras) with(fields map[string]any) map[string]any {
	for key, value := range e {
		fields[key] = value
	}
	return fields
}

// chatReply puts a reply together from its chunks.
type chatReply struct {
	Reply
	onText func(string)
	text   strings.Builder
	calls  callJoiner
	extras fragments
	begun  bool
	finish string
	// finishChunk is the chunk that held the finish reason.
	finishChunk string
}

// add takes one chunk, and reports whether the stream is worth reading further.
func (r *chatReply) add(chunk gjson.Result) bool {
	if usage := chunk.Get("usage"); usage.IsObject() {
		r.InputTokens = cmp.Or(int(usage.Get("prompt_tokens").Int()), r.InputTokens)
		r.OutputTokens = cmp.Or(int(usage.Get("completion_tokens").Int()), r.OutputTokens)
	}
	choice := chunk.Get("choices.0")
	if !choice.IsObject() {
		return true
	}
	delta := choice.Get("delta")
	if !delta.IsObject() && !r.begun {
		delta = choice.Get("message") // The server did not stream.
	}
	r.begun = true
	if delta.IsObject() {
		delta.ForEach(r.addField)
	}
	if finish := choice.Get("finish_reason").Str; finish != "" {
		r.finish, r.finishChunk = finish, choice.Raw
	}
	if choice.Get("error").IsObject() {
		r.finish, r.finishChunk = "error", choice.Raw
	}
	return r.finish == "" || finishError(r.finish, r.finishChunk) == nil
}

func (r *chatReply) addField(key, value gjson.Result) bool {
	switch key.Str {
	case "role", "index", "tool_call_id":
	case "content", "refusal":
		// Mistral sends a list of parts, in which reasoning has no "text".
		for _, part := range value.Array() {
			if text := cmp.Or(part.Str, part.Get("text").Str); text != "" {
				r.text.WriteString(text)
				r.onText(text)
			}
		}
	case "tool_calls":
		for _, fragment := range value.Array() {
			r.calls.add(fragment)
		}
	default:
		r.extras.add(key.Str, value)
	}
	return true
}

// finished gives the reply if it is complete. Calls need a finish reason; for text the stream's end mark will do.
// Which reason it is says nothing about calls: some providers finish them with "stop".
func (r *chatReply) finished(done bool) (Reply, error) {
	r.Message = Message{Text: r.text.String(), Calls: r.calls.joined(), extras: r.extras.joined()}
	if r.finish == "" && (!done || len(r.Message.Calls) > 0) {
		return Reply{}, errCutOff
	}
	return r.Reply, finishError(r.finish, r.finishChunk)
}

// finishError says why a reply that ended for this reason cannot be used, in either API's words.
func finishError(reason, event string) error {
	reason = strings.ToLower(reason)
	switch {
	case reason == "length" || reason == "model_length" || strings.HasPrefix(reason, "max_"):
		return &failure{kind: ErrContextFull, what: "the model ran out of room before it finished its reply", advice: moreRoom}
	case reason == "abort" || reason == "insufficient_system_resource" || strings.Contains(reason, "malformed"):
		return errCutOff
	case strings.Contains(reason, "filter") || reason == "safety" || reason == "refusal":
		return &failure{what: "the provider's content filter stopped the reply", advice: reword}
	case reason == "error":
		return &refusal{status: http.StatusOK, body: event}
	}
	return nil
}
