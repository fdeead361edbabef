package model

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// serve starts a server that answers 200 with body at one path.
func serve(t *testing.T, path, body string) *httptest.Server {
	routes := http.NewServeMux()
	routes.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server
}

func TestDiscoverFindsOnlyModelServers(t *testing.T) {
	full := serve(t, "/v1/models", `{"data":[{"id":"b"},{"id":"models/a"},{"id":"b"}]}`).URL
	empty := serve(t, "/v1/models", `{"data":null}`).URL + "/v1"
	odd := serve(t, "/v1/models", `[{"id":"a","created":1.5,"permission":"all"}]`).URL + "/v1"
	gone := serve(t, "/", "")
	gone.Close()
	got := Discover(t.Context(), []Preset{
		{Name: "gone", BaseURL: gone.URL}, {Name: "full", BaseURL: full}, {Name: "empty", BaseURL: empty}, {Name: "odd", BaseURL: odd},
		{Name: "page", BaseURL: serve(t, "/", "<html>").URL}, {Name: "other", BaseURL: serve(t, "/", `{"ok":true}`).URL},
	})
	want := []Found{{"full", full, []string{"a", "b"}}, {"empty", empty, []string{}}, {"odd", odd, []string{"a"}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEachPresetListsItsModels(t *testing.T) {
	for _, preset := range Presets() {
		var sent *http.Request
		names, err := clientOn(Config{BaseURL: preset.BaseURL, Key: testKey}, func(r *http.Request) (*http.Response, error) {
			sent = r
			return respond(http.StatusOK, strings.NewReader(`{"data":[{"id":"m"}]}`)), nil
		}).Models(t.Context())
		if err != nil || len(names) != 1 || sent.URL.String() != preset.BaseURL+"/models" {
			t.Fatalf("%s: %v, %v from %s", preset.Name, names, err, sent.URL)
		}
		header, special := map[string]string{"Azure": "Api-Key", "Anthropic": "X-Api-Key"}[preset.Name]
		if !special {
			header = "Authorization"
		}
		if !strings.HasSuffix(sent.Header.Get(header), testKey) {
			t.Errorf("%s got no key in %s", preset.Name, header)
		}
	}
}

func TestAListOfModelsIsReadToItsLastPage(t *testing.T) {
	pages := map[string]string{"": `{"data":[{"id":"c"},{"id":"b"}],"has_more":true,"last_id":"b"}`, "after_id=b": `{"data":[{"id":"a"}],"has_more":false,"last_id":"a"}`}
	names, err := clientOn(Config{BaseURL: "https://model.test/v1"}, func(r *http.Request) (*http.Response, error) {
		return respond(http.StatusOK, strings.NewReader(pages[r.URL.RawQuery])), nil
	}).Models(t.Context())
	if diff := cmp.Diff([]string{"a", "b", "c"}, names); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestCheckSendsAResultAndFindsThatToolsAreIgnored(t *testing.T) {
	var last string
	client := clientOn(Config{BaseURL: "https://model.test/v1", Model: "m"}, func(r *http.Request) (*http.Response, error) {
		body, _ := io.ReadAll(r.Body)
		last = string(body)
		text := "About 200."
		if strings.Contains(last, "response_format") {
			text = `{"name":"get_price","arguments":{"product":"tent"}}`
		}
		return respond(http.StatusOK, strings.NewReader(`{"choices":[{"finish_reason":"stop","message":{"content":`+string(marshal(text))+`}}]}`)), nil
	})
	if err := client.Check(t.Context()); err != nil || !client.ToolsAsText() || !strings.Contains(last, "249 EUR") {
		t.Errorf("%v, and the last request was %s", err, last)
	}
}

func TestCheckWantsARealCall(t *testing.T) {
	reply := func(message string) string {
		return serve(t, "/chat/completions", `{"choices":[{"finish_reason":"stop","message":`+message+`}]}`).URL
	}
	calls := reply(`{"tool_calls":[{"function":{"name":"get_price","arguments":"{}"}}]}`)
	if err := New(Config{BaseURL: calls, Model: "m"}).Check(t.Context()); err != nil {
		t.Error(err)
	}
	for want, config := range map[string]Config{
		"did not call the test tool": {BaseURL: reply(`{"content":"About 200."}`), Model: "m"},
		"as plain text":              {BaseURL: reply(`{"content":"get_price(product=\"tent\")"}`), Model: "m"},
		"no model is set up":         {},
		"no model is named":          {BaseURL: calls},
		"cannot talk to":             {BaseURL: strings.Replace(calls, "http:", "https:", 1), Model: "m"},
		"characters that no key has": {BaseURL: calls, Key: "two\nlines", Model: "m"},
	} {
		if err := New(config).Check(t.Context()); !errors.Is(err, ErrSetup) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
