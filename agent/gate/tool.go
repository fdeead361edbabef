package gate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
	"chaperone/agent/vault"
	"chaperone/browser"
	"chaperone/storage"
)

// Tool is one of the current tab's tools. It never changes.
type Tool struct {
	journal.Tool
	// Page is the tool as the page registered it.
	Page    *browser.Tool    `json:"-"`
	Verdict classify.Verdict `json:"-"`
	// SecretInputs are the paths of the inputs that only the person may fill in, and OfferedSchema is InputSchema
	// without them.
	SecretInputs  []string        `json:"-"`
	OfferedSchema json.RawMessage `json:"-"`
}

func (g *Gate) describe(p *browser.Tool, marked bool) *Tool {
	t := &Tool{Page: p, Tool: journal.Tool{
		ID: toolMark + p.ID, Name: p.Name, Title: vault.DefuseText(p.Title), Description: vault.DefuseText(p.Description),
		Origin: p.Origin, Frame: vault.DefuseText(p.FrameURL), Script: vault.DefuseText(p.Script), Form: p.Form != nil,
		InputSchema: vault.Defuse(p.InputSchema), OutputSchema: vault.Defuse(p.OutputSchema),
		Sensitive: p.Hints.Sensitive || p.Unseen || marked, Hints: hintNames(p.Hints),
	}}
	t.Verdict = classify.Classify(t.Words())
	t.Class, t.ClassReason = t.Verdict.Class, t.Verdict.Reason
	t.SchemaError = vault.DefuseText(g.schemas.Get(t.InputSchema).Fault)
	t.OfferedSchema = t.InputSchema
	if t.SecretInputs = append(vault.SecretInputs(t.InputSchema), t.secretFields()...); len(t.SecretInputs) > 0 {
		t.OfferedSchema = vault.WithoutSecretInputs(t.InputSchema, t.secretFields())
	}
	return t
}

// toolMark starts a tool's ID. No name has it, so a page cannot name one tool after another's ID.
const toolMark = "#"

func hintNames(h browser.Hints) (names []string) {
	for i, set := range []bool{h.ReadOnly, h.Consequential, h.Sensitive, h.Untrusted, h.Debugging} {
		if set {
			names = append(names, [...]string{"readOnlyHint", "consequentialHint", "sensitiveHint", "untrustedContentHint", "debugging"}[i])
		}
	}
	return names
}

// Words is what the classifier judges the tool by.
func (t *Tool) Words() classify.Tool {
	p := t.Page
	return classify.Tool{
		Name: p.Name, Title: p.Title, Description: p.Description, ReadOnly: p.Hints.ReadOnly, Consequential: p.Hints.Consequential,
		PostsItself: p.Form != nil && p.Form.AutoSubmit && p.Form.Method == http.MethodPost,
	}
}

// Debugging reports whether the tool is for the inspector alone.
func (t *Tool) Debugging() bool { return t.Page.Hints.Debugging }

// OfferedDescription is the description for a model: marked as its origin's words, and cut to size.
func (t *Tool) OfferedDescription() string {
	description := "[" + hostOf(t.Origin) + "] " + core.Clip(cmp.Or(t.Description, t.Title), core.MaxSentence)
	if len(t.SecretInputs) > 0 {
		description += " (The user types " + core.Clip(strings.Join(t.SecretInputs, ", "), core.MaxName) + " in the page.)"
	}
	return description
}

func (t *Tool) label() string { return core.Clip(cmp.Or(t.Title, t.Name), core.MaxName) }

func (t *Tool) mayBuy() bool { return t.Verdict.MayBuy }

func (t *Tool) secretFields() []string {
	if t.Page.Form == nil {
		return nil
	}
	return t.Page.Form.Secret
}

// formMarks is a schema that marks a form's secret fields, or nil if it has none.
func (t *Tool) formMarks() json.RawMessage {
	if len(t.secretFields()) == 0 {
		return nil
	}
	fields := map[string]any{}
	for _, name := range t.secretFields() {
		fields[name] = map[string]bool{"sensitiveHint": true}
	}
	return encode(map[string]any{"properties": fields})
}

// definition is a digest of all that the page says about the tool. A grant holds only for the same one.
func (t *Tool) definition() string {
	p := t.Page
	said := []any{p.Name, p.Title, p.Description, string(p.InputSchema), string(p.OutputSchema), t.Hints}
	if p.Form != nil {
		said = append(said, p.Form.AutoSubmit, p.Form.Method, p.Form.Action, p.Form.Secret)
	}
	digest := sha256.Sum256(encode(said))
	return hex.EncodeToString(digest[:16])
}

func (t *Tool) gone() bool {
	select {
	case <-t.Page.Gone():
		return true
	default:
		return false
	}
}

// Tool finds one of the current tab's tools by its ID, or else by its name, where the top frame's comes first.
func (g *Gate) Tool(idOrName string) *Tool {
	tools := g.Tools()
	if i := slices.IndexFunc(tools, func(t *Tool) bool { return t.ID == idOrName || t.Name == idOrName }); i >= 0 {
		return tools[i]
	}
	return nil
}

// ruleFor picks a tool's allow, ask or block rule from its origin's, and says whether the person marked it sensitive.
func ruleFor(rules []storage.Rule, name string) (rule storage.Rule, marked bool) {
	for _, r := range rules {
		switch {
		case r.Tool != name:
		case r.Action == storage.MarkSensitive:
			marked = true
		default:
			rule = r
		}
	}
	return rule, marked
}
