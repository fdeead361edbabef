package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app/cli"
	"chaperone/browser/browsertest"
)

// asProgram makes the test binary act as chaperone itself.
const asProgram = "CHAPERONE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	browsertest.Main(m)
}

// machine is a data folder, a browser that stays off the network and a scripted model, on which commands are run.
type machine struct {
	t        testing.TB
	home     string
	chromium *browsertest.Chromium
	model    *modeltest.Server
	env      []string
}

func newMachine(t testing.TB) *machine {
	m := &machine{t: t, home: filepath.Join(t.TempDir(), "home"), chromium: browsertest.NewChromium(t), model: modeltest.New(t)}
	m.env = append(m.model.Env(), asProgram+"=1", "GORACE=atexit_sleep_ms=0", "PATH="+os.Getenv("PATH"), "HOME="+t.TempDir(),
		"CHAPERONE_HOME="+m.home, "CHAPERONE_BROWSER="+m.chromium.Path)
	return m
}

// process is a running command.
type process struct {
	*exec.Cmd
	in     io.WriteCloser
	err    bytes.Buffer
	closed chan struct{}

	mu     sync.Mutex
	out    strings.Builder
	events []journal.Event
}

// start runs a command. answer, if not nil, gives the line to write for each card that it prints as JSON.
func (m *machine) start(answer func(journal.ApprovalAsked) string, args ...string) *process {
	m.t.Helper()
	p := &process{Cmd: exec.CommandContext(m.t.Context(), os.Args[0], args...), closed: make(chan struct{})}
	p.Env, p.Stderr = m.env, &p.err
	p.in, _ = p.StdinPipe()
	out, _ := p.StdoutPipe()
	if err := p.Start(); err != nil {
		m.t.Fatal(err)
	}
	go func() {
		defer close(p.closed)
		for lines := bufio.NewReader(out); ; {
			line, err := lines.ReadString('\n')
			var event journal.Event
			isEvent := json.Unmarshal([]byte(line), &event) == nil
			p.mu.Lock()
			p.out.WriteString(line)
			if isEvent {
				p.events = append(p.events, event)
			}
			p.mu.Unlock()
			if card, ok := event.Body.(journal.ApprovalAsked); ok && answer != nil {
				_, _ = fmt.Fprintln(p.in, answer(card))
			}
			if err != nil {
				return
			}
		}
	}()
	return p
}

func allowing(card journal.ApprovalAsked) string { return `{"id":"` + card.ID + `","answer":"allow"}` }

func (p *process) printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.String()
}

// status waits for the end.
func (p *process) status() int {
	<-p.closed
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

// run runs a command with that input, and fails the test unless it ends with that status.
func (m *machine) run(status int, input string, args ...string) (out, errOut string) {
	m.t.Helper()
	p := m.start(nil, args...)
	_, _ = io.WriteString(p.in, input)
	_ = p.in.Close()
	if got := p.status(); got != status {
		m.t.Fatalf("%v ended with status %d, want %d\n%s%s", args, got, status, p.printed(), &p.err)
	}
	return p.printed(), p.err.String()
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
