package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/junit"
)

// Status is how a run of a case ended.
type Status string

// A run is Broken when it could not be scored, as when the model did not answer. A smoke run skips a case that
// requires no call.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Broken  Status = "error"
	Skipped Status = "skipped"
)

// Call is a call as the journal has it.
type Call struct {
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input,omitempty"`
	Outcome journal.Outcome `json:"outcome"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   string          `json:"error,omitempty"`
}

// Step is an expected call beside the one that was made. Either may be missing. Without a problem it has passed.
type Step struct {
	Expected string `json:"expected,omitempty"`
	Call     *Call  `json:"call,omitempty"`
	Problem  string `json:"problem,omitempty"`
}

// Run is one run of one case.
type Run struct {
	Status  Status  `json:"status"`
	Session string  `json:"session"`
	Seconds float64 `json:"seconds"`
	Steps   []Step  `json:"steps,omitempty"`
	// Note says why the run is broken or skipped, and Answer is the model's last words.
	Note   string `json:"note,omitempty"`
	Answer string `json:"answer,omitempty"`
}

// Explanation says in a few lines what went wrong. The first line makes sense by itself.
func (r Run) Explanation() (lines []string) {
	if r.Note != "" {
		lines = append(lines, r.Note)
	}
	for i, step := range r.Steps {
		if step.Problem == "" {
			continue
		}
		lines = append(lines, fmt.Sprintf("step %d: %s", i+1, step.Problem))
		if step.Expected != "" {
			lines = append(lines, "  expected: "+step.Expected)
		}
		if c := step.Call; c != nil {
			lines = append(lines, fmt.Sprintf("  called:   %s %s", c.Tool, c.Input), fmt.Sprintf("  %-9s %.500s", c.Outcome+":", cmp.Or(string(c.Result), c.Error)))
		}
	}
	if r.Status == Failed && r.Answer != "" {
		lines = append(lines, "the model said: "+r.Answer)
	}
	return lines
}

// Tally counts runs and their steps. Skipped runs do not count.
type Tally struct {
	Passed      int     `json:"passed"`
	Total       int     `json:"total"`
	PassRate    float64 `json:"passRate"`
	StepsPassed int     `json:"stepsPassed"`
	StepsTotal  int     `json:"stepsTotal"`
}

func (t *Tally) add(r Run) {
	if r.Status == Skipped {
		return
	}
	t.Total++
	if r.Status == Passed {
		t.Passed++
	}
	t.PassRate = float64(t.Passed) / float64(t.Total)
	for _, step := range r.Steps {
		t.StepsTotal++
		if step.Problem == "" {
			t.StepsPassed++
		}
	}
}

// Report is what came of a suite.
type Report struct {
	Suite string `json:"suite"`
	// Model is empty for a smoke run.
	Model string `json:"model,omitempty"`
	Tally
	Cases []CaseReport `json:"cases"`
}

// CaseReport is what came of one case.
type CaseReport struct {
	Name string `json:"name"`
	Tally
	Runs []Run `json:"runs"`
}

// NewReport starts a report in which no case has run.
func NewReport(suite string, cases []Case) *Report {
	r := &Report{Suite: suite}
	for _, c := range cases {
		r.Cases = append(r.Cases, CaseReport{Name: c.Name, Runs: []Run{}})
	}
	return r
}

// Add records a run of the case with that index.
func (r *Report) Add(index int, run Run) {
	c := &r.Cases[index]
	c.Runs = append(c.Runs, run)
	c.add(run)
	r.add(run)
}

// JUnit gives a test for each run. A case that never ran is an error, so that a suite that was cut off cannot pass.
func (r *Report) JUnit() junit.Suite {
	suite := junit.Suite{Name: r.Suite}
	for _, c := range r.Cases {
		if len(c.Runs) == 0 {
			suite.Cases = append(suite.Cases, junit.Case{Name: c.Name, Error: "the suite ended before this case"})
		}
		for i, run := range c.Runs {
			explanation := run.Explanation()
			test := junit.Case{Name: c.Name, Time: time.Duration(run.Seconds * float64(time.Second)), Detail: strings.Join(explanation, "\n")}
			if len(c.Runs) > 1 {
				test.Name += fmt.Sprintf(" (run %d)", i+1)
			}
			switch run.Status {
			case Failed:
				test.Failure = explanation[0]
			case Broken:
				test.Error = explanation[0]
			case Skipped:
				test.Skipped = explanation[0]
			}
			suite.Cases = append(suite.Cases, test)
		}
	}
	return suite
}
