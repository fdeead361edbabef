package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/app"
)

func (p *program) toolsCommand() *cobra.Command {
	var flags browserFlags
	command := &cobra.Command{
		Use: "tools URL", Short: "List a page's tools", Args: cobra.ExactArgs(1),
		Example: "  chaperone tools http://localhost:3000 --headless --json",
	}
	flags.addTo(command)
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		return p.inSession(ctx, flags, app.SessionOptions{Mode: journal.ModeWatch, Private: true}, args[0], func(s *app.Session) error {
			return p.listTools(ctx, s.Gate)
		})
	})
	return command
}

func (p *program) listTools(ctx context.Context, g *gate.Gate) error {
	listed, rows := []journal.Tool{}, [][]string{{"NAME", "CLASS", "ORIGIN", "DESCRIPTION"}}
	for _, t := range g.Tools() {
		class := string(t.Class)
		if t.Sensitive {
			class += ", sensitive"
		}
		if t.SchemaError != "" {
			class += ", unchecked"
		}
		listed, rows = append(listed, t.Tool), append(rows, []string{t.Name, class, t.Origin, brief(t.Description, 100)})
	}
	if n := g.LeftOut(); n > 0 {
		p.warn("%d more tools are past the limits for one tab, and are left out", n)
	}
	if len(listed) == 0 {
		p.warn("%s", g.WhyNoTools(ctx))
		rows = nil
	}
	if p.json {
		return p.printJSON(listed)
	}
	return table(p.out, rows)
}
