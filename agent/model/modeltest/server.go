// Package modeltest is a scripted model on a loopback port, for tests. It speaks Chat Completions, and refuses
// what hosted providers refuse. It knows nothing of pages: a script names functions as they are offered.
//
//	server := modeltest.New(t, modeltest.Call("search_products", `{"query":"tent"}`), modeltest.Say("Found one."))
//	client := model.New(server.Config())
package modeltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"chaperone/agent/model"
)

// The model's name, and the key that the server expects.
const (
	Model = "scripted"
	Key   = "modeltest-key-51c07e"
)

// Server answers each request with the next step of its script, and with the text "Done." after the last.
type Server struct {
	// URL is the base address, ending in /v1.
	URL string

	t        testing.TB
	mu       sync.Mutex
	steps    []Step
	requests []Request
}

// New starts a server that stops with the test. A request that a hosted provider would refuse fails the test.
func New(t testing.TB, steps ...Step) *Server {
	t.Helper()
	s := &Server{t: t, steps: steps}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", s.complete)
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"object":"list","data":[{"id":"`+Model+`","object":"model"}]}`)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Config points a client at the server.
func (s *Server) Config() model.Config { return model.Config{BaseURL: s.URL, Key: Key, Model: Model} }

// Env points the program at the server, in the form of exec.Cmd.Env.
func (s *Server) Env() []string {
	return []string{"OPENAI_BASE_URL=" + s.URL, "OPENAI_API_KEY=" + Key, "CHAPERONE_MODEL=" + Model}
}

// Add puts more steps at the end of the script.
func (s *Server) Add(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps = append(s.steps, steps...)
}

// Requests gives the requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Saw reports whether text was anywhere in any request, as it is or escaped for JSON.
func (s *Server) Saw(text string) bool {
	quoted, _ := json.Marshal(text)
	return slices.ContainsFunc(s.Requests(), func(r Request) bool {
		return strings.Contains(r.Body, text) || strings.Contains(r.Body, string(quoted[1:len(quoted)-1]))
	})
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The client has gone.
	}
	request := parse(string(body))
	if objection := Objection(request); objection != "" {
		s.t.Errorf("a hosted provider would refuse this request: %s", objection)
		Fail(http.StatusBadRequest, objection)(&Turn{ResponseWriter: w})
		return
	}
	s.mu.Lock()
	s.requests = append(s.requests, request)
	number, step := len(s.requests), Say("Done.")
	if len(s.steps) > 0 {
		step, s.steps = s.steps[0], s.steps[1:]
	}
	s.mu.Unlock()
	step(&Turn{ResponseWriter: w, Request: request, HTTP: r, number: number})
}
