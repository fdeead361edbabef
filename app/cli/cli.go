// Package cli is the commands. It reads arguments and answers, and prints events; it decides nothing about a call.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"chaperone/agent/journal"
	"chaperone/app"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// program is one run of a command.
type program struct {
	in       io.Reader
	out, err io.Writer

	json, headless bool
	// app is open while a command's action runs.
	app *app.App
	// began is set once the arguments have been accepted.
	began bool
}

// Main runs the command that args name, and gives the exit status.
func Main(args []string, in io.Reader, out, errOut io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	p := &program{in: in, out: out, err: errOut}
	root := p.root()
	root.SetArgs(args)
	root.SetOut(out)
	root.SetErr(errOut)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case !p.began:
		p.warn("%v (see `%s --help`)", err, command.CommandPath())
		return exitUsage
	case errors.Is(err, context.Canceled):
		p.warn("stopped")
		return exitFailed
	}
	p.warn("%v", err)
	if app.IsSetup(err) || errors.Is(err, app.ErrBadRule) {
		return exitUsage
	}
	return exitFailed
}

func (p *program) root() *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click opens the window
	root := p.windowCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = app.Version, true, true
	root.PersistentFlags().BoolVar(&p.json, "json", false, "print JSON; commands that make calls print events and read answers, one a line")
	root.PersistentFlags().BoolVar(&p.headless, "headless", false, "show neither the browser nor the window")
	root.AddCommand(
		p.demoCommand(),
		p.runCommand(),
		p.toolsCommand(),
		p.callCommand(),
		p.watchCommand(),
		p.mcpCommand(),
		p.evalCommand(),
		p.replayCommand(),
		p.lintCommand(),
		p.ordersCommand(),
		p.sessionsCommand(),
		p.memoryCommand(),
		p.rulesCommand(),
		p.doctorCommand(),
	)
	return root
}

// action makes a command's RunE, which opens the data folder around do.
func (p *program) action(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) (err error) {
		p.began = true
		if p.app, err = app.Open(); err != nil {
			return err
		}
		if notice := p.app.Store.Notice; notice != "" {
			p.warn("%s", notice)
		}
		return errors.Join(do(command.Context(), args), p.app.Close())
	}
}

// group is a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		return errors.New("name one of its commands")
	}}
	var examples []string
	for _, sub := range commands {
		examples = append(examples, sub.Example)
	}
	command.Example = strings.Join(examples, "\n")
	command.AddCommand(commands...)
	return command
}

// usage is an error in how a command was used, which gives status 2.
func usage(format string, args ...any) error { return app.SetupError(format, args...) }

// warn prints one line on standard error.
func (p *program) warn(format string, args ...any) {
	_, _ = fmt.Fprintln(p.err, "chaperone: "+oneLine(fmt.Sprintf(format, args...)))
}

// say prints one line on standard output, whatever the arguments hold.
func (p *program) say(format string, args ...any) {
	_, _ = fmt.Fprintln(p.out, oneLine(fmt.Sprintf(format, args...)))
}

func (p *program) printJSON(value any) error {
	line, err := journal.Marshal(value)
	if err == nil {
		_, err = p.out.Write(append(line, '\n'))
	}
	return err
}
