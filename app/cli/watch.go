package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
	"chaperone/app"
)

func (p *program) watchCommand() *cobra.Command {
	var flags browserFlags
	command := &cobra.Command{
		Use: "watch URL", Short: "Show every call of a page's tools, whoever makes it, until Ctrl+C", Args: cobra.ExactArgs(1),
		Example: "  chaperone watch http://localhost:3000\n  chaperone watch http://localhost:3000 --attach http://127.0.0.1:9222",
	}
	flags.addTo(command)
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		console := p.newConsole()
		o := console.attend(journal.ModeWatch, "Watch")
		o.EveryTab = true
		if !p.json {
			o.OnEvent = console.showWithTools()
		}
		err := p.inSession(ctx, flags, o, args[0], func(s *app.Session) error {
			if len(s.Gate.Tools()) == 0 && ctx.Err() == nil {
				p.warn("%s", s.Gate.WhyNoTools(ctx))
			}
			select {
			case <-ctx.Done():
			case <-s.Browser.Done():
			}
			return nil
		})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
	return command
}

// showWithTools is show, with a line for the tools that come and one for those that go.
func (c *console) showWithTools() func(journal.Event) {
	names := map[string]string{}
	return func(event journal.Event) {
		c.show(event)
		change, ok := event.Body.(journal.ToolsChanged)
		if !ok {
			return
		}
		var gone, added []string
		for _, id := range change.Removed {
			gone = append(gone, names[id])
			delete(names, id)
		}
		for _, t := range change.Added {
			names[t.ID], added = t.Name, append(added, t.Name)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(gone) > 0 {
			c.printer.line("− %s", brief(strings.Join(gone, ", "), 4*briefResult))
		}
		if len(added) > 0 {
			c.printer.line("+ %s", brief(strings.Join(added, ", "), 4*briefResult))
		}
	}
}
