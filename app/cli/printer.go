package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/toolresult"
	"chaperone/agent/vault"
)

const briefResult = 160

// printer prints a session's events for a person, live or from the history.
type printer struct {
	out io.Writer
	// vault, if set, reveals handles.
	vault *vault.Vault
	calls map[string]journal.CallStarted
	// midLine is set while the cursor is not at the start of a line.
	midLine bool
	// streamed is set once a reply's text has begun to stream, and held is the end of that text while it may be the start of
	// a handle.
	streamed bool
	held     string
	// inputTokens and outputTokens count over the running task.
	inputTokens, outputTokens int
}

func newPrinter(out io.Writer) printer {
	return printer{out: out, calls: map[string]journal.CallStarted{}}
}

func (p *printer) event(event journal.Event) {
	switch e := event.Body.(type) {
	case journal.TaskStarted:
		p.inputTokens, p.outputTokens = 0, 0
		p.line("Task: %s", e.Text)
	case journal.TaskInstructed:
		p.line("You: %s", e.Text)
	case journal.TaskEnded:
		p.line("Task %s. Session %s", strings.ReplaceAll(string(e.Ending), "_", " "), event.Session)
		if p.inputTokens != 0 || p.outputTokens != 0 {
			p.line("Tokens: %d in, %d out", p.inputTokens, p.outputTokens)
		}
		if e.Closing != "" {
			p.line("%s", e.Closing)
		}
	case journal.OrderChanged:
		if _, running := p.calls[e.Order.Call]; !running {
			p.line("  %s", order.Describe(e.Order))
		}
	case journal.SessionReduced:
		p.line("From here on only the outline is stored (%s: %s).", e.Cause, e.Tool)
	case journal.PageOpened:
		p.line("Page: %s %s", brief(e.URL, 200), brief(e.Title, 80))
	case journal.ModelWaiting:
		p.waiting(e)
	case journal.ModelReplied:
		p.replied(e)
	case journal.CallStarted:
		p.started(e)
	case journal.CallWaiting:
		if e.Warning != "" {
			p.line("  Warning: %s", e.Warning)
		} else {
			p.line("  The page waits for you: %s", e.Reason)
		}
	case journal.CallEnded:
		p.ended(e)
	case journal.ApprovalAnswered:
		p.line("  %s (%s)", e.Answer, e.By)
	case journal.QuestionAnswered:
		p.line("  answer (%s): %s", e.By, e.Answer)
	}
}

func (p *printer) waiting(e journal.ModelWaiting) {
	if e.Silent {
		p.line("Still waiting: %s", e.Reason)
		return
	}
	p.streamed, p.held = false, ""
	p.line("Trying the model again in %.0f s: %s", math.Ceil(e.Seconds), e.Reason)
}

func (p *printer) started(e journal.CallStarted) {
	p.calls[e.Call] = e
	if e.Caller == journal.ByGate {
		return
	}
	by := ""
	if e.Caller != journal.ByModel {
		by = " (" + string(e.Caller) + ")"
	}
	if e.Missed > 0 {
		p.line("… %d calls came too fast to be recorded", e.Missed)
	}
	p.line("→ %s%s %s", e.Tool, by, brief(string(e.Input), briefResult))
}

// ended prints the whole result of a call that a person made or watches, and the start of any other.
func (p *printer) ended(e journal.CallEnded) {
	caller := p.calls[e.Call].Caller
	delete(p.calls, e.Call)
	if caller == journal.ByGate {
		return
	}
	outcome := string(e.Outcome)
	if e.Error != "" {
		outcome += ": " + e.Error
	}
	result := toolresult.Text(e.Result)
	if caller != journal.ByHand && caller != journal.ByPage {
		p.line("← %s %s %s", e.Tool, brief(outcome, 4*briefResult), brief(result, briefResult))
		return
	}
	p.line("← %s %s", e.Tool, outcome)
	if result != "" {
		p.write(p.indented(result) + "\n")
	}
}

func (p *printer) replied(e journal.ModelReplied) {
	p.inputTokens += e.InputTokens
	p.outputTokens += e.OutputTokens
	if p.streamed {
		p.write(p.hangingIndent(p.held))
	} else if text := strings.TrimSpace(e.Text); text != "" {
		p.write("\n" + p.indented(text) + "\n\n")
	}
	p.streamed, p.held = false, ""
}

var partialHandle = regexp.MustCompile(`\{(\{[\w:.-]{0,60}\}?)?$`)

func (p *printer) stream(delta string) {
	if !p.streamed {
		p.streamed = true
		p.write("\n  ")
	}
	text := p.held + delta
	p.held = partialHandle.FindString(text)
	p.write(p.hangingIndent(strings.TrimSuffix(text, p.held)))
}

func (p *printer) revealed(text string) string {
	if p.vault == nil {
		return text
	}
	return vault.ReplaceHandles(text, func(h string) string {
		value, _ := p.vault.Reveal(h)
		return cmp.Or(value, h)
	})
}

// hangingIndent indents every further line, so that no text can pass for Chaperone's own.
func (p *printer) hangingIndent(text string) string {
	return strings.ReplaceAll(printable(p.revealed(text)), "\n", "\n  ")
}

func (p *printer) indented(text string) string { return "  " + p.hangingIndent(text) }

func (p *printer) line(format string, args ...any) {
	if p.midLine {
		p.write("\n")
	}
	p.write(strings.TrimRight(oneLine(p.revealed(fmt.Sprintf(format, args...))), " ") + "\n")
}

func (p *printer) write(text string) {
	if text != "" {
		_, _ = io.WriteString(p.out, text)
		p.midLine = !strings.HasSuffix(text, "\n")
	}
}
