package modeltest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Step answers one request. Most are made by the functions below; one written by hand can send any bytes.
type Step func(*Turn)

// Turn is one request, and the way to answer it.
type Turn struct {
	http.ResponseWriter
	Request Request
	HTTP    *http.Request
	number  int
}

// Use is one call among several.
type Use struct {
	Name string
	// Input is a string of JSON (valid or not), nil for no input, or a value to encode.
	Input any
}

// Say answers with text, a word at a time.
func Say(text string) Step {
	return func(turn *Turn) {
		for word := range strings.SplitAfterSeq(text, " ") {
			turn.delta(map[string]any{"content": word}, nil)
		}
		turn.finish("stop")
	}
}

// Call answers with one call. The function need not be on offer, since models make names up.
func Call(name string, input any) Step { return Calls(Use{name, input}) }

// Calls answers with several calls in one reply.
func Calls(uses ...Use) Step {
	return func(turn *Turn) {
		for i, use := range uses {
			arguments, written := use.Input.(string)
			if !written && use.Input != nil {
				arguments = encode(use.Input)
			}
			turn.delta(map[string]any{"tool_calls": []any{map[string]any{
				"index": i, "id": fmt.Sprintf("call_%d_%d", turn.number, i), "type": "function",
				"function": map[string]string{"name": use.Name, "arguments": arguments}}}}, nil)
		}
		turn.finish("tool_calls")
	}
}

// Func chooses the step once the request is there, for example to pass on a value from the last result.
// It runs on the server's goroutine, and may block.
func Func(choose func(Request) Step) Step {
	return func(turn *Turn) { choose(turn.Request)(turn) }
}

// Fail answers with an error in OpenAI's shape. The client tries again after 429 and 5xx; 400 and 401 end it at once.
func Fail(status int, message string) Step {
	return func(turn *Turn) {
		turn.WriteHeader(status)
		_, _ = fmt.Fprint(turn, encode(map[string]any{"error": map[string]string{"message": message}}))
	}
}

// Overflow answers that the conversation is too long, which the client reports as model.ErrContextFull.
func Overflow() Step {
	return Fail(http.StatusBadRequest, "The request is over this model's maximum context length.")
}

// Hang sends nothing until the client gives up.
func Hang() Step {
	return func(turn *Turn) { <-turn.HTTP.Context().Done() }
}

func (t *Turn) delta(delta map[string]any, finish any) {
	t.send(encode(map[string]any{"choices": []any{map[string]any{"index": 0, "delta": delta, "finish_reason": finish}}}))
}

// finish ends the reply, and counts a token for every three bytes of the request.
func (t *Turn) finish(reason string) {
	t.delta(map[string]any{}, reason)
	t.send(fmt.Sprintf(`{"choices":[],"usage":{"prompt_tokens":%d,"completion_tokens":10}}`, len(t.Request.Body)/3))
	t.send("[DONE]")
}

func (t *Turn) send(data string) {
	t.Header().Set("Content-Type", "text/event-stream")
	_, _ = fmt.Fprintf(t, "data: %s\n\n", data)
	_ = http.NewResponseController(t.ResponseWriter).Flush()
}

func encode(value any) string {
	raw, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(raw)
}
