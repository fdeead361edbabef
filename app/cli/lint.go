package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/agent/junit"
	"chaperone/agent/lint"
)

// skipFlag is --skip, which switches lint rules off.
type skipFlag []string

func (f *skipFlag) addTo(command *cobra.Command) {
	command.Flags().StringSliceVar((*[]string)(f), "skip", nil, "switch this lint `RULE` off, or for one tool TOOL:RULE")
}

func (f skipFlag) check(linting bool) error {
	if len(f) > 0 && !linting {
		return usage("--skip needs --lint")
	}
	if err := lint.Skip(f).Check(); err != nil {
		return usage("--skip: %w", err)
	}
	return nil
}

func (p *program) lintCommand() *cobra.Command {
	var skip skipFlag
	command := &cobra.Command{
		Use: "lint ID|FILE...", Short: "Say what is wrong with the tools that a session met, and with their answers", Args: cobra.MinimumNArgs(1),
		Long: "Checks every page of a session or a recording, and opens no browser. An error gives status 1.\n" +
			"For one page as it is now, use `tools URL --lint`; for a recording's pages as they are now, `replay --lint`.",
		Example: "  chaperone lint tent.jsonl --skip missing-title",
	}
	skip.addTo(command)
	command.RunE = p.action(func(_ context.Context, names []string) error {
		if err := skip.check(true); err != nil {
			return err
		}
		linter := lint.New()
		for _, name := range names {
			s, err := p.source(name)
			if err != nil {
				return usage("%w", err)
			}
			linter.AddSession(s.Events)
		}
		return p.printFindings(linter, skip)
	})
	return command
}

var errNoTools = errors.New("nothing was checked, since no page offered tools of its own")

// printFindings gives the error of findingLines, if there is one.
func (p *program) printFindings(linter *lint.Linter, skip skipFlag) error {
	findings := linter.Findings(lint.Skip(skip))
	lines, failure := findingLines(findings, linter.Scope())
	if p.json {
		return errors.Join(p.printJSON(findings), failure)
	}
	for _, line := range lines {
		p.say("%s", line)
	}
	return failure
}

// findingLines words the findings and says what was not seen. It fails on an error, and also where there were no
// tools, since a check that passes there would hide that they have all gone.
func findingLines(findings []lint.Finding, scope lint.Scope) (lines []string, failure error) {
	errs := 0
	for _, f := range findings {
		if f.Severity == lint.Error {
			errs++
		}
		lines = append(lines, fmt.Sprintf("%s: %s: %s [%s]", f.Severity, f.Tool, f.Message, f.Rule), "  Mend: "+f.Mend)
	}
	lines = append(lines, fmt.Sprintf("%s: %s, %s", counted(scope.Tools, "tool"), counted(errs, "error"), counted(len(findings)-errs, "warning")), scope.Note)
	switch {
	case scope.Tools == 0:
		return lines, errNoTools
	case errs > 0:
		return lines, fmt.Errorf("the tools have %s", counted(errs, "error"))
	}
	return lines, nil
}

// lintRun lints what a replay has met, and adds that to its report as one more case. With --json, standard output is
// for events, so the findings go to standard error.
func (j *job) lintRun(suite *junit.Suite) error {
	linter := lint.New()
	linter.AddSession(j.run.Events())
	lines, failure := findingLines(linter.Findings(lint.Skip(j.skip)), linter.Scope())
	for _, line := range lines {
		if j.json {
			j.warn("%s", j.session.Vault.Scrub(line))
		}
		j.report("%s", line)
	}
	j.print()
	linted := junit.Case{Name: "lint", Detail: j.session.Vault.Scrub(strings.Join(lines, "\n"))}
	if failure != nil {
		linted.Failure = failure.Error()
	}
	suite.Cases = append(suite.Cases, linted)
	return failure
}
