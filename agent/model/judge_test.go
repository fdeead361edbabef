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

func TestACountThatFallsWhileTheConversationGrowsIsACut(t *testing.T) {
	before := Message{Role: Assistant, prompt: promptSize{least: 1500, counted: 3900}}
	for _, c := range []struct {
		next    Role
		counted int
		want    bool
	}{{ToolResult, 3100, true}, {ToolResult, 4050, false}, {ToolResult, 0, false}, {User, 3100, false}} {
		if got := (promptSize{1700, c.counted}).shrank([]Message{before, {Role: c.next}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTextThatPacksWellIsNoCut(t *testing.T) {
	for _, filler := range []string{" ", "-", "a", "\n"} {
		request := Request{Messages: []Message{{Text: strings.Repeat(filler, 100_000)}}}
		if (promptSize{leastTokens(request), 900}).tooFew() {
			t.Errorf("a run of %q was taken for a cut", filler)
		}
	}
}
