package browsertest

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Site is a web server on loopback that ends with the test.
type Site struct {
	URL string // its origin, such as http://127.0.0.1:4321

	mu       sync.Mutex
	routes   map[string]http.HandlerFunc
	requests []string
}

// Serve serves a page at "/". A path that was given nothing gets an empty page.
func Serve(t testing.TB, html string) *Site {
	t.Helper()
	s := &Site{routes: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s.Page("/", html)
}

// On gives the site's origin under another host: "localhost" is another site
// than 127.0.0.1, and a name that ends in ".test" is plain, insecure http.
func (s *Site) On(host string) string { return strings.Replace(s.URL, "127.0.0.1", host, 1) }

// Page serves HTML at a path.
func (s *Site) Page(path, html string) *Site {
	return s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, html) })
}

// Handle serves a path with a handler. The content type is HTML unless it sets another.
func (s *Site) Handle(path string, handler http.HandlerFunc) *Site {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[path] = handler
	return s
}

// Requests lists what has reached the site, each as "METHOD /path?query".
func (s *Site) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Ran lists the inputs, as JSON, with which a Tool has run.
func (s *Site) Ran(name string) (inputs []string) {
	for _, request := range s.Requests() {
		if path, ok := strings.CutPrefix(request, "GET /ran/"+name+"?"); ok {
			inputs = append(inputs, httptest.NewRequest(http.MethodGet, "/?"+path, nil).FormValue("input"))
		}
	}
	return inputs
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Method+" "+r.RequestURI)
	handler := s.routes[r.URL.Path]
	s.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if handler == nil {
		_, _ = io.WriteString(w, Page(""))
		return
	}
	handler(w, r)
}

// Tool is a tool for Page. All but Name is optional.
type Tool struct {
	Name, Title, Description string
	Hints                    string // the members of its annotations: "readOnlyHint: true"
	Schema                   string // its inputSchema, as JSON
	Execute                  string // a function: "async (input, { signal }) => 1"
}

// Script is a statement that registers the tool. The tool tells its site each
// time it runs (see Site.Ran), and stops.NAME.abort() removes it.
func (t Tool) Script() string {
	return fmt.Sprintf(`await document.modelContext.registerTool({
  name: %[1]s, title: %[2]s || undefined, description: %[3]s, annotations: { %[4]s }, inputSchema: %[5]s,
  async execute(input, options) {
    await fetch("/ran/" + %[1]s + "?input=" + encodeURIComponent(JSON.stringify(input)), { cache: "no-store" }).catch(() => {});
    return (%[6]s)(input, options);
  },
}, { signal: (stops[%[1]s] = new AbortController()).signal });
`, quote(t.Name), quote(t.Title), quote(cmp.Or(t.Description, "A tool of this page.")), t.Hints,
		cmp.Or(t.Schema, `{"type":"object","properties":{}}`), cmp.Or(t.Execute, `() => "done"`))
}

// Page is a whole document with this body, which registers the tools.
func Page(body string, tools ...Tool) string {
	var script strings.Builder
	for _, tool := range tools {
		script.WriteString(tool.Script())
	}
	return `<!doctype html><meta charset="utf-8"><title>Test shop</title><link rel="icon" href="data:,"><script>stops = {}</script>` +
		body + "\n<script type=module>" + script.String() + "</script>"
}
