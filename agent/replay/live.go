package replay

import (
	"maps"
	"slices"
	"sync"

	"chaperone/agent/journal"
	"chaperone/agent/replay/compare"
)

// liveSession follows the events of the session in which a run takes place. It is safe for concurrent use.
type liveSession struct {
	mu      sync.Mutex
	planner *planner
	events  []journal.Event
	status  int
	stopped bool
}

func (l *liveSession) add(e journal.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return
	}
	l.events = append(l.events, e)
	l.planner.add(e)
	if opened, ok := e.Body.(journal.PageOpened); ok {
		l.status = opened.Status
	}
}

// stop keeps no more events.
func (l *liveSession) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = true
}

// Events gives the session's events from the start of the run, until it is handed to the model.
func (r *Run) Events() []journal.Event {
	r.live.mu.Lock()
	defer r.live.mu.Unlock()
	return r.live.events
}

func (l *liveSession) step(call string) Step {
	l.mu.Lock()
	defer l.mu.Unlock()
	return *l.planner.step(call)
}

// pageStatus is the HTTP status of the current page, if that is an error.
func (l *liveSession) pageStatus() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status
}

// toolNames lists every tool that has been offered so far, in the order of the alphabet.
func (l *liveSession) toolNames() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(maps.Keys(l.planner.firstOffered(0)))
}

// The reasons beside the notes on tools that no step calls.
const (
	toolAdded   = "a new tool"
	toolRemoved = "a tool has gone"
)

var offered = encode("offered")

// newTools notes, once each, the tools on offer that the recording never saw.
func (r *Run) newTools() (notes []journal.Difference) {
	for _, t := range r.gate.Tools() {
		if _, recorded := r.recording.firstOffered[t.Name]; !recorded && !r.notedTools[t.Name] && len(notes) < compare.MaxDifferences {
			r.notedTools[t.Name] = true
			notes = append(notes, journal.Difference{Path: "tools." + t.Name, Now: offered, Ignored: toolAdded})
		}
	}
	return notes
}

// goneTools notes the tools that the recording saw in the run's steps, and that the run has not seen. It is of use only
// at the end, since a tool may come later than it did.
func (r *Run) goneTools() (notes []journal.Difference) {
	seen, unrun := r.live.toolNames(), r.recording.Steps[len(r.Steps):]
	for _, name := range slices.Sorted(maps.Keys(r.recording.firstOffered)) {
		reached := len(unrun) == 0 || r.recording.firstOffered[name] < unrun[0].Seq
		if _, found := slices.BinarySearch(seen, name); reached && !found && !r.notedTools[name] && len(notes) < compare.MaxDifferences {
			r.notedTools[name] = true
			notes = append(notes, journal.Difference{Path: "tools." + name, Recorded: offered, Ignored: toolRemoved})
		}
	}
	return notes
}
