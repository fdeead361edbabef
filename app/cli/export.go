package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/replay/export"
)

func (p *program) exportCommand() *cobra.Command {
	var name string
	command := &cobra.Command{
		Use: "export ID", Short: "Print a session as a recording, a web page, an eval or a log of decisions", Args: cobra.ExactArgs(1),
		Example: "  chaperone sessions export 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07 > tent.jsonl\n" +
			"  chaperone sessions export 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07 --format html > bug.html",
		RunE: p.action(func(_ context.Context, args []string) error {
			format, known := export.Find(name)
			if !known {
				return usage("--format takes jsonl, html, evals or decisions")
			}
			id, err := p.app.Store.FullID(args[0])
			if err != nil {
				return err
			}
			return format.Write(p.out, p.app.Store, id)
		}),
	}
	command.Flags().StringVar(&name, "format", "jsonl", "jsonl (a recording), html (one page), evals (evals.json) or decisions (CSV)")
	return command
}
