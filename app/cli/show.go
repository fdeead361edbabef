package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
	"chaperone/agent/replay"
)

func (p *program) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: "Print what happened in a session, and how far it can be replayed", Args: cobra.ExactArgs(1),
		Example: "  chaperone sessions show 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07",
		RunE:    p.action(func(_ context.Context, args []string) error { return p.show(args[0]) }),
	}
}

func (p *program) show(prefix string) error {
	id, err := p.app.Store.FullID(prefix)
	if err != nil {
		return err
	}
	if p.json {
		return journal.Export(p.out, p.app.Store, id)
	}
	s, err := p.app.Store.Session(id)
	if err != nil {
		return err
	}
	events, err := journal.Load(p.app.Store, id)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(p.out)
	printer := newPrinter(out)
	printer.line("Session %s, %s, %s", s.ID, s.Started.Local().Format("2006-01-02 15:04"), s.Mode)
	printer.line("%s", sessionStatus(s))
	for _, event := range events {
		if _, opens := promptID(event.Body); opens {
			printer.prompt(event.Body, false)
		}
		if compared, ok := event.Body.(journal.StepCompared); ok {
			for _, line := range stepLines(replay.Result{StepCompared: compared}) {
				printer.line("%s", line)
			}
		}
		printer.event(event)
	}
	if verdicts := replay.Verdicts(events); len(verdicts) > 0 {
		printer.line("Against its recording: %s.", replay.Tally(verdicts, len(verdicts)))
	}
	printSteps(&printer, replay.New(events))
	return out.Flush()
}

// printSteps numbers the steps as replay does, and says how far it would get.
func printSteps(printer *printer, recording *replay.Recording) {
	printer.line("")
	printer.line("Steps for `chaperone replay`:")
	obstacle, stops := recording.Obstacle()
	for _, step := range recording.Steps {
		note := brief(string(step.Input), 80)
		switch {
		case step.Skip != "":
			note = "skipped: " + step.Skip
		case step.Person != "":
			note = "needs a person: " + brief(step.Person, 200)
		}
		printer.line("%s", stepLine(step.Number, step.Tool, note))
	}
	switch {
	case stops:
		printer.line("It cannot be replayed from step %d: %s.", obstacle.Number, obstacle.Obstacle)
	case len(recording.Origins()) == 0:
		printer.line("It cannot be replayed: it opened no page.")
	default:
		printer.line("It can be replayed to its end.")
	}
}

func stepLine(number int, tool, note string) string {
	return fmt.Sprintf("%3d  %-24s %s", number, brief(tool, 64), note)
}

// stepLines words a replay's verdict on a step.
func stepLines(result replay.Result) []string {
	lines := []string{stepLine(result.Step, result.Tool, result.Summary())}
	for _, difference := range result.Lines() {
		recorded, now, _ := strings.Cut(difference, " → ")
		lines = append(lines, "       "+strings.TrimSuffix(brief(recorded, 300)+" → "+brief(now, 240), " → "))
	}
	return lines
}
