package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

func (p *program) memoryCommand() *cobra.Command {
	return group("memory", "List, add, edit and forget the facts that tasks start with",
		&cobra.Command{Use: "list", Short: "List the facts", Args: cobra.NoArgs, Example: "  chaperone memory list --json", RunE: p.action(p.listFacts)},
		&cobra.Command{Use: "add FACT", Short: "Remember a fact", Args: cobra.MinimumNArgs(1),
			Example: `  chaperone memory add "Wears boots in size 43"`, RunE: p.action(p.addFact)},
		&cobra.Command{Use: "edit ID FACT", Short: "Replace a fact", Args: cobra.MinimumNArgs(2),
			Example: `  chaperone memory edit 1 "Wears boots in size 44"`,
			RunE: p.action(func(_ context.Context, args []string) error {
				return withFact(args[0], func(id int64) error { return p.app.EditFact(id, strings.Join(args[1:], " ")) })
			})},
		&cobra.Command{Use: "forget ID", Short: "Erase a fact", Args: cobra.ExactArgs(1), Example: "  chaperone memory forget 1",
			RunE: p.action(func(_ context.Context, args []string) error { return withFact(args[0], p.app.ForgetFact) })},
	)
}

func withFact(text string, do func(id int64) error) error {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return usage("%q is no fact's id: `chaperone memory list` shows them", text)
	}
	return do(id)
}

func (p *program) listFacts(context.Context, []string) error {
	facts, err := p.app.Store.Facts()
	if err != nil {
		return err
	} else if p.json {
		return p.printJSON(facts)
	}
	for _, f := range facts {
		p.say("%d  %s", f.ID, f.Fact)
	}
	return nil
}

func (p *program) addFact(_ context.Context, words []string) error {
	fact, err := p.app.AddFact(strings.Join(words, " "))
	if err != nil {
		return err
	} else if p.json {
		return p.printJSON(fact)
	}
	p.say("%d  %s", fact.ID, fact.Fact)
	return nil
}
