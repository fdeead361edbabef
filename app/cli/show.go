package cli

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
)

func (p *program) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: "Print what happened in a session", Args: cobra.ExactArgs(1),
		Example: "  chaperone sessions show 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07",
		RunE:    p.action(func(_ context.Context, args []string) error { return p.show(args[0]) }),
	}
}

func (p *program) show(id string) error {
	if p.json {
		return journal.Export(p.out, p.app.Store, id)
	}
	s, err := p.app.Store.Session(id)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(p.out)
	printer := newPrinter(out)
	printer.line("Session %s, %s, %s", s.ID, s.Started.Local().Format("2006-01-02 15:04"), s.Mode)
	printer.line("%s", standing(s))
	for event, err := range journal.Events(p.app.Store, id) {
		if err != nil {
			return err
		}
		if _, opens := promptID(event.Body); opens {
			printer.prompt(event.Body)
		}
		printer.event(event)
	}
	return out.Flush()
}
