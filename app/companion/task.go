package companion

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"chaperone/agent"
	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
	"chaperone/app"
)

var errNotHeld = errors.New("this value is no longer held: it was dropped when its session ended")

// runTask runs the agent. Once a task has begun, its failure is shown as its end and is not reported again.
func (c *Companion) runTask(work func(context.Context, *agent.Agent) error) error {
	return c.run(RunningTask, func(ctx context.Context, session *app.Session) error {
		if err := work(ctx, session.Agent); errors.Is(err, agent.ErrNothingToResume) {
			return err
		}
		return nil
	})
}

// running gives the agent while a task runs or is paused, or else nil.
func (c *Companion) running() *agent.Agent {
	if now := c.space.now(); now.activity == RunningTask {
		return now.session.Agent
	}
	return nil
}

// Send runs a task, and returns when it has ended. While one runs, the text is an instruction for its next step.
func (c *Companion) Send(text string, budget *core.Money) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("the message is empty: say what you want done")
	}
	if len(text) > agent.MaxTaskBytes {
		return fmt.Errorf("the message is over the limit of %d KiB: shorten it", agent.MaxTaskBytes>>10)
	}
	if a := c.running(); a != nil && a.Instruct(text) {
		return nil
	}
	return c.runTask(func(ctx context.Context, a *agent.Agent) error {
		return a.Run(ctx, agent.Task{Text: text, Budget: budget})
	})
}

// Stop cancels whatever runs, and waits for nothing.
func (c *Companion) Stop() {
	c.space.stop(nil)
	if session := c.space.now().session; session != nil {
		session.Gate.Stop()
	}
}

// TakeOver pauses the task and brings the page forward.
func (c *Companion) TakeOver() error {
	a := c.running()
	if a == nil {
		return nil
	}
	a.Pause()
	return c.ShowPage()
}

// Resume goes on after TakeOver, or after the task failed on the model.
func (c *Companion) Resume() error {
	if a := c.running(); a != nil {
		a.Unpause()
		return nil
	}
	return c.runTask(func(ctx context.Context, a *agent.Agent) error { return a.Resume(ctx) })
}

// Answer answers a card or a question. An answer to one that has been closed, or is another session's, does nothing.
func (c *Companion) Answer(session, id, answer string) {
	if c.liveSession(session) != nil {
		c.desk.Answer(id, answer, journal.InWindow)
	}
}

// BudgetIn gives the limit that a task's text sets, if any.
func (c *Companion) BudgetIn(text string) *core.Money { return money.BudgetIn(text) }

// ParseBudget reads a budget that the person typed.
func (c *Companion) ParseBudget(text string) (core.Money, error) { return money.ParseBudget(text) }

// Held is what the window may show of a handle unasked.
type Held struct {
	Label string `json:"label"`
	// Shared is the value, once the person has shared it with the model.
	Shared string `json:"shared,omitempty"`
}

// Handle describes a handle, and gives nil once its value is no longer held.
func (c *Companion) Handle(session, handle string) *Held {
	s := c.liveSession(session)
	if s == nil {
		return nil
	}
	value, ok := s.Vault.Reveal(handle)
	if !ok {
		return nil
	}
	held := &Held{Label: s.Vault.Label(handle)}
	if s.Vault.ForModel(handle) != handle {
		held.Shared = value
	}
	return held
}

// Reveal gives the value behind a handle, for the person's eyes.
func (c *Companion) Reveal(session, handle string) (string, error) {
	if s := c.liveSession(session); s != nil {
		if value, held := s.Vault.Reveal(handle); held {
			return value, nil
		}
	}
	return "", errNotHeld
}
