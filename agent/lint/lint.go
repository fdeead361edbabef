// Package lint says what is wrong with a site's tools, and how to mend each fault. It judges their definitions, and
// what they answered in a session. It calls nothing, and opens no page.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
)

// Severity is how much a finding matters.
type Severity string

// An error can cost a user money or a secret, or makes a tool unusable. A warning makes agents work worse.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Rules lists the name of every rule.
var Rules = []string{
	"purchase-without-hint", "consequence-without-hint", "read-only-acts", "read-without-hint", "sensitive-without-hint",
	"broken-schema", "required-without-property", "pattern-rejects-example", "secret-input",
	"missing-title", "missing-description", "over-budget", "instructs-model", "duplicate-name", "outdated-api",
	"total-not-found", "currency-not-found", "unclear-order-reply", "unmarked-personal-data",
}

// Finding is one fault of one tool. A missing-title finding names all of an origin's tools that have that fault, and
// has the first one's id.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	ToolID   string   `json:"toolId"`
	Tool     string   `json:"tool"`
	Origin   string   `json:"origin"`
	Message  string   `json:"message"`
	Mend     string   `json:"mend"`
}

// lintedTool is one definition of a tool, with what has been found in it.
type lintedTool struct {
	journal.Tool
	verdict  classify.Verdict
	inputs   []field
	findings []Finding
	// answered is set once a call of it has ended well.
	answered bool
}

// newLintedTool judges all that a definition shows by itself.
func newLintedTool(t journal.Tool) *lintedTool {
	s := &lintedTool{Tool: t, inputs: fieldsOf(t.InputSchema)}
	s.verdict = classify.Classify(s.forClassifier())
	s.checkHints()
	s.checkSchemas()
	s.checkExamples()
	s.checkSecretInputs()
	s.checkSensitiveOutput()
	s.checkWords()
	s.checkBudgets()
	if t.OldAPI {
		s.report(Warning, "outdated-api", "Register it with document.modelContext.registerTool.",
			"It is registered through navigator.modelContext, which Chromium no longer has.")
	}
	return s
}

func (s *lintedTool) hasHint(name string) bool { return slices.Contains(s.Hints, name) }

func (s *lintedTool) forClassifier() classify.Tool {
	return classify.Tool{
		Name: s.Name, Title: s.Title, Description: s.Description, ReadOnly: s.hasHint("readOnlyHint"), Consequential: s.hasHint("consequentialHint"),
	}
}

func (s *lintedTool) finding(severity Severity, rule, mend, format string, args ...any) Finding {
	return Finding{rule, severity, s.ID, s.Name, s.Origin, fmt.Sprintf(format, args...), mend}
}

// report adds a finding, unless the tool has it already.
func (s *lintedTool) report(severity Severity, rule, mend, format string, args ...any) {
	if f := s.finding(severity, rule, mend, format, args...); !slices.Contains(s.findings, f) {
		s.findings = append(s.findings, f)
	}
}

func (s *lintedTool) reported(rule string) bool {
	return slices.ContainsFunc(s.findings, func(f Finding) bool { return f.Rule == rule })
}

// Skip is a set of rules that are switched off, each written as RULE, or as TOOL:RULE for one tool.
type Skip []string

// Check refuses a rule that does not exist, since a typing error would switch nothing off.
func (skip Skip) Check() error {
	for _, written := range skip {
		if rule := written[strings.LastIndex(written, ":")+1:]; !slices.Contains(Rules, rule) {
			return fmt.Errorf("there is no rule %q; the rules are %s", rule, strings.Join(Rules, ", "))
		}
	}
	return nil
}

func (skip Skip) covers(tool, rule string) bool {
	return slices.Contains(skip, rule) || slices.Contains(skip, tool+":"+rule)
}

// Findings gives what has been found so far: errors first, and otherwise in the order in which the tools came.
func (l *Linter) Findings(skip Skip) []Finding {
	findings, told := []Finding{}, map[Finding]bool{}
	for _, s := range l.tools {
		for _, f := range slices.Concat(s.findings, l.shopAt(s.Origin).checkTotal(s)) {
			// Two definitions of one tool mostly have the same faults.
			same := f
			same.ToolID = fmt.Sprint(s.FrameNumber)
			if !told[same] && !skip.covers(f.Tool, f.Rule) {
				findings, told[same] = append(findings, f), true
			}
		}
	}
	findings = append(findings, missingTitles(l.tools, skip)...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	return findings
}
