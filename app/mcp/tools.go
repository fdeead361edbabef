package mcp

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/model"
	"chaperone/agent/vault"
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

// offer is what the client may call.
type offer struct {
	// tools has the fixed tools, and then pageTools.
	tools, pageTools []tool
	// known gives, for each name, what the gate knows that tool by.
	known map[string]string
}

// newOffer keeps each page's name, unless an earlier tool has it.
func newOffer(listed []*gate.Tool, v *vault.Vault) offer {
	o := offer{known: make(map[string]string, len(listed))}
	for _, own := range gate.OwnTools() {
		if own.Name == gate.OpenPage || own.Name == gate.ReadPage {
			o.tools, o.known[own.Name] = append(o.tools, tool{Name: own.Name, Description: own.Description, InputSchema: own.Schema}), own.Name
		}
	}
	o.tools = append(o.tools, indirectTools...)
	fixed := len(o.tools)
	taken := func(name string) bool { return o.known[name] != "" || name == listTools || name == callTool }
	for _, t := range listed {
		if t.Debugging() {
			continue
		}
		name := v.ForModel(t.Name)
		if name != t.Name || taken(name) {
			name = model.WireName(name, taken)
		}
		o.known[name] = t.ID
		o.tools = append(o.tools, tool{name, v.ForModel(t.OfferedDescription()), schemaOf(t, v), hints[t.Class]})
	}
	o.pageTools = o.tools[fixed:]
	return o
}

// schemaOf passes a schema on as it is if MCP allows it. Clients refuse the whole list over one that it does not.
func schemaOf(t *gate.Tool, v *vault.Vault) json.RawMessage {
	schema := v.ForModelJSON(t.OfferedSchema)
	allowed := t.SchemaError == "" && gjson.GetBytes(schema, "type").Str == "object"
	gjson.GetBytes(schema, "properties").ForEach(func(_, property gjson.Result) bool {
		allowed = allowed && property.IsObject()
		return allowed
	})
	if allowed {
		return schema
	}
	return model.Simplify(schema)
}

// catalogue keeps the offer until the tools change or the vault learns a value.
type catalogue struct {
	mu         sync.Mutex
	listed     []*gate.Tool
	scrubbedAt int
	offer      offer
}

func (c *catalogue) of(listed []*gate.Tool, v *vault.Vault) offer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if version := v.Version(); c.offer.known == nil || version != c.scrubbedAt || !slices.Equal(listed, c.listed) {
		c.offer, c.listed, c.scrubbedAt = newOffer(listed, v), listed, version
	}
	return c.offer
}
