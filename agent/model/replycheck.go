package model

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// checkReply finds the faults that arrive as a well-formed reply.
func (c *Client) checkReply(request Request, reply Message) error {
	// Behind a hosted address the upstream, and with it the way of counting, can change from one request to the next.
	countsComparable := strings.HasPrefix(c.address.origin, "http:")
	switch {
	case reply.prompt.countedTooFew(), countsComparable && reply.prompt.shrank(request):
		return &failure{kind: ErrContextFull, advice: moreRoom,
			what: fmt.Sprintf("the model's server silently cut the conversation to fit its context, and read only %d tokens", reply.prompt.counted)}
	case len(reply.Calls) > 0:
		return nil
	case strings.TrimSpace(reply.Text) == "":
		return &failure{what: "the model sent an empty reply", advice: tryLater, tries: 2}
	case writesCall(reply.Text, request.Tools) && hasCalled(request, reply.source):
		return &failure{what: "the model wrote a tool call as plain text", advice: tryLater, tries: 2}
	case writesCall(reply.Text, request.Tools):
		return c.cannotCall("writes its tool calls as plain text, in a form that cannot run")
	}
	return nil
}

// hasCalled reports whether a source has made a proper call in the conversation, which shows that it can.
func hasCalled(request Request, source string) bool {
	return slices.ContainsFunc(request.Messages, func(m Message) bool { return len(m.Calls) > 0 && m.source == source })
}

// promptSize holds the fewest tokens that a request can have, and how many the server counted.
type promptSize struct {
	least, counted int
	// fingerprint identifies the request that was measured.
	fingerprint string
}

func measure(request Request, counted int) promptSize {
	return promptSize{leastTokens(request), counted, fingerprint(request)}
}

// smallestContext is smaller than any context window in use, so no shorter prompt can have been cut.
const smallestContext = 2000

// countedTooFew reports whether the server counted far fewer tokens than the request must have, and so has cut it.
func (p promptSize) countedTooFew() bool {
	return p.counted > 0 && p.least > smallestContext && p.counted < p.least*4/5
}

// shrank reports whether the server counted less than for the step before, though only calls and results were added.
// Any other change proves nothing: tools come and go, and templates drop earlier reasoning at a new turn by the person.
func (p promptSize) shrank(request Request) bool {
	for i, message := range slices.Backward(request.Messages) {
		if message.Role != ToolResult {
			before := message.prompt
			request.Messages = request.Messages[:i]
			return p.counted > 0 && p.counted < before.counted && before.counted > smallestContext/2 && fingerprint(request) == before.fingerprint
		}
	}
	return false
}

func fingerprint(request Request) string { return digest(string(marshal(request))) }

// leastTokens is a lower bound on any tokenizer's count. Bytes would not do: a page can send long text of few tokens.
func leastTokens(request Request) int {
	n := countWordsAndSigns(request.System)
	for _, tool := range request.Tools {
		n += countWordsAndSigns(tool.Description) + countWordsAndSigns(string(tool.Schema))/5 // Some providers rewrite schemas in far fewer words.
	}
	for _, message := range request.Messages {
		n += countWordsAndSigns(message.Text)
	}
	return n
}

// countWordsAndSigns counts words and runs of two or more signs. A single sign often shares a token with the next word.
func countWordsAndSigns(text string) int {
	n, signs, inWord := 0, 0, false
	for _, r := range text {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		signs++
		if letter || unicode.IsSpace(r) {
			signs = 0
		}
		if letter && !inWord || signs == 2 {
			n++
		}
		inWord = letter
	}
	return n
}

// writesCall reports whether text is a call of one of the tools in a chat template's own notation, which the server
// should have parsed. Prose that only speaks of a tool is not.
func writesCall(text string, tools []Tool) bool {
	var names []string
	for _, tool := range tools {
		if strings.Contains(text, tool.Name) {
			names = append(names, regexp.QuoteMeta(tool.Name))
		}
	}
	if names == nil {
		return false
	}
	name := `(?:` + strings.Join(names, "|") + `)`
	named := `"(?:name|tool|function|action)"\s*:\s*"` + name + `"`
	return regexp.MustCompile(`(?s)` +
		`(?:<\|?(?:tool_call|tool▁call|function_call|function=|python_tag|invoke )|<｜tool|\[TOOL_(?:CALLS|REQUEST)\]|to=functions\.).*` + name +
		`|^[\s\x60]*(?:json|tool_call)?\s*[\[{].*` + named +
		`|` + named + `\s*,\s*"(?:arguments|parameters|args|input)"\s*:.*\}[\s\]\x60]*$` +
		`|^[\s\x60\[]*(?:python|tool_code)?\s*` + name + `\(.*\)[\s\]\x60]*$`).MatchString(text)
}
