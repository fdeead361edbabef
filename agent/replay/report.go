package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/junit"
	"chaperone/agent/replay/compare"
	"chaperone/agent/vault"
)

// Summary says in a few words how the step went.
func (r Result) Summary() string {
	words := map[journal.Verdict]string{journal.Same: "same", journal.Skipped: "skipped", journal.Blocked: "could not run"}[r.Verdict]
	if n := len(compare.Counted(r.Differences)); r.Verdict == journal.Different {
		switch words = fmt.Sprintf("%d differences", n); n {
		case 1:
			words = "1 difference"
		case compare.MaxDifferences:
			words += " or more"
		}
	}
	if r.Note != "" {
		words += ": " + r.Note
	}
	return words
}

// Lines gives each difference that counts as "path: recorded → now".
func (r Result) Lines() (lines []string) {
	for _, d := range compare.Counted(r.Differences) {
		lines = append(lines, fmt.Sprintf("%s: %s → %s", d.Path, cmp.Or(string(d.Recorded), "(absent)"), cmp.Or(string(d.Now), "(absent)")))
	}
	return lines
}

// Suite gives the run's first steps as test cases, without the values that the session's vault knows by now.
func (r *Run) Suite(name string, steps int, v *vault.Vault) junit.Suite {
	suite := junit.Suite{Name: name}
	for i, s := range r.Steps[:steps] {
		c := junit.Case{Name: fmt.Sprintf("step %d: %s", s.Number, s.Tool), Skipped: "not reached"}
		if i < len(r.Results) {
			result := r.Results[i]
			c.Time, c.Detail, c.Skipped = result.Took, v.Scrub(strings.Join(result.Lines(), "\n")), ""
			if summary := v.Scrub(result.Summary()); result.Failed() {
				c.Failure = summary
			} else if result.Verdict == journal.Skipped {
				c.Skipped = result.Note
			}
		} else if !slices.ContainsFunc(r.Results, Result.Failed) {
			c.Skipped, c.Error = "", "the run was stopped before this step"
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}
