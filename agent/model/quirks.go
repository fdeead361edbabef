package model

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// quirk is a set of ways in which a provider needs requests to differ from the plain form. A refusal only ever adds
// one, so a request cannot be rewritten for ever.
type quirk uint32

const (
	wantsResponses    quirk = 1 << iota // Use the Responses API.
	lacksResponses                      // Use Chat Completions after all: the server has no Responses API.
	underV1                             // Add /v1 to an address that has no path.
	noReasoning                         // Set reasoning_effort to "none".
	noUsageOption                       // Do not ask for token counts in the stream.
	wantsMaxTokens                      // Send max_tokens.
	noExtras                            // Do not send the provider's own fields back.
	wantsReasoning                      // Give each of the assistant's messages a reasoning_content.
	wantsSignature                      // Give the first call of each message a thought signature.
	strictTurns                         // Make the user's and the assistant's turns alternate.
	shortIDs                            // Send calls' ids of idLength characters.
	shortDescriptions                   // Cut tools' descriptions to maxDescription.
	plainSchemas                        // Send schemas in their plain form: see simplify.
	namedResults                        // Name the tool in each result.
	noEmptyContent                      // Leave out the content of a message that has only calls.
	// toolsAsText is for a server whose own tool calling is missing or broken. The two after it apply only with it.
	toolsAsText
	noResponseFormat  // Do not send the reply's schema.
	noSamplingOptions // Do not send temperature, the text reply's token cap or chat_template_kwargs.
)

// resultReceived is the assistant's turn between a result and the person's next words, where turns must alternate.
const resultReceived = "I have the result."

const (
	maxDescription = 1024
	// replyCap is in tokens. Without a cap, OpenRouter wants credit for the longest reply that the model could give.
	replyCap = 4096
)

func (q quirk) has(one quirk) bool { return q&one != 0 }

func (q quirk) responses() bool { return q.has(wantsResponses) && !q.has(lacksResponses) }

// knownQuirks are those that need no refusal to find out.
func knownQuirks(at address, model string) quirk {
	var q quirk
	withTool := openai.ChatCompletionRequest{Model: model, Tools: make([]openai.Tool, 1)}
	if at.responses || errors.Is(openai.NewReasoningValidator().Validate(withTool), openai.ErrReasoningToolsRequireResponses) {
		q |= wantsResponses
	}
	if at.azure {
		q |= shortDescriptions
	}
	return q
}

// adapt adds the quirk that a refusal points to, if there is one left to try.
func (q quirk) adapt(f *failure, at address, request Request) quirk {
	if f.noToolCalling {
		return q | toolsAsText
	}
	r := f.refusal
	if r == nil || errors.Is(f, ErrContextFull) {
		return q
	}
	says := r.says
	noRoute := r.empty || (r.status == http.StatusNotFound || r.status == http.StatusMethodNotAllowed) && !says("model") ||
		says("unexpected endpoint")
	// Local servers answer 500 when a chat template objects to a request.
	aboutForm := slices.Contains([]int{400, 404, 422, 500}, r.status)
	missing := says("missing", "passed back", "required")
	for _, rule := range []struct {
		quirk quirk
		when  bool
	}{
		{underV1, noRoute && at.path == ""},
		{lacksResponses, noRoute && q.responses()},
		{wantsResponses, aboutForm && says("v1/responses", "responses api", "responses endpoint", "chatcompletion operation does not work")},
		{noSamplingOptions, aboutForm && q.has(toolsAsText) && says("chat_template_kwargs", "temperature", "max_tokens")},
		{noResponseFormat, aboutForm && q.has(toolsAsText) && says("response_format", "json_schema", "structured output", "json mode")},
		{noReasoning, aboutForm && says("reasoning_effort", "reasoning effort")},
		{noUsageOption, aboutForm && says("stream_options", "include_usage")},
		{wantsMaxTokens, says("max_tokens") && (r.status == http.StatusPaymentRequired || aboutForm && missing)},
		{wantsSignature, aboutForm && missing && says("thought_signature", "thought signature")},
		{wantsReasoning, aboutForm && missing && says("reasoning_content")},
		{noExtras, aboutForm && !q.has(wantsSignature|wantsReasoning) &&
			(says("encrypted content", "encrypted_content", "signature", "of type 'reasoning'") || says(extraNames(request)...))},
		{namedResults, aboutForm && says("function_response.name", "functionresponse.name", "name cannot be empty")},
		{noEmptyContent, aboutForm && says("content") && says("non-empty", "not be empty", "cannot be empty", "is blank", "is empty")},
		{strictTurns, aboutForm && says("after role", "must alternate")},
		{shortIDs, aboutForm && says("tool call id", "tool_call_id", "tool_use.id", "tool_use_id", "].id", "call_id")},
		{shortDescriptions, aboutForm && says("description") && says("too long", "1024", "maximum length")},
		{plainSchemas, aboutForm && says("schema", "grammar", "function_declarations", "functiondeclaration", ".parameters", "invalid argument")},
		// Gemini often says no more than this, and some servers cannot make a grammar of any schema.
		{namedResults, aboutForm && says("invalid argument") && slices.ContainsFunc(request.Messages, isResult)},
		{noResponseFormat, aboutForm && q.has(toolsAsText) && says("schema", "grammar")},
	} {
		if rule.when && !q.has(rule.quirk) {
			return q | rule.quirk
		}
	}
	return q
}

func isResult(m Message) bool { return m.Role == ToolResult }

func extraNames(request Request) []string {
	var names []string
	add := func(e extras) {
		for name := range e {
			names = append(names, strings.ToLower(name))
		}
	}
	for _, message := range request.Messages {
		add(message.extras)
		for _, call := range message.Calls {
			add(call.extras)
		}
	}
	return names
}

// fit gives a copy of the request with the quirks applied. It keeps only the extras that this source wrote.
func (q quirk) fit(request Request, source string) Request {
	fitted := Request{System: request.System, Discouraged: request.Discouraged, Hint: request.Hint, Messages: make([]Message, 0, len(request.Messages))}
	for _, tool := range request.Tools {
		if q.has(shortDescriptions) {
			tool.Description = clipWithin(tool.Description, maxDescription)
		}
		if q.has(plainSchemas) || len(tool.Schema) == 0 {
			tool.Schema = simplify(tool.Schema, true)
		}
		fitted.Tools = append(fitted.Tools, tool)
	}
	for _, message := range request.Messages {
		message = q.fitMessage(message, source)
		if message.Role == Assistant && message.Text == "" && len(message.Calls) == 0 {
			continue
		}
		if n := len(fitted.Messages); n > 0 && q.has(strictTurns) && message.Role == User {
			last := &fitted.Messages[n-1]
			if last.Role == User {
				last.Text += "\n\n" + message.Text
				continue
			}
			// The person's words must not go inside the result, where they would pass for the page's.
			if last.Role == ToolResult {
				fitted.Messages = append(fitted.Messages, Message{Role: Assistant, Text: resultReceived})
			}
		}
		fitted.Messages = append(fitted.Messages, message)
	}
	return fitted
}

func (q quirk) fitMessage(message Message, source string) Message {
	keep := message.source == source && !q.has(noExtras)
	if !keep {
		message.extras = nil
	}
	message.CallID = q.fitID(message.CallID)
	message.Calls = slices.Clone(message.Calls)
	for i := range message.Calls {
		call := &message.Calls[i]
		// Providers check old calls too, so one slip by the model would fail every later request.
		call.ID, call.Name = q.fitID(call.ID), WireName(call.Name, nil)
		if !startsObject(call.Arguments) || !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}"
		}
		if !keep {
			call.extras = nil
		}
		if i == 0 && q.has(wantsSignature) && call.extras["extra_content"] == nil {
			// Gemini's published stand-in, for calls that another model wrote.
			call.extras = extras{"extra_content": json.RawMessage(`{"google":{"thought_signature":"skip_thought_signature_validator"}}`)}
		}
	}
	if message.Role == Assistant && q.has(wantsReasoning) && message.extras["reasoning_content"] == nil {
		message.extras = extras{"reasoning_content": marshal("")}
	}
	return message
}

func (q quirk) fitID(id string) string {
	if !q.has(shortIDs) {
		return id
	}
	return digest(id)[:idLength]
}
