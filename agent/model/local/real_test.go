package local_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
)

func TestWithARealEngine(t *testing.T) {
	file := os.Getenv("CHAPERONE_TEST_GGUF")
	if file == "" {
		t.Skip("set CHAPERONE_TEST_GGUF to a chat model, and put llama-server or ollama on PATH")
	}
	t.Setenv("LLAMA_ARG_CTX_SIZE", "1024")
	t.Setenv("OLLAMA_CONTEXT_LENGTH", "1024")
	server, err := local.Start(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Stop()
	client := model.New(server.Config)
	ask := func(text string) model.Request {
		return model.Request{Messages: []model.Message{{Role: model.User, Text: text}}}
	}

	if names, err := client.Models(t.Context()); err != nil || len(names) != 1 {
		t.Errorf("got the models %q, %v", names, err)
	}
	if err := client.Check(t.Context()); err != nil {
		t.Error(err)
	}
	var deltas []string
	reply, err := client.Complete(t.Context(), ask("In one short sentence, what is a tent?"), model.Progress{Text: func(delta string) { deltas = append(deltas, delta) }})
	if err != nil || len(deltas) < 2 || strings.Join(deltas, "") != reply.Message.Text || reply.InputTokens == 0 || reply.OutputTokens < len(deltas) {
		t.Errorf("got %+v in %q, %v", reply, deltas, err)
	}
	if _, err := client.Complete(t.Context(), ask(strings.Repeat("tent peg ", 1500)), model.Progress{}); !errors.Is(err, model.ErrContextFull) {
		t.Errorf("a long request gave %v", err)
	}
	if stranger := server.Config; stranger.Key != "" {
		stranger.Key = "wrong"
		if err := model.New(stranger).Check(t.Context()); !errors.Is(err, model.ErrSetup) || !strings.Contains(err.Error(), "key") {
			t.Errorf("a wrong key gave %v", err)
		}
	}

	whole, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer whole.Close()
	start := make([]byte, 20<<20)
	if _, err := whole.Read(start); err != nil {
		t.Fatal(err)
	}
	_, err = local.Start(t.Context(), modelFile(t, string(start)))
	wantError(t, err, "could not load")
}
