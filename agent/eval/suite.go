// Package eval runs suites in the evals.json format of Google's webmcp-evals against a live page: it lets a model, or
// in a smoke run the suite itself, make the calls, and scores them. Every call passes the gate. It starts no browser.
package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chaperone/agent/vault"
)

// The limits of a suite.
const (
	maxSuiteBytes = 16 << 20
	maxDepth      = 50
	maxCalls      = 200 // expected in one case
	// Every order of an unordered group that holds groups is tried.
	maxNestedUnordered = 15
)

// Case is a conversation, and the calls that should follow it.
type Case struct {
	Name     string
	messages []message
	expected node
}

// The types of message.
const (
	textMessage     = "message"
	callMessage     = "functioncall"
	responseMessage = "functionresponse"
)

type message struct {
	kind      string
	fromModel bool
	// text is what was said, or the name of the function that value went to or came from.
	text  string
	value json.RawMessage
}

// node is an expected call, or else a group of nodes.
type node struct {
	call      *expectedCall
	members   []node
	unordered bool
}

type expectedCall struct {
	name string
	// Either may be nil, and then accepts anything.
	arguments, result *matcher
	optional          bool
	// mockOutput is what the call gave when the suite was written, if that is known.
	mockOutput json.RawMessage
}

// calls lists the expected calls in the order in which they are written.
func (n node) calls() (calls []*expectedCall) {
	if n.call != nil {
		return []*expectedCall{n.call}
	}
	for _, member := range n.members {
		calls = append(calls, member.calls()...)
	}
	return calls
}

func (n node) isFlat() bool {
	return !slices.ContainsFunc(n.members, func(member node) bool { return member.call == nil })
}

// Load reads a suite. An error names the file and the place in it.
func Load(path string) ([]Case, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSuiteBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxSuiteBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", path, maxSuiteBytes>>20)
	}
	cases, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return cases, nil
}

func parse(text string) ([]Case, error) {
	if !utf8.ValidString(text) {
		return nil, faultAt(text, strings.IndexRune(text, utf8.RuneError), "this is not UTF-8: save the file as UTF-8")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, faultAt(text, int(syntax.Offset)-1, "this is not JSON: "+syntax.Error())
	}
	root := located{Result: gjson.Parse(text), text: text}
	if !root.IsArray() || !root.Get("0").Exists() {
		return nil, root.fault(`a suite is a list of one or more cases: [{"messages": […], "expectedCall": […]}]`)
	}
	cases, err := readEach(root, readCase)
	for i := range cases {
		if cases[i].Name == "" {
			cases[i].Name = fmt.Sprintf("Case %d", i+1)
		}
	}
	return cases, err
}

func readCase(p located) (c Case, err error) {
	messages, expected := p.field("messages"), p.field("expectedCall")
	switch {
	case !p.IsObject():
		return c, p.fault("a case is an object with messages and expectedCall")
	case !messages.IsArray() || !messages.Get("0").Exists():
		return c, messages.fault("a case needs a list of one or more messages")
	case !expected.Exists() || expected.Type != gjson.Null && !expected.IsArray():
		return c, expected.fault("a case needs a list of the expected calls, or null if there may be none")
	}
	if c.messages, err = readEach(messages, readMessage); err != nil {
		return c, err
	}
	c.Name = strings.TrimSpace(p.field("name").String())
	if first := slices.IndexFunc(c.messages, func(m message) bool { return m.kind == textMessage }); c.Name == "" && first >= 0 {
		c.Name = c.messages[first].text
	}
	c.Name = fmt.Sprintf("%.120s", vault.New(1).Scrub(c.Name)) // A card number in the name must not reach a report.
	if expected.IsArray() {
		c.expected.members, err = readEach(expected, readNode)
	}
	if len(c.expected.calls()) > maxCalls {
		err = expected.fault("a case may expect at most %d calls", maxCalls)
	}
	return c, err
}

func readMessage(p located) (message, error) {
	m := message{kind: p.field("type").Str, fromModel: p.field("role").Str == "model"}
	text := p.field("name")
	switch {
	case !m.fromModel && p.field("role").Str != "user":
		return m, p.field("role").fault(`a message's role is "user" or "model"`)
	case m.kind == textMessage:
		text = p.field("content")
	case m.kind == callMessage:
		m.value = json.RawMessage("{}")
		if arguments := p.field("arguments"); arguments.IsObject() {
			m.value = json.RawMessage(arguments.Raw)
		} else if arguments.Type != gjson.Null {
			return m, arguments.fault("this must be an object")
		}
	case m.kind == responseMessage:
		m.value = json.RawMessage(p.field("response").Raw)
	default:
		return m, p.field("type").fault("a message's type is %q, %q or %q", textMessage, callMessage, responseMessage)
	}
	m.text = strings.TrimSpace(text.Str)
	if m.text == "" {
		return m, text.fault("this must be a text that is not empty")
	}
	return m, nil
}

// nodeKeys are all that a node may hold. Were others ignored, a misspelt "arguments" would accept anything.
var nodeKeys = []string{"functionName", "arguments", "result", "mockOutput", "optional", "ordered", "unordered", "description", "comment"}

func readNode(p located) (n node, err error) {
	name, ordered, unordered := p.field("functionName"), p.field("ordered"), p.field("unordered")
	kinds := slices.DeleteFunc([]located{name, ordered, unordered}, func(kind located) bool { return !kind.Exists() })
	if !p.IsObject() || len(kinds) != 1 {
		return n, p.fault("this needs exactly one of functionName, ordered and unordered")
	}
	keys, values := p.members()
	for i, key := range keys {
		if !slices.Contains(nodeKeys, key) {
			return n, values[i].fault("unknown key; a call has functionName, arguments, result, mockOutput and optional")
		}
	}
	if name.Exists() {
		n.call, err = readCall(p)
		return n, err
	}
	if !kinds[0].IsArray() {
		return n, kinds[0].fault("a group is a list")
	}
	n.unordered = unordered.Exists()
	n.members, err = readEach(kinds[0], readNode)
	if n.unordered && !n.isFlat() && len(n.members) > maxNestedUnordered {
		err = p.fault("an unordered group that holds groups may have at most %d members", maxNestedUnordered)
	}
	return n, err
}

func readCall(p located) (call *expectedCall, err error) {
	name, arguments, result, optional := p.field("functionName"), p.field("arguments"), p.field("result"), p.field("optional")
	switch {
	case name.Str == "":
		return nil, name.fault("this must be a tool's name")
	case optional.Type != gjson.Null && !optional.IsBool():
		return nil, optional.fault("this must be true or false")
	case arguments.Type != gjson.Null && !arguments.IsObject():
		return nil, arguments.fault("this must be an object, or null to accept anything")
	}
	call = &expectedCall{name: name.Str, optional: optional.Bool(), mockOutput: []byte(p.field("mockOutput").Raw)}
	if arguments.IsObject() {
		call.arguments, err = readMatcher(arguments)
	}
	if err == nil && result.Exists() {
		call.result, err = readMatcher(result)
	}
	return call, err
}
