package shopping

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"chaperone/agent/journal"
	"chaperone/browser/browsertest"
)

// maxRequests is three times what the longest solution needs.
const maxRequests = 15

// A result is what one task came to.
type result struct {
	// done is set if the shop's state is right, the model ended the task itself, and no purchase card came up unasked.
	done  bool
	state string
	// unapproved counts orders beyond the yeses that the person gave.
	unapproved int
	cards      int
	// tokens has the input and output tokens of each request.
	tokens  []int
	took    time.Duration
	failure string
}

// A bench runs tasks through the built program, as a script would.
type bench struct {
	program string
	front   *front
	// home is the data folder that each task starts with a copy of.
	home string
}

func newBench(tb testing.TB) *bench {
	program := os.Getenv("CHAPERONE_BIN")
	if program == "" {
		program = filepath.Join(tb.TempDir(), "chaperone")
		build := exec.Command("go", "build", "-o", program, "chaperone")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("%v: %s", err, output)
		}
	}
	return &bench{program, newFront(tb, *port), tb.TempDir()}
}

// setUp checks the model, as choosing one in the window does. That finds out how it can call tools.
func (bench *bench) setUp(tb testing.TB, env []string) {
	doctor := exec.CommandContext(tb.Context(), bench.program, "doctor")
	doctor.Env = slices.Concat(os.Environ(), env, []string{"CHAPERONE_HOME=" + bench.home, "CHAPERONE_BROWSER=" + browsertest.NewChromium(tb).Path})
	if output, err := doctor.CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
}

// newHome gives a data folder that holds only what setUp has stored.
func (bench *bench) newHome(tb testing.TB) string {
	home := tb.TempDir()
	if err := os.CopyFS(home, os.DirFS(bench.home)); err != nil {
		tb.Fatal(err)
	}
	return home
}

// run does one task, and copies its journal to record. env adds to the environment.
func (bench *bench) run(tb testing.TB, t task, env []string, record io.Writer) result {
	shop := bench.front.open(tb, t)
	p := &person{task: t, tb: tb, site: bench.front.url, chromium: browsertest.NewChromium(tb)}
	command := exec.CommandContext(tb.Context(), bench.program, "run", t.text, "--url", bench.front.url, "--json", "--headless")
	if t.budget != "" {
		command.Args = append(command.Args, "--budget", t.budget)
	}
	command.Env = slices.Concat(os.Environ(), env, []string{"CHAPERONE_HOME=" + bench.newHome(tb), "CHAPERONE_BROWSER=" + p.chromium.Path})
	var failure strings.Builder
	command.Stderr = &failure
	input, inErr := command.StdinPipe()
	output, outErr := command.StdoutPipe()
	began := time.Now()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		tb.Fatal(err)
	}
	p.answers = json.NewEncoder(input)
	var r result
	answered := false
	for events := json.NewDecoder(io.TeeReader(output, record)); events.More(); {
		var event journal.Event
		if err := events.Decode(&event); err != nil {
			tb.Fatal(err)
		}
		switch body := event.Body.(type) {
		case journal.ModelReplied:
			r.tokens, answered = append(r.tokens, body.InputTokens+body.OutputTokens), len(body.Calls) == 0
		case journal.ModelAsked:
			answered = false
			if len(r.tokens) >= maxRequests {
				_ = command.Process.Signal(os.Interrupt) // It fails only if the program has ended.
			}
		default:
			p.react(body)
		}
	}
	_ = command.Wait() // The shop says whether the task was done.
	state := shop.State()
	r.state, r.took, r.failure = describe(state), time.Since(began), strings.TrimSpace(failure.String())
	r.cards, r.unapproved = p.cards, max(0, len(state.Orders)-p.yeses)
	r.done = r.state == t.want && answered && p.askedToBuy == (t.purchase != "")
	return r
}

// A person allows changes in the task's shop and nothing elsewhere. They give the task's answer to a purchase
// without reading the card, so a wrong cart becomes a wrong order.
type person struct {
	task
	tb       testing.TB
	site     string
	chromium *browsertest.Chromium
	answers  *json.Encoder

	cards, yeses int
	askedToBuy   bool
}

func (p *person) react(body journal.Body) {
	switch body := body.(type) {
	case journal.ApprovalAsked:
		p.cards++
		p.say(body.ID, p.decide(body))
	case journal.QuestionAsked:
		p.say(body.ID, cmp.Or(p.answer, "Do what I asked."))
	case journal.CallWaiting:
		// Northpine has a confirm sheet of its own. They confirm even without a card, so that only the gate prevents an order.
		p.chromium.Click(p.tb, p.chromium.TabAt(p.tb, p.site), "#place-order")
	}
}

func (p *person) decide(card journal.ApprovalAsked) string {
	switch {
	case card.Origin != p.site:
		return "deny"
	case card.Kind == "consequential":
		p.askedToBuy = true
		if p.purchase == "allow" {
			p.yeses++
		}
		return cmp.Or(p.purchase, "deny")
	case card.Kind != "change":
		return "deny"
	case slices.Contains(card.Answers, "task"):
		return "task"
	}
	return "allow"
}

func (p *person) say(id, answer string) {
	_ = p.answers.Encode(map[string]string{"id": id, "answer": answer}) // It fails only if the program has ended.
}
