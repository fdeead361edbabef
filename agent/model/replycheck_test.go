package model

import (
	"strings"
	"testing"
)

func TestCallsWrittenAsTextAreToldFromProse(t *testing.T) {
	for text, want := range map[string]bool{
		`<tool_call>{"name":"search","arguments":{}}</tool_call>`:       true,
		`Let me look. <tool_call>[{"name": "search", "arguments": {}}]`: true,
		"```json\n{\"name\": \"search\", \"parameters\": {}}\n```":      true,
		`I will look. {"name": "search", "arguments": {"query": "a"}}`:  true,
		`[TOOL_CALLS]search[ARGS]{}`:                                    true,
		`<function=get_cart></function>`:                                true,
		`[search(query="tent")]`:                                        true,
		`I used search and get_cart to find it.`:                        false,
		`The tool search(query) finds products.`:                        false,
		`{"name": "Ridge 2", "found_by": "search"}`:                     false,
		`<tool_call>{"name":"other"}</tool_call>`:                       false,
	} {
		if got := writesCall(text, shoppingRequest().Tools); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestAFallingTokenCountShowsThatTheServerCutTheConversation(t *testing.T) {
	for name, c := range map[string]struct {
		counted int
		change  func(*Request)
		want    bool
	}{
		"fewer":                {3100, func(*Request) {}, true},
		"more":                 {4050, func(*Request) {}, false},
		"no count":             {0, func(*Request) {}, false},
		"the person spoke":     {3100, func(r *Request) { r.Messages[2].Role = User }, false},
		"a tool went away":     {3100, func(r *Request) { r.Tools = r.Tools[1:] }, false},
		"a step was shortened": {3100, func(r *Request) { r.Messages[0].Text = "Find…" }, false},
	} {
		request := shoppingRequest()
		request.Messages = append(request.Messages, Message{Role: Assistant, prompt: measure(request, 3900)},
			Message{Role: ToolResult, Text: strings.Repeat("tent ", 100)})
		c.change(&request)
		if got := measure(request, c.counted).shrank(request); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestLongTextOfFewTokensIsNotTakenForACutConversation(t *testing.T) {
	for _, filler := range []string{" ", "-", "a", "\n"} {
		request := Request{Messages: []Message{{Text: strings.Repeat(filler, 100_000)}}}
		if measure(request, 900).countedTooFew() {
			t.Errorf("a run of %q was taken for a cut", filler)
		}
	}
}
