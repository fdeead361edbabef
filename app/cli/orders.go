package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"chaperone/agent/core"
	"chaperone/agent/order"
	"chaperone/agent/order/money"
	"chaperone/app"
	"chaperone/storage"
)

func (p *program) ordersCommand() *cobra.Command {
	return group("orders", "List the orders that you said yes to, and correct them", p.listOrdersCommand(), p.markOrderCommand())
}

func (p *program) listOrdersCommand() *cobra.Command {
	var (
		filter storage.OrderFilter
		asCSV  bool
	)
	command := &cobra.Command{Use: "list", Short: "List orders, newest first", Args: cobra.NoArgs, Example: "  chaperone orders list --csv"}
	command.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	command.Flags().BoolVar(&filter.WithPractice, "practice", false, "also list the orders of practice shops, replays, evals and imports, which are no money spent")
	command.RunE = p.action(func(context.Context, []string) error {
		orders, err := p.app.Store.Orders(filter)
		switch {
		case err != nil:
			return err
		case asCSV && p.json:
			return usage("give --csv or --json, not both")
		case asCSV:
			return app.WriteOrders(p.out, orders)
		case p.json:
			return p.printJSON(orders)
		case len(orders) == 0:
			p.warn("no orders")
			return nil
		}
		rows := [][]string{{"ID", "TIME", "SITE", "STATE", "NUMBER", "TOTAL", "LINES"}}
		for _, o := range orders {
			state := string(o.State)
			if o.Practice {
				state += " (practice)"
			}
			rows = append(rows, []string{strconv.FormatInt(o.ID, 10), o.Time.Local().Format("2006-01-02 15:04"), o.Origin, state,
				brief(o.Number, 40), amount(o.Total), brief(core.ListLines(o.Lines), 60)})
		}
		return table(p.out, rows)
	})
	return command
}

func (p *program) markOrderCommand() *cobra.Command {
	var typedTotal string
	command := &cobra.Command{
		Use: "mark ID placed|not_placed", Short: "Say how an order ended", Args: cobra.ExactArgs(2),
		Example: `  chaperone orders mark 7 placed --total "251 EUR"`,
	}
	command.Flags().StringVar(&typedTotal, "total", "", "the `AMOUNT` that the shop charged")
	command.RunE = p.action(func(_ context.Context, args []string) error {
		id, err := strconv.ParseInt(args[0], 10, 64)
		if err != nil {
			return usage("%q is no order's id: `chaperone orders list` shows them in its first column", args[0])
		}
		var total *core.Money
		if command.Flags().Changed("total") {
			parsed, ok := money.Parse(typedTotal)
			if !ok || money.Sign(parsed) < 0 {
				return usage("--total takes an amount such as \"251 EUR\", not %q", typedTotal)
			}
			total = &parsed
		}
		marked, err := p.app.MarkOrder(id, core.OrderState(args[1]), total)
		if err != nil {
			return err
		} else if p.json {
			return p.printJSON(marked)
		}
		p.say("%s", order.Describe(marked.Order))
		return nil
	})
	return command
}
