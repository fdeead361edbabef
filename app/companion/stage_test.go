package companion

import (
	"path/filepath"
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/app/demo"
	"chaperone/browser"
	"chaperone/browser/browsertest"
)

// testWindow stands in for the native window. Its save dialog chooses savePath.
type testWindow struct{ savePath string }

func (*testWindow) Widen(bool)                              {}
func (*testWindow) Raise()                                  {}
func (*testWindow) Attend()                                 {}
func (*testWindow) Quit()                                   {}
func (*testWindow) Beside() *browser.Bounds                 { return nil }
func (*testWindow) OpenFile(string, string) (string, error) { return "", nil }
func (w *testWindow) SaveFile(string) (string, error)       { return w.savePath, nil }

// stage is a Companion on a real data folder and a real browser, with the practice shops and a scripted model.
type stage struct {
	*Companion
	t        *testing.T
	window   *testWindow
	shops    *demo.Shops
	model    *modeltest.Server
	chromium *browsertest.Chromium
}

// newStage starts no browser until something needs one, which then opens on the main practice shop.
func newStage(t *testing.T, script ...modeltest.Step) *stage {
	t.Helper()
	s := &stage{t: t, window: &testWindow{}, model: modeltest.New(t, script...), chromium: browsertest.NewChromium(t)}
	var err error
	s.shops, err = demo.Start(demo.Options{})
	s.must(err)
	t.Cleanup(func() { _ = s.shops.Close() })
	settings := []string{"CHAPERONE_HOME=" + filepath.Join(t.TempDir(), "home"), "CHAPERONE_BROWSER=" + s.chromium.Path}
	for _, setting := range append(s.model.Env(), settings...) {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	a, err := app.Open()
	s.must(err)
	var control *Control
	s.Companion, control, err = New(a, s.window, Options{URL: s.shops.Main, Browser: app.BrowserOptions{Headless: true}})
	s.must(err)
	t.Cleanup(func() {
		if _, events := s.feed.snapshot(); t.Failed() {
			for _, event := range events {
				line, _ := event.MarshalJSON()
				t.Logf("%.300s", line)
			}
		}
		s.must(control.Close())
		s.must(a.Close())
	})
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// begin sends a task, and gives a function that waits for its end.
func (s *stage) begin(text string) (wait func()) {
	ended := make(chan error, 1)
	go func() { ended <- s.Send(text) }()
	return func() { s.t.Helper(); s.must(<-ended) }
}

func (s *stage) state() State {
	state, _ := s.feed.snapshot()
	return state
}

// shown gives the events of one type that the window has been given.
func shown[T journal.Body](s *stage) (bodies []T) {
	_, events := s.feed.snapshot()
	for _, event := range events {
		if body, ok := event.Body.(T); ok {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// await waits for the nth event of a type, counted from 1.
func await[T journal.Body](s *stage, n int) T {
	s.t.Helper()
	var kind T
	browsertest.Until(s.t, "the window is given "+kind.Type(), func() bool { return len(shown[T](s)) >= n })
	return shown[T](s)[n-1]
}

// answerCard waits for the nth card, answers it, and gives it.
func (s *stage) answerCard(n int, answer journal.Answer) journal.ApprovalAsked {
	s.t.Helper()
	card := await[journal.ApprovalAsked](s, n)
	s.Answer(s.space.now().session.ID, card.ID, string(answer))
	return card
}

// closeBrowser ends the browser behind the companion's back, as the person would.
func (s *stage) closeBrowser() { s.t.Helper(); s.must(s.space.now().browser.Close()) }
