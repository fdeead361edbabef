package cli

import (
	"context"

	"github.com/spf13/cobra"

	"chaperone/agent/site"
	"chaperone/app/desktop"
)

func (p *program) windowCommand() *cobra.Command {
	var o desktop.Options
	command := &cobra.Command{
		Use:   "chaperone",
		Short: "Let a model use a site's WebMCP tools for you, and decide what matters yourself",
		Long: "Chaperone lets a language model use the tools that pages offer through WebMCP, and asks you before anything\n" +
			"consequential. With no command it opens its window beside Chromium.",
		Example: `  chaperone demo
  chaperone run "a two-person tent" --url https://shop.example --budget "300 EUR"
  chaperone tools http://localhost:3000 --lint --headless`,
		RunE: p.windowAction(func(context.Context, []string) error { return p.openWindow(o) }),
	}
	command.Flags().StringVar(&o.URL, "url", "", "the page to start on")
	return command
}

func (p *program) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Open the window on the practice shop", Args: cobra.NoArgs, Example: "  chaperone demo",
		RunE: p.windowAction(func(context.Context, []string) error { return p.openWindow(desktop.Options{Demo: true}) }),
	}
}

// windowAction is action for a command that shows the window unless it is headless.
func (p *program) windowAction(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		p.began = true
		if !p.headless {
			if err := desktop.Prepare(); err != nil {
				return err
			}
		}
		return p.action(do)(command, args)
	}
}

func (p *program) openWindow(o desktop.Options) error {
	if p.headless {
		return usage("the window cannot be headless: use a command such as `chaperone run --headless`")
	}
	if _, err := site.Address(o.URL); err != nil && o.URL != "" {
		return usage("%w", err)
	}
	return desktop.Run(p.app, o)
}
