package companion

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

// history gives all that is stored of all sessions.
func (s *stage) history() string {
	s.t.Helper()
	s.must(s.space.now().session.Journal.Flush())
	sessions, err := s.Sessions(storage.Filter{})
	s.must(err)
	var all strings.Builder
	for _, session := range sessions {
		s.must(journal.Export(&all, s.app.Store, session.ID))
	}
	return all.String()
}

// cookieSite sets the cookie that its address names, and shows in its title those that it was sent.
func cookieSite(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := r.URL.Query().Get("set"); name != "" {
			http.SetCookie(w, &http.Cookie{Name: name, Value: "1", HttpOnly: true})
		}
		// With a tool, the page is not waited for.
		fmt.Fprintf(w, "<title>cookies [%s]</title>%s", r.Header.Get("Cookie"), browsertest.Page("", browsertest.Tool{Name: "look"}))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (s *stage) awaitTitle(title string) {
	s.t.Helper()
	browsertest.Until(s.t, "the page is called "+title, func() bool { return s.space.now().session.Gate.Page().Title == title })
}

func TestADeletedSessionsSearchIsNotInTheNextOne(t *testing.T) {
	s := newStage(t, slices.Repeat([]modeltest.Step{modeltest.Say("Done.")}, 6)...)
	site := cookieSite(t)
	for how, remove := range map[string]func(id string) error{
		"while it is open": s.Delete,
		"in the window":    func(id string) error { return errors.Join(s.NewSession(false), s.Delete(id)) },
		"from a terminal":  func(id string) error { return errors.Join(s.NewSession(false), s.app.Store.Delete(id)) },
	} {
		s.must(s.NewSession(false))
		s.must(s.OpenPage(site + "/?q=marrowgate"))
		s.must(s.Send("Look."))
		s.must(remove(s.space.now().session.ID))
		s.must(s.Send("Look again."))
		if history := s.history(); strings.Contains(history, "marrowgate") || !strings.Contains(history, "Look again.") {
			t.Errorf("deleted %s: %s", how, history)
		}
	}
}

func TestAPrivateSessionHasABrowserOfItsOwn(t *testing.T) {
	s := newStage(t, modeltest.Say("Done."))
	site, other := cookieSite(t), cookieSite(t)
	s.must(s.OpenPage(site + "/?set=usual"))
	s.must(s.OpenPage(site + "/shop"))
	s.must(s.NewSession(true))
	s.awaitTitle("cookies []")
	s.must(s.UseSignIns())
	s.awaitTitle("cookies [usual=1]")
	s.must(s.OpenPage(other + "/?set=private"))
	private := s.space.now().browser

	s.must(s.NewSession(false))
	s.must(s.Send("Look."))
	s.must(s.OpenPage(site + "/again"))
	s.awaitTitle("cookies [usual=1]")
	if history := s.history(); isOpen(private) || strings.Contains(history, other) {
		t.Errorf("its browser is open: %t; %s", isOpen(private), history)
	}
}
