// Package agent is the loop in which a model works on a task: it asks the model, passes each call to the gate, and
// tells the model what came of it. It cannot reach the browser, so nothing that a model says gets past the gate.
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/guide"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

// The limits of one task.
const (
	// MaxSteps is only a ceiling. A task that makes no progress is given up long before.
	MaxSteps     = 500
	MaxTaskBytes = 32 << 10
)

// ErrGaveUp matches the errors of a task that the model could not do, or that made no progress.
var ErrGaveUp = errors.New("the task was given up")

// ErrNothingToResume is Resume's error when the last task did not fail.
var ErrNothingToResume = errors.New("there is no failed task to resume")

// ErrBrowserClosed is the cause that, when it ends a task's context, makes it a task that failed and can be resumed.
var ErrBrowserClosed = errors.New("the browser was closed")

// Models says which model to use. It is asked for each task, since the person may change it.
type Models interface {
	ModelName() string
	ModelClient(ctx context.Context) (*model.Client, error)
}

// Config is what an agent works with.
type Config struct {
	Gate    *gate.Gate
	Journal *journal.Journal
	Vault   *vault.Vault
	Models  Models
	// Caller is the name of its calls in the journal; the default is the model.
	Caller journal.Caller
	// Facts, which may be nil, gives the memory that a task starts with.
	Facts func() ([]string, error)
	// OnText, which may be nil, gets the model's text as it streams.
	OnText func(delta string)
}

// Task is what the person asks for.
type Task struct {
	Text   string
	Budget *core.Money
	// ShopText follows Text, and quotes a shop, as the lines of an earlier order do. It is not the person's word, so it
	// names no site.
	ShopText string
}

// Agent holds one session's conversation, and runs one task at a time.
type Agent struct {
	cfg Config
	control
	talk   conversation
	tools  toolbox
	guide  guide.Guide
	pager  pager
	memory memory
	system string
	// warnedOfTotal is set once the model has heard in this task that no total can be found, and sentBack that it
	// finished too soon.
	warnedOfTotal, sentBack bool
	// resumable is set while the last task stands failed.
	resumable bool
}

// New makes an agent with an empty conversation.
func New(cfg Config) *Agent {
	if cfg.Caller == "" {
		cfg.Caller = journal.ByModel
	}
	return &Agent{cfg: cfg, talk: newConversation(), tools: newToolbox(), pager: newPager()}
}

// Run works on a task until the model finishes or answers with no call. Ending ctx stops it. A later task continues the conversation.
func (a *Agent) Run(ctx context.Context, task Task) error {
	task.Text = strings.TrimSpace(task.Text)
	if task.Text == "" {
		return errors.New("the task is empty: say what you want done")
	}
	if len(task.Text) > MaxTaskBytes {
		return fmt.Errorf("the task is over the limit of %d KiB", MaxTaskBytes>>10)
	}
	if err := a.start(); err != nil {
		return err
	}
	task.Text = a.sealed(task.Text)
	a.cfg.Journal.Append(journal.TaskStarted{Text: task.wholeText(), Budget: task.Budget, Model: a.cfg.Models.ModelName()})
	a.cfg.Gate.BeginTask(task.Text, task.Budget)
	a.tools.toldPlace, a.guide, a.warnedOfTotal, a.sentBack = "", guide.Guide{}, false, false
	a.guide.NoteUserText(task.Text)
	a.say(taskMessage(task) + handleLabels(a.cfg.Vault, task.Text))
	return a.end(ctx, a.work(ctx))
}

// Resume goes on with a task that failed on the model. No call is repeated.
func (a *Agent) Resume(ctx context.Context) error {
	if err := a.start(); err != nil {
		return err
	}
	if !a.resumable {
		a.stop()
		return ErrNothingToResume
	}
	a.cfg.Journal.Append(journal.TaskResumed{})
	a.cfg.Gate.ResumeTask()
	return a.end(ctx, a.work(ctx))
}

func (a *Agent) end(ctx context.Context, err error) error {
	closing := a.cfg.Gate.EndTask(ctx)
	ended := journal.TaskEnded{Ending: journal.Done}
	switch {
	case err == nil:
	case errors.Is(context.Cause(ctx), ErrBrowserClosed):
		ended, err = journal.TaskEnded{Ending: journal.Failed, Error: ErrBrowserClosed.Error()}, ErrBrowserClosed
	case ctx.Err() != nil:
		ended.Ending, err = journal.Stopped, ctx.Err()
	case errors.Is(err, ErrGaveUp):
		ended = journal.TaskEnded{Ending: journal.GaveUp, Error: err.Error()}
	default:
		ended = journal.TaskEnded{Ending: journal.Failed, Error: err.Error()}
	}
	a.resumable = ended.Ending == journal.Failed
	for _, text := range a.stop() {
		a.say(text)
	}
	ended.Closing = closing
	a.cfg.Journal.Record(ended)
	return err
}

func (a *Agent) work(ctx context.Context) error {
	client, err := a.cfg.Models.ModelClient(ctx)
	if err != nil {
		return err
	}
	loops := newLoopDetector()
	for range MaxSteps {
		if err := loops.beginStep(); err != nil {
			return err
		}
		reply, err := a.think(ctx, client)
		if err != nil {
			return err
		}
		end := a.endingOf(reply.Message)
		a.record(reply, end)
		if end == nil {
			err = a.act(ctx, reply.Reply, loops)
		} else if !end.goesOn && !a.steppedIn() {
			return end.err
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: it was not done after %d steps; ask for less at a time, or say how to go on", ErrGaveUp, MaxSteps)
}

// think gets the model's next message. It asks afresh if the person steps in or the conversation is too long.
func (a *Agent) think(ctx context.Context, client *model.Client) (timedReply, error) {
	for {
		if err := a.catchUp(ctx); err != nil {
			return timedReply{}, err
		}
		step, stepDone := a.step(ctx)
		reply, err := a.ask(step, client)
		interrupted := step.Err() != nil
		stepDone()
		switch {
		case ctx.Err() != nil:
			return timedReply{}, ctx.Err()
		case err == nil:
			return reply, nil
		case !interrupted && (!errors.Is(err, model.ErrContextFull) || !a.makeRoom()):
			return timedReply{}, err
		}
	}
}

// catchUp waits out a pause, and tells the model what the person said and how the page changed.
func (a *Agent) catchUp(ctx context.Context) error {
	said, err := a.awaitPerson(ctx)
	if err != nil {
		return err
	}
	for _, text := range said {
		a.say(text)
		a.guide.NoteUserText(text)
	}
	if err := a.cfg.Gate.Refresh(ctx); err != nil {
		return err
	}
	if news := a.tools.news(a.cfg.Gate, a.cfg.Vault); news != "" {
		a.say(news)
	}
	if !a.warnedOfTotal {
		if warning := a.cfg.Gate.MissingTotal(ctx); warning != "" {
			a.warnedOfTotal = true
			a.say(warning)
		}
	}
	return nil
}

func (a *Agent) say(text string) {
	a.talk.say(a.cfg.Vault.ForModel(text))
}

// makeRoom shortens what the model is sent, and reports whether it could.
func (a *Agent) makeRoom() bool {
	a.pager.shrink()
	return a.talk.shrink() || a.tools.shrink(len(a.cfg.Gate.Tools()))
}
