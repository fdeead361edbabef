package companion

import (
	"context"
	"errors"
	"sync"

	"chaperone/app"
	"chaperone/browser"
)

var errBusy = errors.New("something is still running: stop it first")

// Activity is the mode that the window is in. It does one of these things at a time.
type Activity string

// The activities. Changing means that a browser or a session is being opened or closed.
const (
	Idle          Activity = "idle"
	Changing      Activity = "changing"
	RunningTask   Activity = "task"
	CallingByHand Activity = "call"
	Replaying     Activity = "replay"
)

// current is the window's state at one moment.
type current struct {
	activity Activity
	// browser is the window's own. It is nil until one is needed, and the person may have closed it since.
	browser *browser.Browser
	// setAside is the usual browser while a private session has one of its own.
	setAside *browser.Browser
	// session is nil until one is needed. It outlives its browser.
	session *app.Session
	// rerun is set while the session repeats a recording.
	rerun *rerun
	// private says which kind of session is open, or will be.
	private bool
	// lastPage is where a new browser takes the session up again.
	lastPage string
	// tabOrder is the order in which the last session used the browser's tabs.
	tabOrder []browser.TabID
	// leftovers are the pages that earlier sessions have left open.
	leftovers []leftover
	budget    app.Budget
	// prompts are the cards and questions that wait, oldest first.
	prompts []openPrompt
}

// workspace is the one owner of the window's state. Anyone may read it at any time, and never waits for a browser or
// a task to do so. The browser, the session and the rerun are replaced only during Changing, by whoever entered it.
type workspace struct {
	// publish is called with the lock held after each change, and must not block.
	publish func(current)

	mu    sync.Mutex
	state current
	// cancel stops the activity, and changed is closed when it gives way to another. Both are nil while idle.
	cancel  context.CancelCauseFunc
	changed chan struct{}
}

func newWorkspace(publish func(current)) *workspace {
	w := &workspace{publish: publish}
	w.update(func(s *current) { s.activity = Idle })
	return w
}

// now gives a copy of the state.
func (w *workspace) now() current {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}

// update changes the state. The function must not block, or call the session.
func (w *workspace) update(change func(*current)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.state)
	w.publish(w.state)
}

// change runs do in the activity Changing, from which do may go on to another with become. It waits for someone
// else's change, and refuses while anything else runs. The context that do gets ends at stop.
func (w *workspace) change(ctx context.Context, do func(context.Context) error) error {
	return w.whenIdle(ctx, func() error { return errBusy }, do)
}

// interrupt is change, but stops whatever runs and waits for it to end.
func (w *workspace) interrupt(ctx context.Context, do func(context.Context) error) error {
	return w.whenIdle(ctx, func() error {
		w.stop(nil)
		return nil
	}, do)
}

func (w *workspace) whenIdle(ctx context.Context, ifBusy func() error, do func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	for {
		other, changed := w.claim(cancel)
		if other == Idle {
			break
		}
		if other != Changing {
			if err := ifBusy(); err != nil {
				return err
			}
		}
		<-changed
	}
	defer w.become(Idle)
	return do(ctx)
}

// claim gives the activity that it found, and enters Changing if that was Idle.
func (w *workspace) claim(cancel context.CancelCauseFunc) (found Activity, changed <-chan struct{}) {
	w.update(func(s *current) {
		found, changed = s.activity, w.changed
		if found == Idle {
			s.activity, w.cancel, w.changed = Changing, cancel, make(chan struct{})
		}
	})
	return found, changed
}

// become goes from one activity to the next. Only the function given to change or interrupt may call it.
func (w *workspace) become(next Activity) {
	w.update(func(s *current) {
		close(w.changed)
		s.activity, w.changed = next, make(chan struct{})
		if next == Idle {
			w.cancel, w.changed = nil, nil
		}
	})
}

// stop cancels the activity, and does not wait for it. The cause is nil when the person asked for the stop.
func (w *workspace) stop(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cancel != nil {
		w.cancel(cause)
	}
}
