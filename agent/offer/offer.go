// Package offer prepares a page's tools for a model, whether that is Chaperone's own or an MCP client's: it leaves out
// those that are only for debugging, takes private values out of the rest, and gives each a name of its own.
// It knows nothing of conversations or protocols, and calls no tool.
package offer

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"chaperone/agent/gate"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

// Tool is one of a page's tools as it is offered. Its texts are made when they are first needed, since a page may have
// hundreds of tools that are never shown.
type Tool struct {
	// Name is unique in the list.
	Name string
	Page *gate.Tool
	// Description is the page's own, without private values.
	Description func() string
	// SimpleSchema is the form that models' providers take. ObjectSchema is the page's own if MCP allows that, since
	// clients refuse a whole list over one schema that it does not, and otherwise the simple one.
	SimpleSchema, ObjectSchema func() json.RawMessage
}

// List keeps what is offered until the page's tools change or the vault learns a value. It is safe for concurrent use.
type List struct {
	// Reserved reports whether a name belongs to one of the caller's own tools.
	Reserved func(name string) bool
	// KeepNames keeps a page's name wherever it is free, even if a model's provider would refuse it.
	KeepNames bool

	mu           sync.Mutex
	source       []*gate.Tool
	vaultVersion int
	tools        []*Tool
}

// Of gives the tools to offer, which the caller must not change. The same tools always get the same names.
func (l *List) Of(source []*gate.Tool, v *vault.Vault) []*Tool {
	l.mu.Lock()
	defer l.mu.Unlock()
	version := v.Version()
	if version == l.vaultVersion && slices.Equal(source, l.source) {
		return l.tools
	}
	l.source, l.vaultVersion, l.tools = source, version, nil
	used := map[string]bool{}
	taken := func(name string) bool { return used[name] || l.Reserved(name) }
	for _, t := range source {
		if t.Debugging() {
			continue
		}
		name := v.ForModel(t.Name)
		if !l.KeepNames || name != t.Name || taken(name) {
			name = model.WireName(name, taken)
		}
		used[name] = true
		l.tools = append(l.tools, newTool(name, t, v))
	}
	return l.tools
}

func newTool(name string, t *gate.Tool, v *vault.Vault) *Tool {
	schema := sync.OnceValue(func() json.RawMessage { return v.ForModelJSON(t.SealedSchema) })
	simple := sync.OnceValue(func() json.RawMessage { return model.Simplify(schema()) })
	return &Tool{
		Name: name, Page: t, SimpleSchema: simple,
		Description: sync.OnceValue(func() string { return v.ForModel(t.OfferedDescription()) }),
		ObjectSchema: sync.OnceValue(func() json.RawMessage {
			if t.SchemaError == "" && describesObject(schema()) {
				return schema()
			}
			return simple()
		}),
	}
}

func describesObject(schema json.RawMessage) bool {
	for _, property := range gjson.GetBytes(schema, "properties").ForEach {
		if !property.IsObject() {
			return false
		}
	}
	return gjson.GetBytes(schema, "type").Str == "object"
}

// Find gives the tool of that name, or nil.
func Find(tools []*Tool, name string) *Tool {
	if i := slices.IndexFunc(tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return tools[i]
	}
	return nil
}
