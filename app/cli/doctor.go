package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"chaperone/app"
)

func (p *program) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check the browser, WebMCP, the model and the data folder", Args: cobra.NoArgs, Example: "  chaperone doctor",
		RunE: p.action(func(ctx context.Context, _ []string) error {
			checks := p.app.Doctor(ctx)
			err := p.printChecks(checks)
			if slices.ContainsFunc(checks, func(c app.Check) bool { return !c.OK }) {
				err = errors.Join(err, usage("not everything is set up"))
			}
			return err
		}),
	}
}

func (p *program) printChecks(checks []app.Check) error {
	if p.json {
		return p.printJSON(checks)
	}
	var rows [][]string
	for _, c := range checks {
		verdict := "FAIL"
		if c.OK {
			verdict = "ok"
		}
		rows = append(rows, []string{verdict, c.Name, c.Detail})
	}
	return table(p.out, rows)
}
