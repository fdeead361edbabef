package model_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"chaperone/agent/model"
)

// startAimock runs @copilotkit/aimock, whose authors read the two APIs apart from us, and gives its address.
func startAimock(t *testing.T) string {
	if _, err := os.Stat("testdata/node_modules"); err != nil {
		t.Skip("run npm ci in agent/model/testdata, as build/test does")
	}
	command := exec.CommandContext(t.Context(), "node", "testdata/node_modules/.bin/llmock", "--port", "0", "--host", "127.0.0.1",
		"--chunk-size", "3", "--fixtures", "testdata/aimock.json")
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text()); address != "" {
			return address
		}
	}
	t.Fatal("aimock ended without listening")
	return ""
}

func TestAgainstAimock(t *testing.T) {
	address := startAimock(t)
	for _, api := range []string{"chat/completions", "responses"} {
		t.Run(api, func(t *testing.T) {
			t.Parallel()
			client := model.New(model.Config{BaseURL: address + "/v1/" + api, Key: "mock", Model: "some-model"})
			ask := func(text string) model.Request {
				return model.Request{System: "Shop.", Messages: []model.Message{{Role: model.User, Text: text}},
					Tools: []model.Tool{{Name: "search", Schema: model.Simplify(json.RawMessage(`{"properties":{"query":{"type":"string"}}}`))}}}
			}

			request := ask("find both")
			reply, err := client.Complete(t.Context(), request, model.Progress{})
			calls := reply.Message.Calls
			if err != nil || len(calls) != 2 || calls[0].Arguments != `{"query":"tent"}` || calls[1].Arguments != `{"query":"Töpfe"}` {
				t.Fatalf("got %+v, %v", calls, err)
			}
			request.Messages = append(request.Messages, reply.Message,
				model.Message{Role: model.ToolResult, CallID: calls[0].ID, Text: "one"}, model.Message{Role: model.ToolResult, CallID: calls[1].ID, Text: "two"})
			var deltas []string
			reply, err = client.Complete(t.Context(), request, model.Progress{Text: func(delta string) { deltas = append(deltas, delta) }})
			if err != nil || reply.Message.Text != "Found both." || len(deltas) < 2 || strings.Join(deltas, "") != "Found both." {
				t.Errorf("got %q in %q, %v", reply.Message.Text, deltas, err)
			}
			if reply.InputTokens != 120 || reply.OutputTokens != 7 {
				t.Errorf("counted %d and %d tokens", reply.InputTokens, reply.OutputTokens)
			}

			for text, want := range map[string]error{"wrong key": model.ErrSetup, "too long": model.ErrContextFull} {
				if _, err := client.Complete(t.Context(), ask(text), model.Progress{}); !errors.Is(err, want) {
					t.Errorf("%s: got %v", text, err)
				}
			}
			if err := client.Check(t.Context()); err != nil {
				t.Error(err)
			}
			if names, err := client.Models(t.Context()); err != nil || len(names) == 0 {
				t.Errorf("got the models %v, %v", names, err)
			}
		})
	}
}
