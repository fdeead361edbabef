// Package apptest sets a whole session up for a test: real Chromium, a real data folder, a scripted model, and a
// scripted person. It needs browsertest.Main in TestMain.
package apptest

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"chaperone/agent"
	"chaperone/agent/gate"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/browser/browsertest"
)

// Stage is one open session.
type Stage struct {
	*app.Session
	App     *app.App
	Browser *browsertest.Browser
	Model   *modeltest.Server

	t      testing.TB
	mu     sync.Mutex
	person Person
	events []journal.Event
}

// Person answers a prompt, on a goroutine of its own. To leave it open, it gives "".
type Person func(prompt.Prompt) string

// Says is a person who gives every prompt the same answer.
func Says(answer journal.Answer) Person { return func(prompt.Prompt) string { return string(answer) } }

// New opens a session in a new data folder, on the address unless it is empty. Its person allows everything.
func New(t testing.TB, address string, change ...func(*app.SessionOptions)) *Stage {
	t.Helper()
	s := &Stage{t: t, Browser: browsertest.Shared(t), Model: modeltest.New(t), person: Says(journal.Allow)}
	for _, setting := range append(s.Model.Env(), "CHAPERONE_HOME="+filepath.Join(t.TempDir(), "home")) {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	var err error
	s.App, err = app.Open()
	s.must(err)
	t.Cleanup(func() {
		s.End()
		s.must(s.App.Close())
	})
	s.Next(address, change...)
	return s
}

// Next ends the session, and opens another in the same data folder.
func (s *Stage) Next(address string, change ...func(*app.SessionOptions)) {
	s.t.Helper()
	s.End()
	s.mu.Lock()
	s.events = nil
	s.mu.Unlock()
	o := app.SessionOptions{Mode: journal.ModeTask, Browser: s.Browser.Browser, Asker: s, OnEvent: func(e journal.Event) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.events = append(s.events, e)
	}}
	for _, f := range change {
		f(&o)
	}
	var err error
	s.Session, err = s.App.NewSession(o)
	s.must(err)
	if address != "" {
		s.must(s.Gate.Open(s.t.Context(), address))
	}
}

// End closes the session and all tabs but the first. It may be called again.
func (s *Stage) End() {
	s.t.Helper()
	if s.Session == nil {
		return
	}
	ctx := context.Background()
	if tabs := s.Browser.Tabs(); len(tabs) > 0 {
		if tabs[0].URL != "about:blank" {
			_, err := s.Browser.NewTab(ctx)
			s.must(err)
		}
		s.must(s.Close())
		for _, tab := range tabs {
			if tab.URL != "about:blank" {
				_ = s.Browser.CloseTab(ctx, tab.ID) // the page may have closed it
			}
		}
	}
}

// Answer puts another person in charge.
func (s *Stage) Answer(person Person) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.person = person
}

// Ask implements prompt.Asker.
func (s *Stage) Ask(_ context.Context, p prompt.Prompt) <-chan prompt.Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	replies, person := make(chan prompt.Reply, 1), s.person
	go func() {
		if answer := person(p); answer != "" {
			replies <- prompt.Reply{Answer: answer, By: journal.InWindow}
		}
	}()
	return replies
}

// Call makes one call as the model would.
func (s *Stage) Call(tool, input string) gate.Result {
	return s.Gate.Call(s.t.Context(), gate.Request{Caller: journal.ByModel, Tool: tool, Input: []byte(input)})
}

// Run has the model take these steps in a task, which must end well.
func (s *Stage) Run(task string, steps ...modeltest.Step) {
	s.t.Helper()
	s.Model.Add(steps...)
	s.must(s.Agent.Run(s.t.Context(), agent.Task{Text: task}))
}

// Events gives the session's events so far, as they were shown live.
func (s *Stage) Events() []journal.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events)
}

// All gives the session's events of one type.
func All[T journal.Body](s *Stage) (bodies []T) {
	for _, event := range s.Events() {
		if body, ok := event.Body.(T); ok {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// Cards gives the cards so far.
func (s *Stage) Cards() []journal.ApprovalAsked { return All[journal.ApprovalAsked](s) }

// Kinds gives the kinds of the cards so far, as "change consequential".
func (s *Stage) Kinds() string {
	var kinds []string
	for _, card := range s.Cards() {
		kinds = append(kinds, string(card.Kind))
	}
	return strings.Join(kinds, " ")
}

// OnDisk names a file of the data folder that holds the text in any case, or gives "".
func (s *Stage) OnDisk(text string) (file string) {
	s.t.Helper()
	s.must(filepath.WalkDir(s.App.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(bytes.ToLower(content), []byte(strings.ToLower(text))) {
			file = entry.Name()
		}
		return err
	}))
	return file
}

func (s *Stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
