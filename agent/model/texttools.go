package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Where a server's own tool calling is missing or broken, the tools are listed in the system prompt, and each reply is
// held to a JSON schema that describes one call. This file turns a request into that form, and the reply back.

const (
	textToolsLead = "\n\n" + `Reply with one call, in JSON: {"name": "a tool", "arguments": {…}}` + "\nTools:\n"
	// textReplyCap is in tokens. A model that is held to a schema can go on writing one string for ever.
	textReplyCap = 1024
	// These are where a reply's extras keep the list of tools that the model chose from, and the hint that it was given.
	toolsField = "tools"
	hintField  = "hint"
)

// withToolsAsText gives a request that has only text, and no tools of the API's own. The system prompt keeps the
// conversation's first list of tools, and later lists and hints stay where they came. The text thus only grows at its
// end: a small computer would take most of a minute to read it all again.
func withToolsAsText(request Request) Request {
	plain := Request{System: request.System}
	names := map[string]string{}
	afterResult := false
	add := func(role Role, text string) {
		if last := len(plain.Messages) - 1; last >= 0 && plain.Messages[last].Role == role {
			plain.Messages[last].Text += "\n\n" + text
			return
		}
		plain.Messages = append(plain.Messages, Message{Role: role, Text: text})
	}
	listed := ""
	addToolsAndHint := func(tools, hint string) {
		var newTools string
		for line := range strings.Lines(tools) {
			if !strings.Contains(listed, line) {
				newTools += line
			}
		}
		switch {
		case newTools == "":
		case listed == "":
			plain.System += textToolsLead + newTools
		default:
			add(User, "More tools:\n"+newTools)
		}
		listed += newTools
		if hint != "" {
			add(User, hint)
		}
	}
	for _, m := range request.Messages {
		addToolsAndHint(gjson.ParseBytes(m.extras[toolsField]).Str, gjson.ParseBytes(m.extras[hintField]).Str)
		switch {
		case m.Role == ToolResult:
			add(User, "Result of "+names[m.CallID]+":\n"+m.Text)
		case len(m.Calls) > 0:
			for _, call := range m.Calls {
				names[call.ID] = call.Name
				// The spaces are those that a model writes itself, so that the server's cache still matches.
				add(Assistant, fmt.Sprintf(`{"name": %s, "arguments": %s}`, marshal(call.Name), call.Arguments))
			}
		case m.Role == User && afterResult:
			// The person's words must not go inside a result, where they would pass for the page's.
			add(Assistant, resultReceived)
			add(User, m.Text)
		default:
			add(m.Role, m.Text)
		}
		afterResult = m.Role == ToolResult
	}
	addToolsAndHint(listTools(request.Tools), request.Hint)
	return plain
}

// hostMark opens the description of a page's tool. Without the host in it, the list is shorter, and is the same on all
// shops that have the same tools, so that the server need not read it again.
var hostMark = regexp.MustCompile(`^\[[^\] ]+\] `)

// listTools gives a line for each tool, such as "- add(sku, quantity?: integer): Add a product."
// Chaperone's own come first, so that the server's cache still matches for them on another shop.
func listTools(tools []Tool) string {
	var own, ofPage strings.Builder
	for _, tool := range tools {
		description := hostMark.ReplaceAllString(strings.Join(strings.Fields(tool.Description), " "), "[site] ")
		list := &own
		if hostMark.MatchString(tool.Description) {
			list = &ofPage
		}
		fmt.Fprintf(list, "- %s(%s): %s\n", tool.Name, listFields(gjson.ParseBytes(tool.Schema)), description)
	}
	return own.String() + ofPage.String()
}

func listFields(schema gjson.Result) string {
	var fields []string
	required := schema.Get("required").Array()
	schema.Get("properties").ForEach(func(name, field gjson.Result) bool {
		text := name.Str
		if !slices.ContainsFunc(required, func(r gjson.Result) bool { return r.Str == name.Str }) {
			text += "?"
		}
		if kind := typeInWords(field); kind != "string" {
			text += ": " + kind
		}
		if description := field.Get("description").Str; description != "" {
			text += " /* " + strings.Join(strings.Fields(description), " ") + " */"
		}
		fields = append(fields, text)
		return true
	})
	if schema.Get("additionalProperties").Exists() {
		fields = append(fields, "any keys")
	}
	return strings.Join(fields, ", ")
}

func typeInWords(schema gjson.Result) string {
	var choices []string
	for _, choice := range schema.Get("enum").Array() {
		choices = append(choices, choice.Raw)
	}
	for _, variant := range schema.Get("anyOf").Array() {
		choices = append(choices, typeInWords(variant))
	}
	switch kind := schema.Get("type").Str; {
	case choices != nil:
		return strings.Join(choices, "|")
	case kind == "array":
		return "[" + typeInWords(schema.Get("items")) + "]"
	case kind == "object":
		return "{" + listFields(schema) + "}"
	default:
		return cmp.Or(kind, "any")
	}
}

// callSchema describes a call of one tool. It is text because servers generate an object's fields in the schema's order.
// It leaves no room for a thought: that would double a step's time, and did not improve a small model's choices.
const callSchema = `{"type":"object","properties":{"name":{"enum":[%s]},"arguments":%s},"required":["name","arguments"],"additionalProperties":false}`

// replySchema describes a reply that calls one of the tools, apart from those that the request discourages.
func replySchema(request Request) json.RawMessage {
	var calls []string
	for _, tool := range request.Tools {
		if !slices.Contains(request.Discouraged, tool.Name) {
			calls = append(calls, fmt.Sprintf(callSchema, marshal(tool.Name), tool.Schema))
		}
	}
	return json.RawMessage(`{"type":"object","anyOf":[` + strings.Join(calls, ",") + `]}`)
}

// readTextReply turns a reply in the schema's form into a call. A server may ignore the schema, so reasoning, a fence
// or a tag may stand around the JSON. A reply that holds no call stays as it is, and is the model's answer.
func readTextReply(message Message, request Request) Message {
	text := message.Text
	if _, after, reasoned := strings.Cut(text, "</think>"); reasoned {
		text = strings.TrimSpace(after)
	}
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start || !gjson.Valid(text[start:end+1]) {
		return Message{Text: text}
	}
	call := gjson.Parse(text[start : end+1])
	if call.Get("name").Str == "" || !call.Get("arguments").Exists() {
		return Message{Text: text}
	}
	return Message{
		Calls:  []Call{{Name: call.Get("name").Str, Arguments: call.Get("arguments").String()}},
		extras: extras{toolsField: marshal(listTools(request.Tools)), hintField: marshal(request.Hint)},
	}
}
