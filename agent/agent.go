// Package agent is the loop in which a model works on a task: it asks the model, passes each call to the gate, and
// tells the model what came of it. It cannot reach the browser, so nothing that a model says gets past the gate.
package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

// The limits of one task.
const (
	MaxSteps     = 50
	MaxTaskBytes = 32 << 10
	maxCalls     = 32 // in one reply
)

// ErrGaveUp matches the errors of a task that went in circles or ran out of steps.
var ErrGaveUp = errors.New("the task was given up")

// ErrNothingToResume is Resume's error when the last task did not fail.
var ErrNothingToResume = errors.New("there is no failed task to resume")

// ErrBrowserClosed, as the cause with which a task's context ends, makes it a task that failed and can be resumed.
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
}

// Agent holds one session's conversation, and runs one task at a time.
type Agent struct {
	cfg Config
	control
	talk   conversation
	offer  offer
	pager  pager
	system string
	// resumable is set while the last task stands failed.
	resumable bool
}

// New makes an agent with an empty conversation.
func New(cfg Config) *Agent {
	if cfg.Caller == "" {
		cfg.Caller = journal.ByModel
	}
	return &Agent{cfg: cfg, talk: newConversation(), offer: newOffer(), pager: newPager()}
}

// Run works on a task until the model answers with no call. Ending ctx stops it. A later task continues the conversation.
func (a *Agent) Run(ctx context.Context, task Task) error {
	if task.Text = strings.TrimSpace(task.Text); task.Text == "" {
		return errors.New("the task is empty: say what you want done")
	} else if len(task.Text) > MaxTaskBytes {
		return fmt.Errorf("the task is over the limit of %d KiB", MaxTaskBytes>>10)
	}
	if err := a.start(); err != nil {
		return err
	}
	a.cfg.Journal.Append(journal.TaskStarted{Text: task.Text, Budget: task.Budget, Model: a.cfg.Models.ModelName()})
	a.cfg.Gate.BeginTask(task.Text, task.Budget)
	a.offer.told = ""
	a.say(taskMessage(task))
	return a.finish(ctx, a.work(ctx))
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
	return a.finish(ctx, a.work(ctx))
}

func (a *Agent) finish(ctx context.Context, err error) error {
	a.cfg.Gate.EndTask(ctx)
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
	a.cfg.Journal.Record(ended)
	return err
}

func (a *Agent) work(ctx context.Context) error {
	client, err := a.cfg.Models.ModelClient(ctx)
	if err != nil {
		return err
	}
	if err := a.readMemory(); err != nil {
		return err
	}
	var circles circles
	for range MaxSteps {
		reply, err := a.think(ctx, client)
		if err != nil {
			return err
		}
		if len(reply.Calls) == 0 && !a.steppedIn() {
			return nil
		}
		if err := a.act(ctx, reply.Calls, &circles); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: it was not done after %d steps; ask for less at a time, or say how to go on", ErrGaveUp, MaxSteps)
}

// think gets the model's next message. It asks afresh if the person steps in or the conversation is too long.
func (a *Agent) think(ctx context.Context, client *model.Client) (model.Message, error) {
	for {
		if err := a.catchUp(ctx); err != nil {
			return model.Message{}, err
		}
		step, stepDone := a.step(ctx)
		reply, err := a.ask(step, client)
		interrupted := step.Err() != nil
		stepDone()
		switch {
		case ctx.Err() != nil:
			return model.Message{}, ctx.Err()
		case err == nil:
			return reply, nil
		case !interrupted && (!errors.Is(err, model.ErrContextFull) || !a.makeRoom()):
			return model.Message{}, err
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
	}
	if err := a.cfg.Gate.Refresh(ctx); err != nil {
		return err
	}
	if news := a.offer.news(a.cfg.Gate, a.cfg.Vault); news != "" {
		a.say(news)
	}
	return nil
}

func (a *Agent) ask(ctx context.Context, client *model.Client) (model.Message, error) {
	j := a.cfg.Journal
	a.talk.scrub(a.cfg.Vault)
	a.talk.fit()
	tools := a.offer.functions(a.cfg.Gate.Tools(), a.cfg.Vault, a.pager.used)
	j.Append(journal.ModelAsked{Messages: a.talk.unrecorded(), Tools: a.offer.unrecorded(tools)})
	began := time.Now()
	reply, err := client.Complete(ctx, model.Request{System: a.cfg.Vault.ForModel(a.system), Messages: a.talk.messages, Tools: tools}, model.Progress{
		Text: a.cfg.OnText,
		Wait: func(d time.Duration, reason string) {
			j.Append(journal.ModelWaiting{Seconds: d.Seconds(), Reason: reason})
		},
	})
	if err != nil {
		return model.Message{}, err
	}
	replied := journal.ModelReplied{
		Text: reply.Message.Text, InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens,
		Millis: float64(time.Since(began).Microseconds()) / 1000,
	}
	for _, call := range reply.Message.Calls {
		_, tool := a.offer.resolve(call.Name, a.cfg.Gate)
		replied.Calls = append(replied.Calls, journal.ModelCall{Name: call.Name, Arguments: a.cfg.Gate.Recordable(tool, call.Arguments)})
	}
	j.Append(replied)
	a.talk.add(reply.Message)
	return reply.Message, nil
}

// act runs a reply's calls in order. Each gets an answer, run or not, or providers would refuse the conversation.
func (a *Agent) act(ctx context.Context, calls []model.Call, circles *circles) (err error) {
	for i, call := range calls {
		var told string
		switch {
		case ctx.Err() != nil || err != nil:
			told = "Not run: the task was stopped."
		case a.steppedIn():
			told = "Not run: the user stepped in."
		case i >= maxCalls:
			told = "Not run: too many calls at once."
		default:
			told, err = circles.check(call, a.call(ctx, call))
		}
		a.talk.add(model.Message{Role: model.ToolResult, CallID: call.ID, Text: told})
	}
	return errors.Join(ctx.Err(), err)
}

func (a *Agent) call(ctx context.Context, call model.Call) string {
	g := a.cfg.Gate
	switch {
	case call.Name == findTools && a.offer.partial:
		return a.answerItself(call, a.offer.find)
	case call.Name == readMore && a.pager.used:
		return a.answerItself(call, func(string) string { return a.pager.next(a.cfg.Vault) })
	}
	name, _ := a.offer.resolve(call.Name, g)
	result := g.Call(ctx, gate.Request{Caller: a.cfg.Caller, Tool: name, Input: []byte(call.Arguments)})
	if call.Name == gate.OpenPage && result.Outcome == journal.OK {
		a.offer.told = placeOf(g)
	}
	if news := a.offer.news(g, a.cfg.Vault); news != "" {
		result.Notes = append(result.Notes, news)
	}
	return a.pager.first(g.Tell(result), result)
}

func (a *Agent) say(text string) {
	a.talk.say(a.cfg.Vault.ForModel(text))
}

// makeRoom shortens what the model is sent, and reports whether it could.
func (a *Agent) makeRoom() bool {
	a.pager.shrink()
	return a.talk.shrink() || a.offer.shrink(len(a.cfg.Gate.Tools()))
}
