package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/lint"
	"chaperone/app"
)

func (p *program) toolsCommand() *cobra.Command {
	var (
		flags   browserFlags
		linting bool
		skip    skipFlag
	)
	command := &cobra.Command{
		Use: "tools URL", Short: "List a page's tools", Args: cobra.ExactArgs(1),
		Example: "  chaperone tools http://localhost:3000 --headless --json",
	}
	flags.addTo(command)
	skip.addTo(command)
	command.Flags().BoolVar(&linting, "lint", false, "say what is wrong with them; an error gives status 1")
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		if err := skip.check(linting); err != nil {
			return err
		}
		return p.inSession(ctx, flags, app.SessionOptions{Mode: journal.ModeWatch, Private: true}, args[0], func(s *app.Session) error {
			if linting {
				return p.lintTools(ctx, s.Gate, skip)
			}
			return p.listTools(ctx, s.Gate)
		})
	})
	return command
}

func (p *program) listTools(ctx context.Context, g *gate.Gate) error {
	listed, rows := []journal.Tool{}, [][]string{{"NAME", "CLASS", "ORIGIN", "DESCRIPTION"}}
	for _, t := range g.Tools() {
		class := string(t.Class)
		if t.IsDerived() {
			class += ", derived"
		}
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

func (p *program) lintTools(ctx context.Context, g *gate.Gate, skip skipFlag) error {
	err := p.printFindings(lint.OfPage(g.Tools()), skip)
	switch {
	case len(g.Tools()) == 0:
		return fmt.Errorf("nothing was checked. %s", g.WhyNoTools(ctx))
	case err == nil && g.LeftOut() > 0:
		return fmt.Errorf("%d more tools are past the limits for one tab, and were not checked", g.LeftOut())
	}
	return err
}
