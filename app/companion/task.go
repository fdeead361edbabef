package companion

import (
	"context"
	"errors"

	"chaperone/agent"
	"chaperone/app"
)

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
	return c.runTask(func(ctx context.Context, a *agent.Agent) error {
		c.useBudget(c.BudgetFor("")) // The person may have changed it since the task failed.
		return a.Resume(ctx)
	})
}
