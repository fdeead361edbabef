package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/storage"
)

func (p *program) rulesCommand() *cobra.Command {
	return group("rules", "List, set and remove the rules for a site's tools",
		&cobra.Command{Use: "list", Short: "List the rules", Args: cobra.NoArgs, Example: "  chaperone rules list", RunE: p.action(p.listRules)},
		&cobra.Command{Use: "set ORIGIN TOOL allow|ask|block|sensitive", Short: "Set a rule", Args: cobra.ExactArgs(3),
			Long: "Set a rule. No rule lets a consequential or a sensitive tool run unasked.\n" +
				"Marking a tool sensitive also erases, for good, what earlier sessions stored from its first call on.",
			Example: "  chaperone rules set https://shop.example get_orders sensitive",
			RunE: p.action(func(_ context.Context, args []string) error {
				rule := storage.Rule{Origin: args[0], Tool: args[1], Action: storage.Action(args[2])}
				err := p.app.SetRule(rule)
				if err == nil && rule.Action == storage.Allow {
					p.warn("set; if %s is consequential or sensitive, it will still ask each time", rule.Tool)
				}
				return err
			})},
		&cobra.Command{Use: "remove ORIGIN TOOL [RULE]", Short: "Remove a tool's rules, or one of them", Args: cobra.RangeArgs(2, 3),
			Example: "  chaperone rules remove https://shop.example add_to_cart",
			RunE: p.action(func(_ context.Context, args []string) error {
				var action storage.Action
				if len(args) == 3 {
					action = storage.Action(args[2])
				}
				return p.app.RemoveRule(args[0], args[1], action)
			})},
	)
}

func (p *program) listRules(context.Context, []string) error {
	rules, err := p.app.Store.Rules()
	if err != nil {
		return err
	} else if p.json {
		return p.printJSON(rules)
	}
	var rows [][]string
	for _, r := range rules {
		action := string(r.Action)
		if r.Definition != "" {
			action += " until the tool changes"
		}
		rows = append(rows, []string{r.Origin, r.Tool, action})
	}
	return table(p.out, rows)
}
