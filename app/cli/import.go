package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
	"chaperone/agent/replay"
)

func (p *program) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE...", Short: "Add recordings to the history; - is standard input", Args: cobra.MinimumNArgs(1),
		Example: "  chaperone sessions import tent.jsonl",
		RunE: p.action(func(_ context.Context, names []string) error {
			for _, name := range names {
				if err := p.importFile(name); err != nil {
					return err
				}
			}
			return nil
		}),
	}
}

func (p *program) importFile(name string) (err error) {
	var events []journal.Event
	if name == "-" {
		events, err = replay.Read(p.in)
	} else {
		events, err = replay.ReadFile(name)
	}
	if err == nil {
		err = replay.Import(p.app.Store, events)
	}
	if err != nil {
		return err
	}
	s, err := p.app.Store.Session(events[0].Session)
	if err != nil {
		return err
	} else if p.json {
		return p.printJSON(s)
	}
	p.say("Imported session %s: %s", s.ID, brief(s.Title, 80))
	return nil
}
