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
	// said has the person's instructions that the model will get at its next step.
	said []string
	// unpaused is nil unless the task is paused, and is closed when the pause ends. unpause tells the gate of that end.
	unpaused chan struct{}
	unpause  func()
	// interrupt ends the request to the model, whose reply would be out of date.
	interrupt context.CancelFunc
}

// Instruct adds the person's words to the running task, from its next step on. It reports whether a task took them.
func (a *Agent) Instruct(text string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	text = strings.TrimSpace(text)
	if !a.running || text == "" || len(text) > MaxTaskBytes {
		return false
	}
	text = a.sealed(text)
	a.cfg.Journal.Append(journal.TaskInstructed{Text: text})
	a.cfg.Gate.NoteUserText(text)
	a.said = append(a.said, text)
	a.cancelRequest()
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
	a.cancelRequest()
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

// cancelRequest ends the request to the model, if there is one. The caller must hold c.mu.
func (c *control) cancelRequest() {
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

// stop marks the task as ended, and gives the instructions that the model was never sent.
func (c *control) stop() (said []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unpaused != nil {
		c.endPause()
	}
	said, c.said, c.running = c.said, nil, false
	return said
}

// hasInterruption reports whether an instruction is waiting or the task is paused. The caller must hold c.mu.
func (c *control) hasInterruption() bool { return len(c.said) > 0 || c.unpaused != nil }

func (c *control) steppedIn() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hasInterruption()
}

// step gives a context that ends when the person steps in.
func (c *control) step(ctx context.Context) (context.Context, context.CancelFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, c.interrupt = context.WithCancel(ctx)
	if c.hasInterruption() {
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
