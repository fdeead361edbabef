package replay

import (
	"context"
	"fmt"
	"strings"
	"time"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
)

// A navigation this soon after a call may be the page's own, so a replay waits for it to happen again.
const lateNavigation = 2 * time.Second

// awaitTool waits for a tool of the recorded name and origin. Of two, it takes the one in the recorded frame.
// A tool that has failed to come is not waited for again.
func (r *Run) awaitTool(ctx context.Context, s Step) (found *gate.Tool) {
	wait := r.options.Wait
	if r.missingTools[s.Tool] {
		wait = 0
	}
	came := r.gate.Await(ctx, wait, func() bool {
		for _, t := range r.gate.Tools() {
			if t.Name == s.Tool && t.Origin == s.Origin && (found == nil || frameMatch(t.Tool, s.Offered) > frameMatch(found.Tool, s.Offered)) {
				found = t
			}
		}
		return found != nil
	})
	r.missingTools[s.Tool] = !came
	return found
}

// frameMatch scores how sure it is that two tools are in the same frame. The address counts for more than the number.
func frameMatch(a, b journal.Tool) (score int) {
	if a.Frame == b.Frame {
		score += 2
	}
	if a.FrameNumber == b.FrameNumber {
		score++
	}
	return score
}

func (r *Run) whyMissing(ctx context.Context, s Step) string {
	if ctx.Err() != nil {
		return "the replay was stopped"
	}
	if other := r.gate.Tool(s.Tool); other != nil {
		return fmt.Sprintf("%s is offered by %s, and was recorded on %s", s.Tool, other.Origin, s.Origin)
	}
	why := "the page has no tool " + s.Tool
	if len(r.gate.Tools()) == 0 {
		return why + ". " + r.gate.WhyNoTools(ctx)
	}
	var fresh []string
	for _, t := range r.gate.Tools() {
		if _, recorded := r.recording.firstOffered[t.Name]; !recorded && len(fresh) < 5 {
			fresh = append(fresh, t.Name)
		}
	}
	if len(fresh) > 0 {
		why += "; new since the recording: " + strings.Join(fresh, ", ")
	}
	return why
}

// navigatedByItself reports whether the page has gone by itself to the address of a recorded navigation that no call
// made, so that it need not be opened. A recorded reload is always repeated.
func (r *Run) navigatedByItself(ctx context.Context, s Step, address string) bool {
	if s.Call != "" || address == "" || s.Page == r.recordedPage {
		return false
	}
	var wait time.Duration
	if s.delayAfterCall > 0 && s.delayAfterCall < lateNavigation {
		wait = s.delayAfterCall + lateNavigation
	}
	return r.gate.Await(ctx, wait, func() bool {
		page := r.gate.Page().URL
		return page == address || page != r.livePage && samePage(address, page)
	})
}

// pageAfter gives the address that a step led to, and waits a moment for a navigation that is late. It gives "" if
// the page has already been redirected to an address that comes later in the recording, which is compared there.
func (r *Run) pageAfter(ctx context.Context, s Step) string {
	page := func() string { return r.gate.Page().URL }
	if s.Origin != "" && s.Page != r.recordedPage {
		r.gate.Await(ctx, lateNavigation, func() bool { return page() != r.livePage })
	}
	r.recordedPage = s.Page
	for _, next := range r.Steps[s.Number:] {
		if next.Call != "" && next.Skip == "" || samePage(s.Page, page()) {
			break
		}
		if samePage(next.Page, page()) {
			return ""
		}
	}
	r.livePage = page()
	return r.livePage
}

// samePage reports whether two addresses are equal apart from generated ids.
func samePage(a, b string) bool {
	a, b = withoutEmptyRoute(a), withoutEmptyRoute(b)
	return a == b || len(compare.Counted(compare.Compare(compare.Options{}, compare.Part{Name: "page", Recorded: encode(a), Now: encode(b)}))) == 0
}

// withoutEmptyRoute drops the "#/" that a page's router adds to the address, sooner or later, once it has started.
func withoutEmptyRoute(address string) string { return strings.TrimSuffix(address, "#/") }
