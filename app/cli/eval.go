package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"chaperone/agent/eval"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/junit"
	"chaperone/app"
)

type evalFlags struct {
	browserFlags
	press                  pressFlag
	address, report, junit string
	smoke, verbose         bool
	runs                   int
	passRate               float64
}

func (p *program) evalCommand() *cobra.Command {
	var f evalFlags
	command := &cobra.Command{
		Use: "eval FILE --url URL", Short: "Score a model's calls against a suite in the evals.json format", Args: cobra.ExactArgs(1),
		Example: `  chaperone eval evals.json --url http://localhost:3000 --headless --auto-approve localhost --runs 5
  chaperone eval evals.json --url http://localhost:3000 --headless --auto-approve localhost --smoke --junit evals.xml`,
	}
	f.addTo(command)
	f.press.addTo(command)
	flags := command.Flags()
	flags.StringVar(&f.address, "url", "", "the page on which each case starts")
	flags.BoolVar(&f.smoke, "smoke", false, "use no model: make the expected calls, and see that they work")
	flags.IntVar(&f.runs, "runs", 1, "run each case `N` times")
	flags.Float64Var(&f.passRate, "pass-rate", 100, "give status 0 if this `PERCENT` of the runs pass")
	flags.StringVar(&f.report, "report", "", "write a JSON report to this `FILE`")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit report to this `FILE`")
	flags.BoolVar(&f.verbose, "verbose", false, "print each call and the model's words")
	_ = command.MarkFlagRequired("url")
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		if f.address == "" || f.runs < 1 || !(f.passRate >= 0 && f.passRate <= 100) {
			return usage("--url takes an address, --runs a number from 1, and --pass-rate one from 0 to 100")
		}
		if err := f.press.check(f.browserFlags, !f.smoke, f.address); err != nil {
			return err
		}
		cases, err := eval.Load(args[0])
		if err != nil {
			return usage("%w", err)
		}
		report := eval.NewReport(args[0], cases)
		if !f.smoke {
			if _, err := p.app.ModelConfig(ctx); err != nil {
				return err
			}
			report.Model = p.app.ModelName()
		}
		if err := errors.Join(checkReport(f.report, args), checkReport(f.junit, args)); err != nil {
			return err
		}
		err = p.runSuite(ctx, f, cases, report)
		if err == nil {
			err = p.conclude(f, report)
		}
		return errors.Join(err,
			writeReport(f.junit, func(w io.Writer) error { return junit.Write(w, report.JUnit()) }),
			writeReport(f.report, func(w io.Writer) error { return json.NewEncoder(w).Encode(report) }))
	})
	return command
}

// cardsOnlyAsker answers cards as the console does, but no questions: a case's messages are all that its user says.
type cardsOnlyAsker struct{ *console }

func (u cardsOnlyAsker) Ask(ctx context.Context, asked prompt.Prompt) <-chan prompt.Reply {
	if asked.Card != nil {
		return u.console.Ask(ctx, asked)
	}
	reply := make(chan prompt.Reply, 1)
	reply <- prompt.Reply{By: journal.Nobody}
	return reply
}

// runSuite gives each run a browser of its own, so that no case finds what another left.
func (p *program) runSuite(ctx context.Context, f evalFlags, cases []eval.Case, report *eval.Report) error {
	console := p.newConsole()
	for n := range f.runs * len(cases) {
		index := n % len(cases)
		trial := eval.NewTrial(cases[index])
		o := app.SessionOptions{Mode: journal.ModeEval, Title: "Eval: " + cases[index].Name, Asker: f.press.confirming(cardsOnlyAsker{console})}
		o.OnEvent = func(event journal.Event) {
			trial.Observe(event)
			card, isCard := event.Body.(journal.ApprovalAsked)
			answer, isAnswer := event.Body.(journal.ApprovalAnswered)
			if p.json || f.verbose || isCard && slices.Contains(console.Waiting(), card.ID) || isAnswer && answer.By != journal.AutoApprove {
				console.show(event)
			}
		}
		play := trial.Ask
		if f.smoke {
			play = trial.Smoke
		}
		var run eval.Run
		if err := p.inSession(ctx, f.browserFlags, o, f.address, func(s *app.Session) (err error) {
			p.pressIn(ctx, s, f.press)
			run, err = play(ctx, eval.Session{Journal: s.Journal, Gate: s.Gate, Agent: s.Agent, Vault: s.Vault, SubmitsForms: len(f.press) > 0})
			return err
		}); err != nil {
			return err
		}
		report.Add(index, run)
		p.progress("[%d/%d] %-7s %s", n+1, f.runs*len(cases), run.Status, cases[index].Name)
		for _, line := range run.Explanation() {
			p.progress("    %s", brief(line, 4*briefResult))
		}
	}
	return nil
}

// progress leaves standard output to the events if that is JSON.
func (p *program) progress(format string, args ...any) {
	out := p.out
	if p.json {
		out = p.err
	}
	_, _ = fmt.Fprintln(out, oneLine(fmt.Sprintf(format, args...)))
}

func (p *program) conclude(f evalFlags, report *eval.Report) error {
	denied := false
	for _, c := range report.Cases {
		if f.runs > 1 && c.Total > 0 {
			p.progress("%4.0f%%  %d/%d  %s", math.Floor(100*c.PassRate), c.Passed, c.Total, c.Name)
		}
		for _, run := range c.Runs {
			denied = denied || slices.ContainsFunc(run.Steps, func(s eval.Step) bool { return s.Call != nil && s.Call.Outcome == journal.Denied })
		}
	}
	p.progress("%d of %s passed (%.0f%%), and %d of %s", report.Passed, counted(report.Total, "run"), math.Floor(100*report.PassRate),
		report.StepsPassed, counted(report.StepsTotal, "step"))
	if denied && len(f.autoApprove) == 0 {
		p.warn("some calls were denied and did not run; --auto-approve HOST allows them on a test site")
	}
	switch {
	case report.Total == 0:
		return errors.New("nothing was checked, since no case requires a call")
	case float64(100*report.Passed) < f.passRate*float64(report.Total):
		return fmt.Errorf("%s did not pass", counted(report.Total-report.Passed, "run"))
	}
	return nil
}
