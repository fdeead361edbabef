package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
	"chaperone/app"
)

func (p *program) runCommand() *cobra.Command {
	var (
		flags                 browserFlags
		address, budget, goOn string
		private               bool
	)
	command := &cobra.Command{
		Use: "run TASK --url URL", Short: "Do one task in the terminal", Args: cobra.ExactArgs(1),
		Example: `  chaperone run "get me a two-person tent" --url https://shop.example --budget "300 EUR" --profile`,
	}
	flags.addTo(command)
	command.Flags().StringVar(&address, "url", "", "the page to start on")
	command.Flags().StringVar(&budget, "budget", "", "refuse purchases past this `AMOUNT`, such as \"300 EUR\" (default: the limit in TASK)")
	command.Flags().BoolVar(&private, "private", false, "store nothing, and use no memory")
	command.Flags().StringVar(&goOn, "continue", "", "go on with the session of this `ID`")
	command.MarkFlagsMutuallyExclusive("private", "continue")
	_ = command.MarkFlagRequired("url")
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		task := agent.Task{Text: args[0]}
		if strings.TrimSpace(task.Text) == "" || strings.TrimSpace(address) == "" {
			return usage("say what you want done, and give the page to start on with --url")
		}
		if command.Flags().Changed("budget") {
			amount, err := money.ParseBudget(budget)
			if err != nil {
				return usage("--budget: %w", err)
			}
			task.Budget = &amount
		}
		_, err := p.app.ModelConfig(ctx)
		if err == nil && goOn != "" {
			goOn, err = p.app.Store.FullID(goOn)
		}
		if err != nil {
			return err
		}
		console := p.newConsole()
		o := console.attend(journal.ModeTask, "")
		o.Private, o.Continue = private, goOn
		return p.inSession(ctx, flags, o, address, func(s *app.Session) error {
			console.reveal(s.Vault)
			if task.Budget == nil {
				if task.Budget, err = p.budgetFromText(task.Text, goOn); err != nil {
					return err
				}
			}
			return s.Agent.Run(ctx, task)
		})
	})
	return command
}

// budgetFromText gives the limit that a task's text sets, or else the one that a continued session still has. It tells
// the person what it understood.
func (p *program) budgetFromText(text, continued string) (*core.Money, error) {
	var before app.Budget
	if continued != "" {
		var err error
		if before, err = p.app.BudgetOf(continued); err != nil {
			return nil, err
		}
	}
	limit := before.For(text)
	switch {
	case limit == nil && len(money.Find(money.Tidy(text))) > 0:
		p.warn("the task names an amount but no limit on the whole order, so it has no budget; --budget sets one")
	case limit == nil:
	case limit.Currency == "" && limit.Symbol == "":
		p.warn("the budget is %s in the shop's currency; --budget sets another", limit)
	default:
		p.warn("the budget is %s; --budget sets another", limit)
	}
	return limit, nil
}
