package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/junit"
	"chaperone/agent/replay"
	"chaperone/agent/replay/compare"
	"chaperone/agent/site"
	"chaperone/app"
)

// job is one recording's run, in a browser and a session of its own.
type job struct {
	*replayer
	source  source
	session *app.Session
	run     *replay.Run
	// verbose is set once the model goes on. The console's lock guards it.
	verbose bool
	// unprinted is the report so far, while other recordings run too.
	unprinted []string
}

// runOne gives an error if the recording differs or could not run to its end.
func (r *replayer) runOne(ctx context.Context, s source) (suite junit.Suite, err error) {
	j := &job{replayer: r, source: s}
	o := r.console.attend(journal.ModeReplay, s.ReplayTitle())
	o.OnEvent, o.AnySite = j.show, r.signedOut() && !r.continues
	if (r.headless || r.attach != "") && !isTerminal(r.in) {
		o.Asker, o.PersonTimeout = timedAsker{r.console, time.Duration(r.timeout)}, time.Duration(r.timeout)
	}
	o.Asker = r.press.confirming(o.Asker)
	err = r.inSession(ctx, r.browserFlags, o, "", func(session *app.Session) error {
		if r.signIn != nil {
			if err := r.signIn.Give(ctx, session.Browser); err != nil {
				return usage("--cookies: %w", err)
			}
		}
		r.pressIn(ctx, session, r.press)
		j.session, j.run = session, s.Start(session.Gate, session.Journal, r.options)
		err := j.takeSteps(ctx)
		suite = j.run.Suite(s.name, session.Vault)
		if j.lint && ctx.Err() == nil {
			err = errors.Join(err, j.lintRun(&suite))
		}
		return err
	})
	if err == nil {
		return suite, nil
	}
	if j.run == nil {
		suite = junit.Suite{Name: s.name, Cases: []junit.Case{{Name: "start", Error: err.Error()}}}
	}
	return suite, fmt.Errorf("%s: %w", s.name, err)
}

// signedOut reports whether the browser starts empty.
func (f replayFlags) signedOut() bool { return !f.profile && f.attach == "" && f.cookies == "" }

// named reports whether the flags name an origin, or none needs to be.
func (r *replayer) named(origin string) bool {
	u, err := site.Address(origin)
	approved := func(host string) bool {
		named, _ := site.Address(host) // The flag was checked before the browser started.
		return named.Hostname() == u.Hostname() && (named.Port() == "" || named.Port() == u.Port())
	}
	return err == nil && (r.signedOut() || slices.ContainsFunc(r.autoApprove, approved) || r.signIn != nil && r.signIn.Covers(origin) ||
		slices.Contains(slices.Collect(maps.Values(r.options.Moves)), origin))
}

// timedAsker closes a prompt that nothing on standard input has answered in time, so that no run in CI hangs.
type timedAsker struct {
	*console
	after time.Duration
}

func (a timedAsker) Ask(ctx context.Context, p prompt.Prompt) <-chan prompt.Reply {
	timer := time.AfterFunc(a.after, func() { a.Answer(p.ID, "", journal.Nobody) })
	context.AfterFunc(ctx, func() { timer.Stop() })
	return a.console.Ask(ctx, p)
}

// show prints only the events that wait for the person, since each step has its own line in the report.
func (j *job) show(event journal.Event) {
	id, _ := promptID(event.Body)
	asks := id != "" && slices.Contains(j.console.Waiting(), id)
	j.console.mu.Lock()
	verbose := j.verbose
	answers := id != "" && slices.ContainsFunc(j.console.prompts, func(shown journal.Body) bool {
		other, _ := promptID(shown)
		return other == id
	})
	j.console.mu.Unlock()
	if _, waits := event.Body.(journal.CallWaiting); j.json || verbose || asks || answers || waits {
		j.console.show(event)
	}
}

func (j *job) takeSteps(ctx context.Context) error {
	defer j.print()
	j.report("%s: %s", j.source.name, brief(j.source.Name(), 80))
	for _, site := range j.run.Sites() {
		j.report("  on %s", site)
	}
	err := j.run.Take(ctx, replay.Driver{
		Before: func(step replay.Step) (json.RawMessage, error) { return j.inputFor(ctx, step) },
		After: func(result replay.Result) {
			for _, line := range stepLines(result) {
				j.report("%s", line)
			}
		},
	})
	j.report("%s. Session %s", replay.Tally(j.run.Results, len(j.run.Steps)), j.session.ID)
	switch failure := j.failure(); {
	case err != nil:
		return cmp.Or(ctx.Err(), err)
	case j.update && failure != nil:
		return j.rewrite(failure)
	case j.continues && !j.run.Stuck():
		return errors.Join(j.continueWithModel(ctx), failure)
	default:
		return failure
	}
}

// inputFor gives the input that the person has chosen for a step, if any.
func (j *job) inputFor(ctx context.Context, step replay.Step) (json.RawMessage, error) {
	input := j.edits[step.Number]
	if !j.step || step.Skip != "" {
		return input, nil
	}
	question := journal.QuestionAsked{ID: rand.Text(), Text: fmt.Sprintf(
		"Step %d is %s %s. Press Enter to run it, type another input as JSON, or q to stop.", step.Number, step.Tool, brief(string(step.Input), 400))}
	asking, closeQuestion := context.WithCancel(ctx)
	defer closeQuestion()
	replies := j.console.Ask(asking, prompt.Prompt{ID: question.ID, Question: &question})
	j.session.Journal.Append(question)
	reply := <-replies
	// The answer may hold a secret, which only the gate can tell.
	j.session.Journal.Append(journal.QuestionAnswered{ID: question.ID, By: reply.By})
	switch typed := strings.TrimSpace(reply.Answer); {
	case reply.By != journal.InTerminal:
		return nil, fmt.Errorf("--step got no answer for step %d", step.Number)
	case strings.EqualFold(typed, "q"):
		return nil, replay.ErrPause
	case typed != "":
		return []byte(typed), nil
	}
	return input, nil
}

// failure names the first step that differs or could not run.
func (j *job) failure() error {
	at := slices.IndexFunc(j.run.Results, replay.Result.Failed)
	if at < 0 {
		return nil
	}
	result := j.run.Results[at]
	summary := result.Summary()
	if len(compare.Counted(result.Differences)) > 0 {
		summary += "; " + brief(result.Lines()[0], 200)
	}
	if result.Ended().Outcome == journal.Denied && !j.profile && !isTerminal(j.in) {
		summary += " (on a test site, --auto-approve HOST answers the cards)"
	}
	return fmt.Errorf("step %d, %s: %s", result.Step, result.Tool, j.session.Vault.Scrub(summary))
}

func (j *job) rewrite(failure error) error {
	events, err := j.run.Updated(j.session.Vault)
	if err != nil {
		return fmt.Errorf("%w; the file is as it was, since %w", failure, err)
	}
	var text bytes.Buffer
	if err := replay.Write(&text, events); err != nil {
		return err
	}
	if err := atomic.WriteFile(j.source.name, &text); err != nil {
		return err
	}
	j.report("Updated %s", j.source.name)
	return nil
}

func (j *job) continueWithModel(ctx context.Context) error {
	j.print()
	j.console.reveal(j.session.Vault)
	j.console.mu.Lock()
	j.verbose = true
	j.console.mu.Unlock()
	task := j.run.HandToModel(j.session.Agent)
	task.Text = cmp.Or(j.task, task.Text)
	return j.session.Agent.Run(ctx, task)
}

// report prints a line at once, unless other recordings run too.
func (j *job) report(format string, args ...any) {
	j.unprinted = append(j.unprinted, fmt.Sprintf(format, args...))
	if j.jobs == 1 {
		j.print()
	}
}

func (j *job) print() {
	j.console.mu.Lock()
	defer j.console.mu.Unlock()
	for _, line := range j.unprinted {
		if !j.json {
			j.console.printer.line("%s", j.session.Vault.Scrub(line))
		}
	}
	j.unprinted = nil
}
