package gate

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/pretty"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/policy"
	"chaperone/browser"
)

// sealInput puts handles in place of the secrets that a caller wrote out, before anything records them.
func (g *Gate) sealInput(c *call) {
	v := g.cfg.Vault
	if len(bytes.TrimSpace(c.Input)) == 0 {
		c.Input = json.RawMessage("{}")
	}
	if browser.CheckInput(c.Input) != nil {
		// Its fields cannot be told apart, so it is shown only if the tool takes no secret.
		if c.tool == nil || len(c.tool.SecretInputs) == 0 {
			c.shownInput = encode(core.Clip(v.Scrub(string(c.Input[:min(len(c.Input), 4*core.MaxSentence)])), core.MaxSentence))
		}
		return
	}
	c.Input = pretty.Ugly(c.Input)
	if c.tool != nil && !policy.Exemptions(c.Caller).SchemaCheck { // A tester's input goes exactly as it is written.
		c.Input = g.schemas.Get(c.tool.OfferedSchema).WithoutNulls(c.tool.OfferedSchema, c.Input)
	}
	if c.tool != nil {
		c.Input = v.SealMarked(c.tool.Origin, c.Input, c.tool.InputSchema)
		if marks := c.tool.FormMarks(); marks != nil {
			c.Input = v.SealMarked(c.tool.Origin, c.Input, marks)
		}
	}
	c.shownInput = v.ScrubJSON(c.Input)
}

// Recordable gives an input for a tool, which may be nil, without the secrets that are written out in it.
func (g *Gate) Recordable(t *Tool, input string) string {
	if t == nil || len(t.SecretInputs) == 0 {
		return input
	}
	c := &call{Request: Request{Input: []byte(input)}, tool: t}
	g.sealInput(c)
	return string(c.shownInput)
}

// checkInput refuses a call that cannot be sent as it is written.
func (g *Gate) checkInput(c *call) error {
	if c.own == nil && (c.tool == nil || c.tool.Debugging() && !policy.Exemptions(c.Caller).DebuggingTools) {
		return ending.Invalid("the page has no tool %q%s", c.facts.Name, toolNames(g.Tools()))
	}
	if err := browser.CheckInput(c.Input); err != nil {
		if c.shownInput == nil {
			return ending.Invalid("the input is not a JSON object that a page can read")
		}
		return ending.Invalid("%v", err)
	}
	handles, err := g.cfg.Vault.Uses(string(c.Input))
	switch {
	case err != nil:
		return ending.Invalid("%v", err)
	case c.own != nil:
		return g.fits(c.own.Schema, c.Input, false)
	case len(handles) > 0:
		c.filled = true // The schema is checked in permit, once the values may go to the page.
		return nil
	}
	return g.checkSchema(c)
}

func (g *Gate) checkSchema(c *call) error {
	if c.Unchecked && policy.Exemptions(c.Caller).SchemaCheck {
		return nil
	}
	// Secret inputs may be missing, since the person types them in the page.
	input := g.pageInput(c)
	err := g.fits(c.tool.OfferedSchema, input, c.filled)
	if err != nil && len(c.tool.SecretInputs) > 0 && g.fits(c.tool.InputSchema, input, true) == nil {
		return nil
	}
	if err != nil && !c.filled && g.schemas.Get(c.tool.OfferedSchema).RejectsOnlyExamples(c.tool.OfferedSchema, c.tool.Description, input) {
		c.facts.BreaksSchema = true // The person decides.
		return nil
	}
	return err
}

func (g *Gate) fits(schema, input json.RawMessage, secret bool) error {
	if wrong := g.schemas.Get(schema).Check(input, secret); wrong != "" {
		return ending.Invalid("the input does not fit the tool's schema: %s", wrong)
	}
	return nil
}

// pageInput is the input with the values behind its handles.
func (g *Gate) pageInput(c *call) json.RawMessage {
	if c.filled {
		return g.cfg.Vault.Fill(c.Input)
	}
	return c.Input
}

func toolNames(tools []*Tool) string {
	const most = 20
	if len(tools) == 0 || len(tools) > most {
		return ""
	}
	var names []string
	for _, t := range tools {
		if !t.Debugging() {
			names = append(names, t.Name)
		}
	}
	return "; it has " + strings.Join(names, ", ")
}
