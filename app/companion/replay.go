package companion

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/replay"
	"chaperone/agent/replay/compare"
	"chaperone/app"
	"chaperone/app/tour"
	"chaperone/browser"
)

// tourPause leaves the time to read each step.
const tourPause = 900 * time.Millisecond

var errNoReplay = errors.New("this run has ended: choose Run again")

// Replay says that the window's session repeats a recording.
type Replay struct {
	// Recording is the id of a stored session, and empty for the tour.
	Recording string `json:"recording,omitempty"`
	// Sites has every origin that the run uses. It is empty for the tour.
	Sites []replay.Site `json:"sites,omitempty"`
	// Taken counts the steps that have a verdict.
	Taken int `json:"taken"`
	// WithModel is set once the session has gone over to the model.
	WithModel bool `json:"withModel,omitempty"`
}

// ReplayOptions are the person's choices for Run again.
type ReplayOptions struct {
	// Origins gives, for an origin of the recording, the one to use in its place. An empty one changes nothing.
	Origins map[string]string `json:"origins"`
	// Ignore has paths, parted by spaces or commas.
	Ignore string `json:"ignore"`
	// SignedIn uses the window's own browser, where each site asks first, and not an empty one.
	SignedIn bool `json:"signedIn"`
}

// rerun is what the window's session has while it repeats a recording.
type rerun struct {
	// run is nil for the tour, and once the session has gone over to the model.
	run *replay.Run
	// browser is nil where the window's own is used.
	browser *browser.Browser
	pausing atomic.Bool
}

// StartReplay replaces the window's session with a new one, ready to repeat a stored one. ReplayTo takes its steps.
func (c *Companion) StartReplay(id string, o ReplayOptions) error {
	recording, err := replay.Load(c.app.Store, id)
	if err != nil {
		return err
	}
	if len(recording.Origins()) == 0 {
		return errors.New("this session opened no page, so there is nothing to run again")
	}
	options, err := o.forRun()
	if err != nil {
		return err
	}
	return c.beginReplay(recording.ReplayTitle(), o.SignedIn, func(s *app.Session, r *rerun) Replay {
		r.run = recording.Start(s.Gate, s.Journal, options)
		return Replay{Recording: id, Sites: r.run.Sites()}
	})
}

func (o ReplayOptions) forRun() (replay.Options, error) {
	options := replay.Options{Moves: replay.Moves{}, Named: func(string) bool { return !o.SignedIn }}
	for recorded, other := range o.Origins {
		if strings.TrimSpace(other) != "" && options.Moves.Add(recorded+"="+other) != nil {
			return options, fmt.Errorf("%q is not a site's origin, such as http://localhost:3000", other)
		}
	}
	for _, path := range strings.Fields(strings.ReplaceAll(o.Ignore, ",", " ")) {
		pattern, err := compare.ParsePattern(path)
		if err != nil {
			return options, err
		}
		options.Ignore = append(options.Ignore, pattern)
	}
	return options, nil
}

// PlayTour returns when the tour has ended. It has an empty browser, so the shop is as it was when it was recorded.
func (c *Companion) PlayTour() error {
	if len(c.options.Shops) == 0 {
		return errors.New("the practice shop is not running")
	}
	shop := c.options.Shops[0].URL
	if err := c.beginReplay(tour.Title, false, func(*app.Session, *rerun) Replay { return Replay{} }); err != nil {
		return err
	}
	return c.inReplay(func(ctx context.Context, s *app.Session, _ *rerun) error { return tour.Play(ctx, s, shop, tourPause) })
}

func (c *Companion) beginReplay(title string, signedIn bool, prepare func(*app.Session, *rerun) Replay) error {
	return c.space.change(c.ctx, func(context.Context) (err error) {
		if err := c.clearSession(false); err != nil {
			return err
		}
		r, options := &rerun{}, app.SessionOptions{Mode: journal.ModeReplay, Title: title}
		if signedIn {
			options.Browser, err = c.ownBrowser()
		} else {
			r.browser, err = c.startBrowser(app.BrowserOptions{Headless: c.options.Browser.Headless})
			options.Browser = r.browser
		}
		if err != nil {
			return err
		}
		c.space.update(func(s *current) { s.rerun = r })
		session, err := c.startSession(options)
		if err != nil {
			return errors.Join(err, c.closeSession())
		}
		state := prepare(session, r)
		c.feed.set(func(s *State) { s.Replay = &state })
		return nil
	})
}

// EndReplay stops the replay or the tour, and closes its session and its browser.
func (c *Companion) EndReplay() error {
	r := c.space.now().rerun
	if r == nil {
		return nil
	}
	return c.space.interrupt(c.ctx, func(context.Context) error {
		if c.space.now().rerun != r {
			return nil
		}
		return c.clearSession(false)
	})
}

func (c *Companion) inReplay(work func(context.Context, *app.Session, *rerun) error) error {
	r := c.space.now().rerun
	if r == nil {
		return errNoReplay
	}
	return c.run(Replaying, func(ctx context.Context, s *app.Session) error {
		if c.space.now().rerun != r {
			return errNoReplay
		}
		return work(ctx, s, r)
	})
}

// showReplay changes a copy, since the window may be reading the state.
func (c *Companion) showReplay(change func(*Replay)) {
	c.feed.set(func(s *State) {
		if s.Replay != nil {
			s.Replay = new(*s.Replay)
			change(s.Replay)
		}
	})
}

// ReplayTo takes the steps from first to last, unless it is paused or one cannot run. first is the next step, or the
// one just taken. It gets the input, if that is not empty.
func (c *Companion) ReplayTo(first, last int, input string) error {
	return c.inReplay(func(ctx context.Context, s *app.Session, r *rerun) error {
		if r.run == nil || first < max(1, len(r.run.Results)) || first > len(r.run.Results)+1 {
			return errNoReplay
		}
		var edited json.RawMessage
		if strings.TrimSpace(input) != "" {
			edited = []byte(input)
			if err := browser.CheckInput(edited); err != nil {
				return err
			}
		}
		r.run.BackTo(first)
		r.pausing.Store(false)
		return r.run.Take(ctx, replay.Driver{
			Before: func(step replay.Step) (json.RawMessage, error) {
				switch {
				case step.Number == first:
					return edited, nil
				case step.Number > last || r.pausing.Load():
					return nil, replay.ErrPause
				}
				return nil, nil
			},
			After: func(replay.Result) {
				s.Gate.TakePicture()
				c.showReplay(func(state *Replay) { state.Taken = len(r.run.Results) })
			},
		})
	})
}

// PauseReplay lets the step that runs end, and starts no other.
func (c *Companion) PauseReplay() {
	if r := c.space.now().rerun; r != nil {
		r.pausing.Store(true)
	}
}

// HandToModel tells the model of the steps so far, and gives the recorded task for the person to send as their own.
// The recorded budget becomes the window's.
func (c *Companion) HandToModel() (text string, err error) {
	err = c.inReplay(func(_ context.Context, s *app.Session, r *rerun) error {
		if r.run == nil {
			return errNoReplay
		}
		task := r.run.HandToModel(s.Agent)
		text, r.run = task.Text, nil
		if task.Budget != nil {
			c.space.update(func(s *current) { s.budget = s.budget.Choose(task.Budget, task.Text) })
		}
		c.showReplay(func(state *Replay) { state.WithModel = true })
		return nil
	})
	return text, err
}
