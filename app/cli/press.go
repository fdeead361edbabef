package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chaperone/agent/core"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/app"
	"chaperone/browser"
)

// pressEvery is how often the page is searched for the button while a call runs.
const pressEvery = 100 * time.Millisecond

// pressFlag is --press: the labels of the buttons that a test presses in the person's place. Only the commands that
// make every call themselves have it, so no model and no MCP client can bring a press about.
type pressFlag []string

func (f *pressFlag) addTo(command *cobra.Command) {
	command.Flags().StringArrayVar((*[]string)(f), "press", nil,
		"in a test on this computer, press the button with this `LABEL` in the page's own sheet, and accept its confirm()")
}

// check refuses --press wherever a real order could follow. addresses are all that the command is going to use.
func (f pressFlag) check(flags browserFlags, withModel bool, addresses ...string) error {
	switch {
	case len(f) == 0:
		return nil
	case slices.ContainsFunc(f, func(label string) bool { return strings.TrimSpace(label) == "" }):
		return usage("--press takes the label of a button, such as 'Place order'")
	case withModel:
		return usage("--press cannot be used where a model makes the calls")
	case flags.profile || flags.attach != "":
		return usage("--press works only in a throwaway profile: leave out --profile and --attach")
	}
	for _, address := range addresses {
		if u, err := site.Address(address); err == nil && !site.Loopback(u.String()) {
			return usage("--press works only with sites on this computer, and %s is not one", u.Host)
		}
	}
	return nil
}

// confirming gives an asker that accepts a local page's own dialogs, and leaves all else to the one it is given.
func (f pressFlag) confirming(asker prompt.Asker) prompt.Asker {
	if len(f) == 0 {
		return asker
	}
	return dialogAccepter{asker}
}

type dialogAccepter struct{ prompt.Asker }

func (a dialogAccepter) Ask(ctx context.Context, p prompt.Prompt) <-chan prompt.Reply {
	if p.Card == nil || p.Card.Kind != journal.KindDialog || !site.Loopback(p.Card.Origin) {
		return a.Asker.Ask(ctx, p)
	}
	reply := make(chan prompt.Reply, 1)
	reply <- prompt.Reply{Answer: string(journal.Allow), By: journal.AutoApprove}
	return reply
}

// pressIn presses the buttons during each call that the command makes in a session, until ctx ends.
func (p *program) pressIn(ctx context.Context, s *app.Session, labels pressFlag) {
	if len(labels) == 0 {
		return
	}
	// The journal gives its events one at a time, so calls needs no lock.
	calls := map[string]*pressedCall{}
	s.Journal.Listen(func(event journal.Event) {
		switch e := event.Body.(type) {
		case journal.CallStarted:
			if e.ToolID != "" && slices.Contains([]journal.Caller{journal.ByHand, journal.ByReplay, journal.ByEval}, e.Caller) {
				calls[e.Call] = &pressedCall{tool: e.Tool, reads: e.Class == core.Read, waits: make(chan struct{}), ended: make(chan struct{})}
			}
		case journal.CallSent:
			if c := calls[e.Call]; c != nil {
				go p.pressDuring(ctx, s.Browser, c, labels)
			}
		case journal.CallWaiting:
			if c := calls[e.Call]; c != nil && !isClosed(c.waits) {
				close(c.waits)
			}
		case journal.CallEnded:
			if c := calls[e.Call]; c != nil {
				close(c.ended)
				delete(calls, e.Call)
			}
		}
	})
}

// pressedCall is a call during which a button may be pressed.
type pressedCall struct {
	tool  string
	reads bool
	// waits is closed once the page is known to wait for the person, and ended when the call has ended.
	waits, ended chan struct{}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// pressDuring presses each label at most once. Until the page is known to wait, it presses only in a sheet and never
// for a read, since a button that is always there would be pressed during any slow call.
func (p *program) pressDuring(ctx context.Context, b *browser.Browser, c *pressedCall, labels []string) {
	left := slices.Clone(labels)
	var told []string
	for len(left) > 0 {
		select {
		case <-time.After(pressEvery):
		case <-c.ended:
			return
		case <-ctx.Done():
			return
		}
		waits := isClosed(c.waits)
		if c.reads && !waits || isClosed(c.ended) {
			continue
		}
		//nolint:forbidigo // This is the one place that may press.
		pressed, others := b.PressForTest(ctx, browser.Press{Labels: left, PageWaits: waits, Allows: site.Loopback})
		left = slices.DeleteFunc(left, func(label string) bool { return label == pressed })
		if waits && len(left) == len(labels) && len(others) > 0 && !slices.Equal(others, told) {
			p.warn("--press: waiting for %q; the sheet of %s has %q", labels, c.tool, others)
			told = others
		}
	}
}
