package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/app/desktop"
	"chaperone/app/mcp"
)

func (p *program) mcpCommand() *cobra.Command {
	var flags browserFlags
	command := &cobra.Command{
		Use: "mcp", Short: "Serve a page's tools to an MCP client on standard input and output", Args: cobra.NoArgs,
		Long: "Serve open_page, read_page, list_tools, call_tool and the page's tools to an MCP client. Each call passes the gate.\n" +
			"Cards show in the window; with --headless they are denied.",
		Example: "  chaperone mcp\n  chaperone mcp --headless --auto-approve localhost",
	}
	flags.addTo(command)
	command.RunE = p.windowAction(func(ctx context.Context, _ []string) error {
		server := mcp.New()
		o := app.SessionOptions{Mode: journal.ModeMCP, Title: "MCP client", AnySite: !flags.profile && flags.attach == "", OnTools: server.ToolsChanged}
		// The server answers the client while the browser starts. When the client disconnects, the command ends.
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		left := make(chan error, 1)
		go func() {
			defer stop()
			left <- server.Run(ctx, p.in, p.out)
		}()
		err := p.serve(ctx, flags, o, server)
		stop()
		if err == nil || errors.Is(err, context.Canceled) {
			err = <-left
		}
		return err
	})
	return command
}

// serve gives the server its session, in the window unless there is to be none.
func (p *program) serve(ctx context.Context, flags browserFlags, o app.SessionOptions, server *mcp.Server) error {
	if p.headless {
		return p.inSession(ctx, flags, o, "", func(s *app.Session) error { return server.Use(ctx, s) })
	}
	browserOptions, err := p.options(flags, &o)
	if err != nil {
		return err
	}
	os.Stdout = os.Stderr // what the window's libraries print must not reach the client
	return desktop.Run(p.app, desktop.Options{Serve: server.Use, Browser: browserOptions, Session: o})
}
