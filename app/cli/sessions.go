package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/storage"
)

func (p *program) sessionsCommand() *cobra.Command {
	return group("sessions", "List, search, show, export, import and delete the history",
		p.listCommand(&cobra.Command{Use: "list", Short: "List sessions, newest first", Args: cobra.NoArgs,
			Example: "  chaperone sessions list --outcome purchase"}),
		p.listCommand(&cobra.Command{Use: "search WORD...", Short: "Find the sessions that hold all the words", Args: cobra.MinimumNArgs(1),
			Example: "  chaperone sessions search tent"}),
		p.showCommand(),
		p.exportCommand(),
		p.importCommand(),
		p.deleteCommand(),
	)
}

func (p *program) listCommand(command *cobra.Command) *cobra.Command {
	var filter storage.Filter
	command.Flags().StringVar(&filter.Site, "site", "", "only sessions on this `ORIGIN`")
	command.Flags().StringVar(&filter.Outcome, "outcome", "", "only those that ended so: done, stopped, gave_up, failed, purchase or unknown")
	command.Flags().StringVar(&filter.Kind, "kind", "", "only replays and evals (tests), or only the others (own)")
	command.Flags().IntVar(&filter.Limit, "limit", 0, "at most this many")
	command.RunE = p.action(func(_ context.Context, words []string) error {
		if !slices.Contains([]string{"", "done", "stopped", "gave_up", "failed", "purchase", "unknown"}, filter.Outcome) {
			return usage("--outcome takes done, stopped, gave_up, failed, purchase or unknown")
		}
		if !slices.Contains([]string{"", storage.KindOwn, storage.KindTests}, filter.Kind) {
			return usage("--kind takes own or tests")
		}
		filter.Search, filter.Site = strings.Join(words, " "), strings.TrimSuffix(filter.Site, "/")
		sessions, err := p.app.Store.Sessions(filter)
		switch {
		case err != nil:
			return err
		case p.json:
			return p.printJSON(sessions)
		case len(sessions) == 0:
			p.warn("no sessions")
			return nil
		}
		rows := [][]string{{"ID", "STARTED", "SITE", "CALLS", "OUTCOME", "TITLE"}}
		for _, s := range sessions {
			rows = append(rows, []string{s.ID, s.Started.Local().Format("2006-01-02 15:04"), s.Site, strconv.Itoa(s.Calls), sessionStatus(s), brief(s.Title, 60)})
		}
		return table(p.out, rows)
	})
	return command
}

func sessionStatus(s storage.Session) string {
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	add(s.Live, "running")
	add(s.Ending != "", s.Ending)
	for _, total := range s.Totals {
		parts = append(parts, "paid "+total.String())
	}
	add(s.Unknown, "OUTCOME UNKNOWN")
	add(s.Reduced != "", "outline only")
	return strings.Join(parts, ", ")
}

func (p *program) deleteCommand() *cobra.Command {
	var everything bool
	command := &cobra.Command{
		Use: "delete ID...", Short: "Erase sessions for good",
		Example: "  chaperone sessions delete 019b7d3c-5e0a-7c41-9d52-6f1b2a8c4e07\n  chaperone sessions delete --everything",
	}
	command.Flags().BoolVar(&everything, "everything", false, "erase all sessions, orders, memory, rules, your details and sign-ins")
	command.RunE = p.action(func(_ context.Context, ids []string) error {
		if everything == (len(ids) > 0) {
			return usage("give the ids of sessions, or --everything")
		} else if !everything {
			return p.deleteSessions(ids)
		}
		err := p.app.EraseAll()
		if err == nil {
			p.warn("all sessions, orders, memory, rules, your details and sign-ins are erased")
		}
		return err
	})
	return command
}

func (p *program) deleteSessions(prefixes []string) error {
	var ids []string
	for _, prefix := range prefixes {
		id, err := p.app.Store.FullID(prefix)
		if err != nil {
			return err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return p.app.Store.Delete(ids...)
}
