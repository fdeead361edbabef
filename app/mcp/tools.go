package mcp

import (
	"encoding/json"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/offer"
)

// tool is a tool as the client gets it. It has no outputSchema, since results are text and may hold handles.
type tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema"`
	Annotations map[string]bool `json:"annotations,omitempty"`
}

// hints tell the client the gate's class, not the page's claim.
var hints = map[core.Class]map[string]bool{
	core.Read:          {"readOnlyHint": true},
	core.Consequential: {"destructiveHint": true},
}

// fixedTools are on offer on every page.
func fixedTools() (tools []tool) {
	for _, own := range builtin.All() {
		if own.Name == builtin.OpenPage || own.Name == builtin.ReadPage {
			tools = append(tools, tool{Name: own.Name, Description: own.Description, InputSchema: own.Schema})
		}
	}
	return append(tools, indirectTools...)
}

func isFixed(name string) bool {
	return name == builtin.OpenPage || name == builtin.ReadPage || name == listTools || name == callTool
}

// listed gives a page's tools as the client gets them.
func listed(offered []*offer.Tool) []tool {
	tools := make([]tool, len(offered))
	for i, t := range offered {
		tools[i] = tool{t.Name, t.Description(), t.ObjectSchema(), hints[t.Page.Class]}
	}
	return tools
}

// gateName gives what the gate knows a tool by, or "" if the client has no tool of that name.
func gateName(offered []*offer.Tool, name string) string {
	if t := offer.Find(offered, name); t != nil {
		return t.Page.ID
	}
	if name == builtin.OpenPage || name == builtin.ReadPage {
		return name
	}
	return ""
}
