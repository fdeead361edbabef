// Package lint says what is wrong with a page's tools, and how to mend each fault. It judges definitions alone, and
// calls nothing.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"chaperone/agent/gate"
)

// Severity is how much a finding matters.
type Severity string

// An error can cost a user money or a secret, or makes a tool unusable. A warning makes agents work worse.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Finding is one fault of one tool.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	ToolID   string   `json:"toolId"`
	Tool     string   `json:"tool"`
	Origin   string   `json:"origin"`
	Message  string   `json:"message"`
	Mend     string   `json:"mend"`
}

// subject is a tool under check.
type subject struct {
	*gate.Tool
	inputs   []field
	findings []Finding
}

func (s *subject) report(severity Severity, rule, mend, format string, args ...any) {
	s.findings = append(s.findings, Finding{rule, severity, s.ID, s.Name, s.Origin, fmt.Sprintf(format, args...), mend})
}

// Check gives the findings for a page's tools: errors first, and otherwise in the page's order.
func Check(tools []*gate.Tool) []Finding {
	findings, taken := []Finding{}, map[string]bool{}
	for _, t := range tools {
		s := &subject{Tool: t, inputs: fieldsOf(t.InputSchema)}
		s.checkHints()
		s.checkSchemas()
		s.checkSecretInputs()
		s.checkSensitiveOutput()
		s.checkWords()
		s.checkBudgets()
		if t.Page.OldAPI {
			s.report(Warning, "outdated-api", "Register it with document.modelContext.registerTool.",
				"It is registered through navigator.modelContext, which Chromium no longer has.")
		}
		if taken[t.Name] {
			s.report(Warning, "duplicate-name", "Rename one of them.", "A tool in another frame has the same name, so an agent may call the wrong one.")
		}
		findings, taken[t.Name] = append(findings, s.findings...), true
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}
