package pages

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/agent/vault"
	"chaperone/browser"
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
	// SealedSchema is OfferedSchema for a model, with handles for the person's data among its choices.
	SealedSchema json.RawMessage `json:"-"`

	source Source
	// definition is worked out on first use, as most tools are never called.
	definition func() string
}

// Describe gives the Tool for one that a page has registered, even if it is not listed.
func (p *Pages) Describe(registered *browser.Tool) *Tool {
	if listed := p.Tool(toolMark + registered.ID); listed != nil {
		return listed
	}
	return p.describe(webMCP{p.Browser()}, registered, false)
}

func (p *Pages) describe(source Source, o *browser.Tool, marked bool) *Tool {
	t := &Tool{Page: o, source: source, Tool: journal.Tool{
		ID: toolMark + o.ID, Name: o.Name, Title: vault.DefuseText(o.Title), Description: vault.DefuseText(o.Description),
		Origin: o.Origin, Frame: vault.DefuseText(o.FrameURL), Script: vault.DefuseText(o.Script), Form: o.Form != nil,
		InputSchema: vault.Defuse(o.InputSchema), OutputSchema: vault.Defuse(o.OutputSchema),
		Sensitive: o.Hints.Sensitive || o.Unseen || marked, Hints: hintNames(o.Hints), Source: source.Name(),
		FrameNumber: o.FrameNumber, OldAPI: o.OldAPI, AutoSubmit: o.Form != nil && o.Form.AutoSubmit,
	}}
	t.SecretFields = t.secretFields()
	t.Verdict, t.definition = source.Classify(o), sync.OnceValue(t.digest)
	t.Class, t.ClassReason = t.Verdict.Class, t.Verdict.Reason
	t.SchemaError = vault.DefuseText(p.cfg.Schemas.Get(t.InputSchema).Fault)
	t.OfferedSchema = t.InputSchema
	t.SecretInputs = append(vault.SecretInputs(t.InputSchema), t.secretFields()...)
	if len(t.SecretInputs) > 0 {
		t.OfferedSchema = vault.WithoutSecretInputs(t.InputSchema, t.secretFields())
	}
	p.sealDefinition(t)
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
func (t *Tool) Words() classify.Tool { return wordsOf(t.Page) }

func wordsOf(p *browser.Tool) classify.Tool {
	return classify.Tool{
		Name: p.Name, Title: p.Title, Description: p.Description, ReadOnly: p.Hints.ReadOnly, Consequential: p.Hints.Consequential,
		PostsItself: p.Form != nil && p.Form.AutoSubmit && p.Form.Method == http.MethodPost,
	}
}

// Debugging reports whether the tool is for the inspector alone.
func (t *Tool) Debugging() bool { return t.Page.Hints.Debugging }

// OfferedDescription is the description for a model: marked as its origin's words, and cut to size.
func (t *Tool) OfferedDescription() string {
	if t.IsDerived() {
		return t.Description // These are Chaperone's own words.
	}
	description := "[" + site.Host(t.Origin) + "] " + core.Clip(cmp.Or(t.Description, t.Title), core.MaxSentence)
	if len(t.SecretInputs) > 0 {
		description += " (The user types " + core.Clip(strings.Join(t.SecretInputs, ", "), core.MaxName) + " in the page.)"
	}
	return description
}

// Label is how the tool is named to a person.
func (t *Tool) Label() string { return core.Clip(cmp.Or(t.Title, t.Name), core.MaxName) }

// WaitsForSubmit reports whether the tool is a form that the person submits.
func (t *Tool) WaitsForSubmit() bool { return t.Form && !t.Page.Form.AutoSubmit }

func (t *Tool) secretFields() []string {
	if t.Page.Form == nil {
		return nil
	}
	return t.Page.Form.Secret
}

// FormMarks is a schema that marks a form's secret fields, or nil if it has none.
func (t *Tool) FormMarks() json.RawMessage {
	if len(t.secretFields()) == 0 {
		return nil
	}
	fields := map[string]any{}
	for _, name := range t.secretFields() {
		fields[name] = map[string]bool{"sensitiveHint": true}
	}
	marks, _ := journal.Marshal(map[string]any{"properties": fields})
	return marks
}

// Definition is a digest of all that the page says about the tool.
func (t *Tool) Definition() string { return t.definition() }

func (t *Tool) digest() string {
	p := t.Page
	said := []any{p.Name, p.Title, p.Description, string(p.InputSchema), string(p.OutputSchema), t.Hints}
	if p.Form != nil {
		said = append(said, p.Form.AutoSubmit, p.Form.Method, p.Form.Action, p.Form.Secret)
	}
	text, _ := journal.Marshal(said)
	digest := sha256.Sum256(text)
	return hex.EncodeToString(digest[:16])
}

// Gone is closed when the tool can no longer be called.
func (t *Tool) Gone() <-chan struct{} { return t.source.Gone(t.Page) }

// IsGone reports whether Gone is closed.
func (t *Tool) IsGone() bool {
	select {
	case <-t.Gone():
		return true
	default:
		return false
	}
}

// Tool finds one of the current tab's tools by its ID, or else by its name, where the top frame's comes first.
func (p *Pages) Tool(idOrName string) *Tool {
	tools := p.Tools()
	if i := slices.IndexFunc(tools, func(t *Tool) bool { return t.ID == idOrName || t.Name == idOrName }); i >= 0 {
		return tools[i]
	}
	return nil
}
