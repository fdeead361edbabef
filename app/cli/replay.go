package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"chaperone/agent/junit"
	"chaperone/agent/replay"
	"chaperone/agent/replay/compare"
	"chaperone/browser"
	"chaperone/storage"
)

// replayFlags are the flags of replay as they were typed.
type replayFlags struct {
	browserFlags
	origins, ignore, inputs       []string
	press                         pressFlag
	junit, cookies, task          string
	until, jobs                   int
	wait                          seconds
	update, step, continues, lint bool
	skip                          skipFlag
}

func (p *program) replayCommand() *cobra.Command {
	f := replayFlags{wait: seconds(replay.DefaultWait)}
	command := &cobra.Command{
		Use: "replay ID|FILE...", Short: "Run a session's calls again without a model, and compare", Args: cobra.MinimumNArgs(1),
		Long: "Repeats a recording's navigations and calls through the gate, and compares each with what was recorded.\n" +
			"A recorded yes grants nothing. Status 1 means a difference, or a step that could not run.",
		Example: `  chaperone replay tent.jsonl
  chaperone replay tests/*.jsonl --headless --jobs 4 --junit report.xml \
    --origin https://shop.example=http://localhost:3000 --auto-approve localhost
  chaperone replay tent.jsonl --until 3 --input '3={"sku":"fjell-2"}' --continue`,
		RunE: p.action(func(ctx context.Context, args []string) error { return p.replay(ctx, f, args) }),
	}
	f.addTo(command)
	f.press.addTo(command)
	f.skip.addTo(command)
	flags := command.Flags()
	flags.StringArrayVar(&f.origins, "origin", nil, "use another origin for a recorded one, as `OLD=NEW`")
	flags.StringArrayVar(&f.ignore, "ignore", nil, "do not compare this `PATH`, such as lines[*].stock or get_cart:total")
	flags.StringArrayVar(&f.inputs, "input", nil, "give a step another input, as `STEP=JSON`")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit report to this `FILE`")
	flags.StringVar(&f.cookies, "cookies", "", "start signed in, with Playwright's storage state from this `FILE`")
	flags.IntVar(&f.until, "until", 0, "stop after this `STEP`")
	flags.IntVar(&f.jobs, "jobs", 1, "run this many recordings at once, each in a browser of its own")
	flags.Var(&f.wait, "wait", "how long a step waits for its tool to appear")
	flags.BoolVar(&f.update, "update", false, "write what differs into the recording's file")
	flags.BoolVar(&f.lint, "lint", false, "also lint every page that the run meets; an error gives status 1")
	flags.BoolVar(&f.step, "step", false, "ask before each step, and take another input for it")
	flags.BoolVar(&f.continues, "continue", false, "then let the model go on with the recorded task")
	flags.StringVar(&f.task, "task", "", "with --continue, give the model this `TEXT` in place of the recorded task")
	command.MarkFlagsMutuallyExclusive("cookies", "profile")
	command.MarkFlagsMutuallyExclusive("cookies", "attach")
	command.MarkFlagsMutuallyExclusive("update", "until")
	command.MarkFlagsMutuallyExclusive("update", "continue")
	return command
}

// replayer is one replay command, with its flags read.
type replayer struct {
	*program
	replayFlags
	console *console
	options replay.Options
	edits   map[int]json.RawMessage
	signIn  *replay.SignIn
}

// source is a recording, and what it was named by.
type source struct {
	*replay.Recording
	name   string
	isFile bool
}

func (p *program) replay(ctx context.Context, f replayFlags, names []string) (err error) {
	r := &replayer{program: p, replayFlags: f, console: p.newConsole()}
	sources := make([]source, len(names))
	for i, name := range names {
		if sources[i], err = p.source(name); err != nil {
			return usage("%w", err)
		}
	}
	if err := errors.Join(r.readFlags(), r.checkAgainst(sources), f.skip.check(f.lint)); err != nil {
		return usage("%w", err)
	}
	for _, s := range sources {
		if err := f.press.check(f.browserFlags, f.continues, r.options.Moves.Of(s.Origins())...); err != nil {
			return err
		}
	}
	if f.continues {
		if _, err := p.app.ModelConfig(ctx); err != nil {
			return err
		}
	}
	if err := checkReport(f.junit, append(slices.Clone(names), f.cookies)); err != nil {
		return err
	}
	suites, failures := make([]junit.Suite, len(sources)), make([]error, len(sources))
	var all sync.WaitGroup
	slots := make(chan struct{}, f.jobs)
	for i, s := range sources {
		slots <- struct{}{}
		all.Go(func() {
			suites[i], failures[i] = r.runOne(ctx, s)
			<-slots
		})
	}
	all.Wait()
	return errors.Join(writeReport(f.junit, func(w io.Writer) error { return junit.Write(w, suites...) }), p.sumUp(failures))
}

// sumUp gives one error for all the recordings, and prints each one's own if there are several.
func (p *program) sumUp(failures []error) error {
	failed := slices.DeleteFunc(slices.Clone(failures), func(err error) bool { return err == nil })
	if len(failed) == 0 {
		return nil
	}
	for _, err := range failed[:len(failed)-1] {
		p.warn("%v", err)
	}
	if last := failed[len(failed)-1]; len(failures) > 1 {
		return fmt.Errorf("%w (%d of %d recordings failed)", last, len(failed), len(failures))
	}
	return failed[0]
}

// source reads the file of that name, or else the session of that id.
func (p *program) source(name string) (source, error) {
	events, err := replay.ReadFile(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return source{replay.New(events), name, true}, err
	}
	id, err := p.app.Store.FullID(name)
	if errors.Is(err, storage.ErrNotFound) {
		return source{}, fmt.Errorf("%s is neither a file nor a session in the history", name)
	} else if err != nil {
		return source{}, err
	}
	recording, err := replay.Load(p.app.Store, id)
	return source{recording, id, false}, err
}

func (r *replayer) readFlags() (err error) {
	r.options = replay.Options{Moves: replay.Moves{}, Until: r.until, Wait: time.Duration(r.wait), Named: r.named}
	r.options.Unattended, r.options.SignedIn = r.headless && r.attach == "", r.cookies != ""
	for _, pair := range r.origins {
		if err := r.options.Moves.Add(pair); err != nil {
			return fmt.Errorf("--origin: %w", err)
		}
	}
	for _, path := range r.ignore {
		pattern, err := compare.ParsePattern(path)
		if err != nil {
			return fmt.Errorf("--ignore: %w", err)
		}
		r.options.Ignore = append(r.options.Ignore, pattern)
	}
	r.edits = map[int]json.RawMessage{}
	for _, edit := range r.inputs {
		number, input, _ := strings.Cut(edit, "=")
		step, err := strconv.Atoi(number)
		if err != nil || step < 1 || browser.CheckInput([]byte(input)) != nil {
			return errors.New(`--input takes a step's number and a JSON object, such as 3={"sku":"fjell-2"}`)
		}
		r.edits[step] = []byte(input)
	}
	switch {
	case r.jobs < 1 || r.until < 0:
		return errors.New("--jobs and --until count from 1")
	case r.jobs > 1 && (r.profile || r.attach != "" || r.step):
		return errors.New("--jobs cannot go with --profile, --attach or --step")
	case r.task != "" && !r.continues:
		return errors.New("--task needs --continue")
	case r.continues && r.task == "" && !r.signedOut():
		return errors.New("a task may use the sites that it names, so in a browser that may be signed in it must be your own: give it with --task")
	case r.cookies != "":
		r.signIn, err = replay.ReadSignIn(r.cookies)
	}
	return err
}

// checkAgainst refuses flags that fit no recording. A mistyped --origin would send the calls to the recorded site.
func (r *replayer) checkAgainst(sources []source) error {
	var origins []string
	for _, s := range sources {
		origins = append(origins, s.Origins()...)
		last := r.until
		for step := range r.edits {
			last = max(last, step)
		}
		switch {
		case len(s.Origins()) == 0:
			return fmt.Errorf("%s has nothing to run again: it opened no page", s.name)
		case last > len(s.Steps):
			return fmt.Errorf("%s has no step %d: its last is %d", s.name, last, len(s.Steps))
		case r.update && !s.isFile:
			return fmt.Errorf("the history is never rewritten, so --update needs a file: chaperone sessions export %s > FILE", s.name)
		case r.continues && r.task == "" && s.Task(len(s.Steps)).Text == "":
			return fmt.Errorf("%s has no task for the model to go on with: give one with --task", s.name)
		}
	}
	slices.Sort(origins)
	for old := range r.options.Moves {
		if !slices.Contains(origins, old) {
			return fmt.Errorf("--origin: %s was not recorded; there is %s", old, strings.Join(slices.Compact(origins), ", "))
		}
	}
	return nil
}
