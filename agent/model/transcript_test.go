package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
)

const testKey = "sk-test-4f1d9c27b6"

// TestTranscripts plays testdata/transcripts to a client whose network is a function, on a fake clock.
// A file holds cases that each start with "== name". Their lines are:
//
//	# a note
//	@ address|model|key VALUE   the Config
//	@ user TEXT                 the person says more before the next Complete
//	@ foreign                   another model has already made a call in this conversation
//	@ text                      the tools are known to need listing as text
//	@ discourage TOOL           the request discourages a tool
//	@ long                      the conversation and a tool's description are long
//	> METHOD URL                the next request, followed by checks of it:
//	> PATH JSON|absent          a value in its body, by gjson path; "|@bytes" gives a string's length
//	> Name: VALUE               a header
//	< STATUS                    the answer, followed by "< Name: VALUE" and by its body.
//	= OUTCOME                   what Complete reports. Each call in the reply then gets an empty result.
//
// In a body each "data:" or comment line is followed by a blank one, unless it ends in a backslash, which cuts it short.
func TestTranscripts(t *testing.T) {
	gjson.AddModifier("bytes", func(value, _ string) string { return strconv.Itoa(len(gjson.Parse(value).Str)) })
	files, err := filepath.Glob("testdata/transcripts/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, script := range strings.Split("\n"+string(text), "\n== ")[1:] {
			lines := strings.Split(strings.TrimSpace(script), "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+lines[0], func(t *testing.T) {
				synctest.Test(t, (&transcript{lines: lines[1:]}).play)
			})
		}
	}
}

type transcript struct{ lines []string }

// next takes the next line if it has the prefix.
func (s *transcript) next(prefix string) (string, bool) {
	for len(s.lines) > 0 && (s.lines[0] == "" || s.lines[0][0] == '#') {
		s.lines = s.lines[1:]
	}
	if len(s.lines) == 0 || !strings.HasPrefix(s.lines[0], prefix) {
		return "", false
	}
	line := s.lines[0][len(prefix):]
	s.lines = s.lines[1:]
	return line, true
}

func (s *transcript) all(prefix string) (lines []string) {
	for line, ok := s.next(prefix); ok; line, ok = s.next(prefix) {
		lines = append(lines, line)
	}
	return lines
}

func (s *transcript) play(t *testing.T) {
	config, request := Config{BaseURL: "http://model.test/v1", Key: testKey, Model: "some-model"}, shoppingRequest()
	var client *Client
	for len(s.lines) > 0 && !t.Failed() {
		for _, line := range s.all("@ ") {
			direct(t, line, &config, &request)
		}
		if client == nil || client.config != config {
			client = clientOn(config, func(r *http.Request) (*http.Response, error) { return s.answer(t, r), nil })
		}
		reply, got := outcome(t, client, request)
		if want := strings.Join(s.all("= "), "\n"); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
		request.Messages = append(request.Messages, reply)
		for _, call := range reply.Calls {
			request.Messages = append(request.Messages, Message{Role: ToolResult, CallID: call.ID})
		}
	}
}

func direct(t *testing.T, line string, config *Config, request *Request) {
	switch name, value, _ := strings.Cut(line, " "); name {
	case "address":
		config.BaseURL = value
	case "model":
		config.Model = value
	case "key":
		config.Key = value
	case "user":
		request.Messages = append(request.Messages, Message{Role: User, Text: value})
	case "foreign":
		request.Messages = append(request.Messages,
			Message{Role: Assistant, Calls: []Call{{ID: "toolu_01.foreign", Name: "get_cart", Arguments: "{}"}}},
			Message{Role: ToolResult, CallID: "toolu_01.foreign", Text: "empty"})
	case "text":
		config.ToolsAsText = true
	case "discourage":
		request.Discouraged = []string{value}
	case "long":
		request.Messages[0].Text = strings.Repeat("tent ", 6000)
		request.Tools[0].Description = strings.Repeat("é", 1000)
	default:
		t.Fatalf("unknown line @ %s", line)
	}
}

func (s *transcript) answer(t *testing.T, r *http.Request) *http.Response {
	if want, _ := s.next("> "); want != r.Method+" "+r.URL.String() {
		t.Fatalf("the request is %s %s, want %q", r.Method, r.URL, want)
	}
	sent, _ := io.ReadAll(r.Body)
	for _, check := range s.all("> ") {
		path, want, _ := strings.Cut(check, " ")
		got := gjson.GetBytes(sent, path).Raw
		if name, header := strings.CutSuffix(path, ":"); header {
			got = r.Header.Get(name)
		}
		got = cmp.Or(got, "absent")
		if got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	head := s.all("< ")
	status, _ := strconv.Atoi(head[0])
	var body strings.Builder
	for ; len(s.lines) > 0 && !strings.ContainsAny(s.lines[0][:min(1, len(s.lines[0]))], ">=#"); s.lines = s.lines[1:] {
		line, cut := strings.CutSuffix(s.lines[0], `\`)
		body.WriteString(line)
		if !cut {
			body.WriteString("\n")
		}
		if !cut && (strings.HasPrefix(line, "data:") || strings.HasPrefix(line, ":")) {
			body.WriteString("\n")
		}
	}
	return respond(status, strings.NewReader(body.String()), head[1:]...)
}

// outcome runs Complete and writes down all that its caller learns.
func outcome(t *testing.T, client *Client, request Request) (Message, string) {
	var lines []string
	streamed := ""
	reply, err := client.Complete(t.Context(), request, Progress{
		Text: func(delta string) { streamed += delta },
		Wait: func(d time.Duration, reason string) {
			streamed, lines = "", append(lines, fmt.Sprintf("wait %s: %s", d, reason))
		},
	})
	switch {
	case errors.Is(err, ErrSetup):
		lines = append(lines, "setup: "+err.Error())
	case errors.Is(err, ErrContextFull):
		lines = append(lines, "full: "+strings.TrimSuffix(err.Error(), ": "+moreRoom))
	case err != nil:
		lines = append(lines, "error: "+err.Error())
	case streamed != reply.Message.Text:
		t.Errorf("streamed %q, but the reply says %q", streamed, reply.Message.Text)
	}
	if reply.Message.Text != "" {
		lines = append(lines, "text "+reply.Message.Text)
	}
	ids := map[string]bool{"": true}
	for _, call := range reply.Message.Calls {
		if ids[call.ID] {
			t.Errorf("the id %q is empty or repeated", call.ID)
		}
		ids[call.ID], lines = true, append(lines, "call "+call.Name+" "+call.Arguments)
	}
	if reply.InputTokens > 0 {
		lines = append(lines, fmt.Sprintf("tokens %d %d", reply.InputTokens, reply.OutputTokens))
	}
	return reply.Message, strings.Join(lines, "\n")
}

func shoppingRequest() Request {
	return Request{System: "Shop.", Messages: []Message{{Role: User, Text: "Find a tent."}}, Tools: []Tool{
		{"search", "Find products.", json.RawMessage(`{"type":"object","properties":{"query":{"type":"string","enum":["tent","stove"]}}}`)},
		{"get_cart", "Read the cart.", nil},
	}}
}

// network stands in for every server, so that no test opens a connection to a provider.
type network func(*http.Request) (*http.Response, error)

func (n network) RoundTrip(r *http.Request) (*http.Response, error) { return n(r) }

func clientOn(config Config, n network) *Client {
	client := New(config)
	client.http.Transport = n
	return client
}

func respond(status int, body io.Reader, headers ...string) *http.Response {
	response := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(body)}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		response.Header.Set(name, value)
	}
	return response
}
