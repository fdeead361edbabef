package agent

import (
	"context"
	"errors"
	"strings"
	"sync"

	"chaperone/agent/journal"
)

// control is what the person can change from outside while a task runs.
type control struct {
	mu      sync.Mutex
	running bool
	// said waits for the next step.
	said []string
	// unpaused is nil unless the person has the page, and unpause gives it back.
	unpaused chan struct{}
	unpause  func()
	// interrupt ends the request to the model, whose reply would be out of date.
	interrupt context.CancelFunc
}

// Instruct adds the person's words to the running task, from its next step on. It reports whether a task took them.
func (a *Agent) Instruct(text string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if text = strings.TrimSpace(text); !a.running || text == "" || len(text) > MaxTaskBytes {
		return false
	}
	text = a.sealed(text)
	a.cfg.Journal.Append(journal.TaskInstructed{Text: text})
	a.cfg.Gate.NoteUserText(text)
	a.said = append(a.said, text)
	a.stepIn()
	return true
}

// Pause lets the person take the page over. A call that has begun runs to its end, and no other begins.
func (a *Agent) Pause() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.running || a.unpaused != nil {
		return
	}
	a.unpaused, a.unpause = make(chan struct{}), a.cfg.Gate.StepBack()
	a.cfg.Journal.Append(journal.TaskPaused{})
	a.stepIn()
}

// Unpause goes on after Pause, and tells the model that things may have changed.
func (a *Agent) Unpause() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.unpaused != nil {
		a.cfg.Journal.Append(journal.TaskResumed{})
		a.endPause()
	}
}

func (c *control) endPause() {
	c.said = append(c.said, tookOver)
	c.unpause()
	close(c.unpaused)
	c.unpaused = nil
}

func (c *control) stepIn() {
	if c.interrupt != nil {
		c.interrupt()
	}
}

func (c *control) start() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running {
		return errors.New("a task is running: stop it first")
	}
	c.running = true
	return nil
}

// stop gives what the person said that the model has not heard.
func (c *control) stop() (said []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unpaused != nil {
		c.endPause()
	}
	said, c.said, c.running = c.said, nil, false
	return said
}

func (c *control) waiting() bool { return len(c.said) > 0 || c.unpaused != nil }

func (c *control) steppedIn() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.waiting()
}

// step gives a context that ends when the person steps in.
func (c *control) step(ctx context.Context) (context.Context, context.CancelFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, c.interrupt = context.WithCancel(ctx)
	if c.waiting() {
		c.interrupt()
	}
	return ctx, c.interrupt
}

// awaitPerson waits while the task is paused, and gives what the person has said.
func (c *control) awaitPerson(ctx context.Context) (said []string, err error) {
	for {
		c.mu.Lock()
		unpaused := c.unpaused
		if unpaused == nil {
			said, c.said = c.said, nil
		}
		c.mu.Unlock()
		if unpaused == nil {
			return said, nil
		}
		select {
		case <-unpaused:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
