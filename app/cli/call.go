package cli

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/app"
	"chaperone/browser"
)

func (p *program) callCommand() *cobra.Command {
	var (
		flags     browserFlags
		unchecked bool
		press     pressFlag
	)
	command := &cobra.Command{
		Use: "call URL TOOL [JSON] [TOOL [JSON]]…", Short: "Call a page's tools by hand, one after another", Args: cobra.MinimumNArgs(2),
		Example: `  chaperone call http://localhost:3000 add_to_cart '{"id": "tent-2"}' get_cart --headless`,
	}
	flags.addTo(command)
	press.addTo(command)
	command.Flags().BoolVar(&unchecked, "send-invalid", false, "send an input even if it breaks the tool's schema")
	command.RunE = p.action(func(ctx context.Context, args []string) error {
		requests, err := requestsIn(args[1:], unchecked)
		if err != nil {
			return err
		}
		if err := press.check(flags, false, args[0]); err != nil {
			return err
		}
		var names []string
		for _, r := range requests {
			names = append(names, r.Tool)
		}
		console := p.newConsole()
		o := console.attend(journal.ModeCall, brief("Call "+strings.Join(names, ", "), 80))
		o.Asker = press.confirming(o.Asker)
		return p.inSession(ctx, flags, o, args[0], func(s *app.Session) error {
			console.reveal(s.Vault)
			p.pressIn(ctx, s, press)
			return callInOrder(ctx, s.Gate, requests)
		})
	})
	return command
}

// toolName matches an argument that names a tool. Any other is an input.
var toolName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// requestsIn reads all the calls before the first is made, so that a typing error cannot leave a sequence half done.
func requestsIn(args []string, unchecked bool) (requests []gate.Request, err error) {
	for _, arg := range args {
		if toolName.MatchString(arg) {
			requests = append(requests, gate.Request{Caller: journal.ByHand, Tool: arg, Unchecked: unchecked})
			continue
		}
		if len(requests) == 0 || requests[len(requests)-1].Input != nil {
			return nil, usage("an input needs a tool's name before it; put each JSON object in one pair of single quotes")
		}
		last := &requests[len(requests)-1]
		last.Input = []byte(arg)
		if err := browser.CheckInput(last.Input); err != nil {
			return nil, usage(`%s: %w; write it like '{"query": "tent"}'`, last.Tool, err)
		}
	}
	return requests, nil
}

// callInOrder stops at the first call that does not end well, since later ones may build on it.
func callInOrder(ctx context.Context, g *gate.Gate, requests []gate.Request) error {
	for _, request := range requests {
		g.AwaitTool(ctx, request.Tool)
		r := g.Call(ctx, request)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case r.Outcome == journal.Denied:
			return nil
		case r.Outcome == journal.Invalid && len(g.Tools()) == 0:
			return fmt.Errorf("%s: %s. %s", request.Tool, r.Error, g.WhyNoTools(ctx))
		case r.Outcome != journal.OK || r.BrokeSchema:
			return fmt.Errorf("%s: %s", request.Tool, brief(r.Error, 4*briefResult))
		}
	}
	return nil
}
