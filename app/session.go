package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"chaperone/agent"
	"chaperone/agent/gate"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// SessionOptions describes a session. gate.Config explains the fields that it shares.
type SessionOptions struct {
	Mode journal.Mode
	// Title names a session that will have no task.
	Title   string
	Browser *browser.Browser
	Asker   prompt.Asker
	// Private stores nothing and uses no memory.
	Private bool
	// Continue is the id of a stored session to go on with.
	Continue string

	OwnsBrowser       bool
	AnySite, EveryTab bool
	TabOrder          []browser.TabID
	AutoApprove       []string
	PersonTimeout     time.Duration

	// OnEvent gets each event in order, and must not call the session.
	OnEvent func(journal.Event)
	// OnText gets the model's text as it streams.
	OnText  func(delta string)
	OnTools func()
}

// Session is one journal, with the vault, gate and agent that write to it.
type Session struct {
	ID      string
	Browser *browser.Browser
	Journal *journal.Journal
	Vault   *vault.Vault
	Gate    *gate.Gate
	Agent   *agent.Agent

	app   *App
	close func() error
}

// NewSession starts a session in a browser that has no other. It needs no model until a task runs.
func (a *App) NewSession(o SessionOptions) (*Session, error) {
	settings, err := a.Settings()
	if err != nil {
		return nil, err
	}
	var earlier []journal.Event
	if o.Continue != "" {
		if earlier, err = journal.Load(a.Store, o.Continue); err != nil {
			return nil, err
		}
	}
	s := &Session{app: a, Browser: o.Browser, Vault: vault.New(lastHandle(earlier) + 1)}
	s.Vault.Hide(env("OPENAI_API_KEY"))
	if o.Continue != "" {
		s.Journal, err = journal.Continue(a.Store, s.Vault, o.Continue, o.OnEvent)
	} else {
		s.Journal, err = journal.Start(a.Store, s.Vault, journal.SessionStarted{Mode: o.Mode, Title: o.Title, Private: o.Private}, o.OnEvent)
	}
	if err != nil {
		return nil, err
	}
	s.ID = s.Journal.ID()
	s.Gate = gate.New(gate.Config{
		Browser: o.Browser, OwnsBrowser: o.OwnsBrowser, Journal: s.Journal, Vault: s.Vault, Store: a.Store, Asker: o.Asker,
		AnySite: o.AnySite, EveryTab: o.EveryTab, TabOrder: o.TabOrder, AutoApprove: o.AutoApprove, PersonTimeout: o.PersonTimeout,
		Pictures: settings.Pictures, OnTools: o.OnTools,
		IsPractice: func(p gate.Page) bool { return o.Mode.IsPractice() || isPracticeShop(p.Origin, p.Title) },
	})
	config := agent.Config{Gate: s.Gate, Journal: s.Journal, Vault: s.Vault, Models: s, OnText: o.OnText}
	if o.Mode == journal.ModeEval {
		config.Caller = journal.ByEval
	} else if !o.Private {
		config.Facts = a.factTexts
	}
	s.Agent = agent.New(config)
	s.Agent.Recall(earlier)

	a.track(s, true)
	a.giveDetails(s)
	s.close = sync.OnceValue(func() error {
		a.track(s, false)
		s.Gate.Close()
		defer s.Vault.Forget()
		return s.Journal.Close()
	})
	return s, nil
}

// Close ends the session and forgets its sensitive values. A browser that it does not own stays open, with its tabs.
func (s *Session) Close() error { return s.close() }

// UseBrowser goes on in another browser once the session's own has closed. Its conversation, private values, budget
// and orders stay.
func (s *Session) UseBrowser(b *browser.Browser) {
	s.Browser = b
	s.Gate.UseBrowser(b)
}

// ModelName implements agent.Models.
func (s *Session) ModelName() string { return s.app.ModelName() }

// ModelClient implements agent.Models. From here on the session scrubs the model's key.
func (s *Session) ModelClient(ctx context.Context) (*model.Client, error) {
	config, err := s.app.ModelConfig(ctx)
	if err != nil {
		return nil, err
	}
	s.Vault.Hide(config.Key)
	return s.app.models.clientFor(config), nil
}

func (a *App) track(s *Session, live bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if live {
		a.sessions[s] = true
	} else {
		delete(a.sessions, s)
	}
}

// lastHandle gives the highest handle number in the events, so that a continued session does not reuse one.
func lastHandle(events []journal.Event) (last int) {
	for _, event := range events {
		line, _ := event.MarshalJSON()
		last = max(last, vault.LastNumber(string(line)))
	}
	return last
}

func (a *App) liveSessions() []*Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Keys(a.sessions))
}

func (a *App) liveSession(id string) *Session {
	a.mu.Lock()
	defer a.mu.Unlock()
	for s := range a.sessions {
		if s.ID == id {
			return s
		}
	}
	return nil
}
