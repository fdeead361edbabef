package browser

import (
	"encoding/json"
	"strconv"
	"strings"
)

// This file is all that knows how the WebMCP domain differs between versions.
// Chromium 156 names a tool by its frame and name. Chrome 160 gives each
// registration a toolId and invokes by that.

// toolAddress is how the browser is told which tool is meant.
type toolAddress struct{ name, toolID string }

// addressIn reads the address in a message, whose field for the name varies.
func addressIn(message value, nameField string) toolAddress {
	return newAddress(message.Get(nameField), message.Get("toolId"))
}

// newAddress copies its texts, so that they do not keep the whole message in memory.
func newAddress(name, toolID value) toolAddress {
	return toolAddress{strings.Clone(name.Str), strings.Clone(toolID.Str)}
}

func (d *document) find(where toolAddress) *registration {
	if r := d.registrations[where.name]; r != nil && r.address.matches(where) {
		return r
	}
	if where.name == "" {
		for _, r := range d.registrations {
			if r.address.matches(where) {
				return r
			}
		}
	}
	return nil
}

func (a toolAddress) matches(other toolAddress) bool {
	if a.toolID != "" && other.toolID != "" {
		return a.toolID == other.toolID
	}
	return a.name == other.name
}

func invokeParams(r *registration, input json.RawMessage) object {
	params := object{"frameId": r.document.frame.id, "input": input}
	if r.address.toolID != "" {
		params["toolId"] = r.address.toolID
	} else {
		params["toolName"] = r.address.name
	}
	return params
}

// announcedTool reads what the protocol tells of a tool. It counts as unseen until more is known.
func announcedTool(announced map[string]value) (Tool, toolAddress) {
	where, hints := newAddress(announced["name"], announced["toolId"]), announced["annotations"]
	tool := Tool{
		Name:         where.name,
		Description:  announced["description"].Str,
		InputSchema:  schemaIn(announced["inputSchema"]),
		OutputSchema: schemaIn(announced["outputSchema"]),
		Script:       registeringScript(announced["stackTrace"].Get("callFrames")),
		Unseen:       true,
		Hints: Hints{
			ReadOnly:      hints.Get("readOnly").Bool(),
			Consequential: hints.Get("consequential").Bool(),
			Untrusted:     hints.Get("untrustedContent").Bool(),
			Debugging:     hints.Get("debugging").Bool(),
		},
	}
	if announced["backendNodeId"].Exists() {
		tool.Form = &Form{AutoSubmit: hints.Get("autosubmit").Bool(), Method: "POST"}
	}
	return tool, where
}

// schemaIn reads a schema that comes as an object or as JSON text.
func schemaIn(field value) json.RawMessage {
	switch {
	case field.IsObject():
		return unescaped(field.Raw)
	case strings.HasPrefix(field.Str, "{") && json.Valid([]byte(field.Str)):
		return unescaped(field.Str)
	}
	return nil
}

func registeringScript(callFrames value) (place string) {
	callFrames.ForEach(func(_, frame value) bool {
		if url := frame.Get("url").Str; url != "" && url != registerScriptURL {
			place = url + ":" + strconv.FormatInt(frame.Get("lineNumber").Int()+1, 10)
		}
		return place == ""
	})
	return place
}
