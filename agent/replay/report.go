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

// notReached stands for the verdict of a step that was not taken.
const notReached journal.Verdict = ""

var verdictWords = map[journal.Verdict]string{
	journal.Same: "same", journal.Different: "different", journal.Blocked: "could not run", journal.Skipped: "skipped", notReached: "not reached",
}

// Summary says in a few words how the step went.
func (r Result) Summary() string {
	words := verdictWords[r.Verdict]
	if n := len(compare.Counted(r.Differences)); r.Verdict == journal.Different {
		words = fmt.Sprintf("%d differences", n)
		switch n {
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

// Lines gives each difference as "path: recorded → now". Those that do not count come last, each with its reason.
func (r Result) Lines() (lines []string) {
	var setAside []string
	for _, d := range r.Differences {
		line := fmt.Sprintf("%s: %s → %s", d.Path, cmp.Or(string(d.Recorded), "(absent)"), cmp.Or(string(d.Now), "(absent)"))
		switch {
		case d.Ignored == "":
			lines = append(lines, line)
		case d.Recorded == nil && d.Now == nil:
			setAside = append(setAside, fmt.Sprintf("(%s) %s", d.Ignored, d.Path))
		default:
			setAside = append(setAside, fmt.Sprintf("(%s) %s", d.Ignored, line))
		}
	}
	return append(lines, setAside...)
}

// Tally counts the verdicts in words, such as "3 same, 1 different". steps is how many there were to take.
func Tally(results []Result, steps int) string {
	count := map[journal.Verdict]int{notReached: steps - len(results)}
	for _, result := range results {
		count[result.Verdict]++
	}
	var parts []string
	for _, verdict := range []journal.Verdict{journal.Same, journal.Different, journal.Blocked, journal.Skipped, notReached} {
		if count[verdict] > 0 {
			parts = append(parts, fmt.Sprint(count[verdict], " ", verdictWords[verdict]))
		}
	}
	return strings.Join(parts, ", ")
}

// Verdicts gives the results that a stored run holds. Of a step that was judged again, it gives the last.
func Verdicts(events []journal.Event) (results []Result) {
	for _, e := range events {
		compared, ok := e.Body.(journal.StepCompared)
		switch {
		case !ok:
		case compared.Step >= 1 && compared.Step <= len(results):
			results[compared.Step-1] = Result{StepCompared: compared}
		default:
			results = append(results, Result{StepCompared: compared})
		}
	}
	return results
}

// Suite gives the run's steps as test cases, without the values that the session's vault knows by now.
func (r *Run) Suite(name string, v *vault.Vault) junit.Suite {
	suite := junit.Suite{Name: name}
	for i, s := range r.Steps {
		c := junit.Case{Name: fmt.Sprintf("step %d: %s", s.Number, s.Tool), Skipped: verdictWords[notReached]}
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
