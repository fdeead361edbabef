package companion

import (
	"context"
	"errors"

	"chaperone/agent/gate"
	"chaperone/storage"
)

// Facts lists the memory, oldest first.
func (c *Companion) Facts() ([]storage.Fact, error) { return c.app.Store.Facts() }

// AddFact remembers what the person typed.
func (c *Companion) AddFact(text string) (storage.Fact, error) { return c.app.AddFact(text) }

// EditFact replaces a fact's text.
func (c *Companion) EditFact(id int64, text string) error { return c.app.EditFact(id, text) }

// ForgetFact erases a fact.
func (c *Companion) ForgetFact(id int64) error { return c.app.ForgetFact(id) }

// Rules lists the rules of all sites.
func (c *Companion) Rules() ([]storage.Rule, error) { return c.app.Store.Rules() }

// SetRule applies at once, also to a task that runs.
func (c *Companion) SetRule(origin, tool string, action storage.Action) error {
	return c.app.SetRule(storage.Rule{Origin: origin, Tool: tool, Action: action})
}

// RemoveRule removes a tool's rule with that action.
func (c *Companion) RemoveRule(origin, tool string, action storage.Action) error {
	return c.app.RemoveRule(origin, tool, action)
}

// Grants lists what the person has allowed for the running task.
func (c *Companion) Grants() []gate.Grant {
	if session := c.space.now().session; session != nil {
		return session.Gate.Grants()
	}
	return nil
}

// Revoke takes a grant back, so that the next call asks.
func (c *Companion) Revoke(origin, tool string) {
	if session := c.space.now().session; session != nil {
		session.Gate.Revoke(origin, tool)
	}
}

// DeleteEverything stops all work, closes the browser, and erases history, memory, rules and sign-ins.
func (c *Companion) DeleteEverything() error {
	if c.options.Serve != nil {
		return errServing
	}
	return c.space.interrupt(c.ctx, func(context.Context) error {
		return errors.Join(c.closeAll(), c.clearSession(c.space.now().private), c.app.EraseAll())
	})
}
