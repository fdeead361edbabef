package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
)

func (p *program) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "export ID", Short: "Print a session's journal as JSON Lines", Args: cobra.ExactArgs(1),
		Example: "  chaperone sessions export 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07 > tent.jsonl",
		RunE:    p.action(func(_ context.Context, args []string) error { return journal.Export(p.out, p.app.Store, args[0]) }),
	}
}
