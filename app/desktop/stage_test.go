//go:build desktop && linux

package desktop

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/app/companion"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
)

// launch says how the window under test starts. The test binary runs itself with it in launchVariable.
type launch struct {
	Shops        []companion.Shop
	URL          string
	LocalServers []model.Preset
	// Release goes through Run, which shuts the inspector that these tests see the window by.
	Release bool
	// Client has the window serve calls, as it does for an MCP client.
	Client bool
	// Calls has it serve this many calls of get_stock instead.
	Calls int
}

const launchVariable = "WINDOW_UNDER_TEST"

func TestMain(m *testing.M) {
	if os.Getenv(launchVariable) == "" {
		os.Exit(m.Run())
	}
	if err := beTheWindow(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func beTheWindow() error {
	var l launch
	if err := json.Unmarshal([]byte(os.Getenv(launchVariable)), &l); err != nil {
		return err
	}
	a, err := app.Open()
	if err != nil {
		return err
	}
	defer a.Close()
	if l.Release {
		return Run(a, Options{URL: l.URL})
	}
	o := companion.Options{Shops: l.Shops, URL: l.URL, LocalServers: l.LocalServers}
	if l.Client {
		o.Serve, o.Session.Mode = beTheClient, journal.ModeMCP
	}
	if l.Calls > 0 {
		o.Serve, o.Session.Mode = beABusyClient(l.Calls), journal.ModeMCP
	}
	return run(a, o)
}

// beTheClient makes two calls that ask, and prints their outcomes.
func beTheClient(ctx context.Context, s *app.Session) error {
	for _, tool := range []string{"add_to_cart", "update_cart"} {
		result := s.Gate.Call(ctx, gate.Request{Caller: journal.ByMCP, Tool: tool, Input: []byte(`{"sku":"fjell-2","quantity":1}`)})
		fmt.Print(result.Outcome, " ")
	}
	return nil
}

// stage is a desktop of its own, with a data folder, the practice shops and a scripted model.
type stage struct {
	t        testing.TB
	home     string
	shops    *demo.Shops
	model    *modeltest.Server
	chromium *browsertest.Chromium
	// env is the environment of all that runs on the stage. Later entries win.
	env []string
}

func newStage(t testing.TB, script ...modeltest.Step) *stage {
	t.Helper()
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	shops, err := demo.Start(demo.Options{})
	must(t, err)
	t.Cleanup(func() { _ = shops.Close() })
	user := t.TempDir()
	s := &stage{t: t, home: filepath.Join(user, "data"), shops: shops, model: modeltest.New(t, script...), chromium: browsertest.NewChromium(t)}
	s.env = append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + user, "LANG=C", "CHAPERONE_HOME=" + s.home, "CHAPERONE_BROWSER=" + s.chromium.Path,
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(user, "no-bus"), "NO_AT_BRIDGE=1", "GORACE=atexit_sleep_ms=0",
	}, s.model.Env()...)

	xvfb := s.command("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset", "-r") // no key repeats
	out, err := xvfb.StdoutPipe()
	must(t, err)
	s.keep(xvfb)
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	s.keep(s.command("openbox", "--sm-disable"))
	browsertest.Until(t, "the window manager runs", func() bool { return s.command("xdotool", "get_desktop").Run() == nil })
	s.xdotool("mousemove", "1439", "899") // where it hovers over nothing
	return s
}

// withoutModel makes it a first run.
func (s *stage) withoutModel() *stage {
	s.env = append(s.env, "CHAPERONE_MODEL=", "OPENAI_BASE_URL=", "OPENAI_API_KEY=")
	return s
}

func (s *stage) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = s.env
	return cmd
}

// keep runs a program until the test ends.
func (s *stage) keep(cmd *exec.Cmd) {
	s.t.Helper()
	must(s.t, cmd.Start())
	s.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (s *stage) xdotool(args ...string) string {
	s.t.Helper()
	out, err := s.command("xdotool", args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("xdotool %q: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// keys presses keys in whichever window is in front.
func (s *stage) keys(names ...string) { s.t.Helper(); s.xdotool(append([]string{"key"}, names...)...) }

// write types text in whichever window is in front.
func (s *stage) write(text string) { s.t.Helper(); s.xdotool("type", "--delay", "1", "--", text) }

// find waits for a window whose title matches, and gives its id.
func (s *stage) find(title string) (id string) {
	s.t.Helper()
	browsertest.Until(s.t, "a window is titled "+title, func() bool {
		out, _ := s.command("xdotool", "search", "--onlyvisible", "--name", title).Output()
		id, _, _ = strings.Cut(string(out), "\n")
		return id != ""
	})
	return id
}

// front gives the id of the window that has the keyboard, or "" while none has.
func (s *stage) front() string {
	out, _ := s.command("xdotool", "getactivewindow").Output()
	return strings.TrimSpace(string(out))
}

func (s *stage) inFront(id string) bool { return s.front() == id }

// switchTo brings a window to the front, as Alt+Tab would.
func (s *stage) switchTo(id string) {
	s.t.Helper()
	browsertest.Until(s.t, "the window is in front", func() bool {
		return s.inFront(id) || s.command("xdotool", "windowactivate", id).Run() == nil && s.inFront(id)
	})
}

// process is one run of the window's program.
type process struct {
	*exec.Cmd
	inspector string
	log       bytes.Buffer
	exited    chan struct{}
}

func (s *stage) start(l launch) *process {
	s.t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(s.t, err)
	must(s.t, free.Close())
	l.Shops = named(s.shops)
	encoded, err := json.Marshal(l)
	must(s.t, err)
	p := &process{Cmd: s.command(os.Args[0]), inspector: free.Addr().String(), exited: make(chan struct{})}
	p.Env = append(p.Environ(), launchVariable+"="+string(encoded), "WEBKIT_INSPECTOR_HTTP_SERVER="+p.inspector)
	p.Stdout, p.Stderr = &p.log, &p.log
	must(s.t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	s.t.Cleanup(func() {
		_ = p.Process.Signal(syscall.SIGTERM)
		defer p.Process.Kill() //nolint:errcheck // it has gone unless the wait below fails
		browsertest.Until(s.t, "the window has closed", p.gone)
		if s.t.Failed() || strings.Contains(p.log.String(), "DATA RACE") {
			s.t.Errorf("the window's log:\n%s", &p.log)
		}
	})
	return p
}

func (p *process) gone() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
