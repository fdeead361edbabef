package lint

import (
	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
)

func (s *lintedTool) checkHints() {
	words := s.forClassifier()
	// A form that the person submits has their yes already.
	if s.verdict.ByWords && !words.Consequential && (!s.Form || s.AutoSubmit) {
		mend := "Set annotations.consequentialHint to true. If it does no such thing, reword it."
		if s.Form {
			mend = "Remove toolautosubmit, so that the person submits the form."
		}
		severity, rule := Warning, "consequence-without-hint"
		if s.verdict.Spends {
			severity, rule = Error, "purchase-without-hint"
		}
		s.report(severity, rule, mend, "%s It has no consequentialHint, so an agent may run it unasked.", s.verdict.Reason)
	}
	switch {
	case words.ReadOnly && (words.Consequential || classify.Acts(words)):
		s.report(Error, "read-only-acts", "Remove readOnlyHint. If it only reads, say so in its name and description.",
			"It has readOnlyHint, but its words or hints say that it changes something. Agents run read-only tools unasked.")
	case s.verdict.Class == core.Change && !s.Form && classify.Reads(words):
		s.report(Warning, "read-without-hint", "Set annotations.readOnlyHint to true, if it changes nothing.",
			"It seems only to read, but has no readOnlyHint, so the person is asked before it runs.")
	}
}
