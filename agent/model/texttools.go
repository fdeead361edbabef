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
	textToolsLead = "\n\nTools:\n"
	textToolsRule = `
Reply in JSON: {"thought":"one short sentence on what is left to do","call":{"name":"a tool","arguments":{…}}}`
	// maxThought is in characters. A thought makes a small model's choice better, but each word costs time.
	maxThought = 200
	// textReplyCap is in tokens. A model that is held to a schema can go on writing one string for ever.
	textReplyCap = 1024
	// These are where a message's extras keep the thought, and the list of tools that the model chose from.
	thoughtField = "thought"
	toolsField   = "tools"
)

// withToolsAsText gives a request that has only text, and no tools of the API's own. The system prompt keeps the
// conversation's first list of tools, and later ones are added where they came: a new prompt would have a small computer
// read everything again, which takes most of a minute.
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
	list := func(tools string) {
		var fresh string
		for line := range strings.Lines(tools) {
			if !strings.Contains(listed, line) {
				fresh += line
			}
		}
		switch {
		case fresh == "":
		case listed == "":
			plain.System += textToolsLead + fresh + textToolsRule
		default:
			add(User, "More tools:\n"+fresh)
		}
		listed += fresh
	}
	for _, m := range request.Messages {
		list(gjson.ParseBytes(m.extras[toolsField]).Str)
		switch {
		case m.Role == ToolResult:
			add(User, "Result of "+names[m.CallID]+":\n"+m.Text)
		case len(m.Calls) > 0:
			thought := cmp.Or(gjson.ParseBytes(m.extras[thoughtField]).Str, m.Text)
			for _, call := range m.Calls {
				names[call.ID] = call.Name
				// The spaces are those that a model writes itself, so that the server's cache still matches.
				add(Assistant, fmt.Sprintf(`{"thought": %s, "call": {"name": %s, "arguments": %s}}`, marshal(thought), marshal(call.Name), call.Arguments))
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
	list(listTools(request.Tools))
	if afterResult && request.Hint != "" {
		add(User, request.Hint)
	}
	return plain
}

// hostMark opens the description of a page's tool. Without the host in it, the list is shorter, and is the same on all
// shops that have the same tools, so that the server need not read it again.
var hostMark = regexp.MustCompile(`^\[[^\] ]+\] `)

// listTools gives a line for each tool, such as "- add(sku, quantity?: integer): Add a product."
func listTools(tools []Tool) string {
	var list strings.Builder
	for _, tool := range tools {
		description := hostMark.ReplaceAllString(strings.Join(strings.Fields(tool.Description), " "), "[site] ")
		fmt.Fprintf(&list, "- %s(%s): %s\n", tool.Name, listFields(gjson.ParseBytes(tool.Schema)), description)
	}
	return list.String()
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

// replySchema describes a reply that calls one of the tools, apart from those that the request discourages.
// It is written as text because servers generate an object's fields in the schema's order.
func replySchema(request Request) json.RawMessage {
	var calls []string
	for _, tool := range request.Tools {
		if !slices.Contains(request.Discouraged, tool.Name) {
			calls = append(calls, objectSchema("name", `{"enum":[`+string(marshal(tool.Name))+`]}`, "arguments", string(tool.Schema)))
		}
	}
	return json.RawMessage(objectSchema("thought", fmt.Sprintf(`{"type":"string","maxLength":%d}`, maxThought), "call", `{"anyOf":[`+strings.Join(calls, ",")+`]}`))
}

// objectSchema describes an object with exactly two fields.
func objectSchema(first, firstSchema, second, secondSchema string) string {
	return fmt.Sprintf(`{"type":"object","properties":{%[1]q:%[2]s,%[3]q:%[4]s},"required":[%[1]q,%[3]q],"additionalProperties":false}`,
		first, firstSchema, second, secondSchema)
}

// readTextReply turns a reply in the schema's form into a call. A server may ignore the schema, so reasoning, a fence
// or a tag may stand around the JSON. A reply that holds no call stays as it is, and is the model's answer.
func readTextReply(message Message, tools []Tool) Message {
	text := message.Text
	if _, after, reasoned := strings.Cut(text, "</think>"); reasoned {
		text = strings.TrimSpace(after)
	}
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start || !gjson.Valid(text[start:end+1]) {
		return Message{Text: text}
	}
	reply := gjson.Parse(text[start : end+1])
	call := reply.Get("call")
	if !call.Exists() && reply.Get("arguments").Exists() {
		call = reply
	}
	if call.Get("name").Str == "" {
		return Message{Text: text}
	}
	return Message{
		Calls:  []Call{{Name: call.Get("name").Str, Arguments: call.Get("arguments").String()}},
		extras: extras{thoughtField: marshal(reply.Get("thought").Str), toolsField: marshal(listTools(tools))},
	}
}
