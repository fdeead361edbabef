//go:build unix

package local_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
)

// playOllama loads a file that is linked into its store, and lists as its models its home and what it was given.
func playOllama() {
	store := os.Getenv("OLLAMA_MODELS")
	_ = os.Mkdir(filepath.Join(store, "blobs"), 0o700)
	var created struct {
		Files    map[string]string
		Template string
	}
	http.HandleFunc("/api/version", func(http.ResponseWriter, *http.Request) {})
	http.HandleFunc("/api/create", func(_ http.ResponseWriter, r *http.Request) { _ = json.NewDecoder(r.Body).Decode(&created) })
	http.HandleFunc("/api/show", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"template":"{{ .Prompt }}"}`) })
	http.HandleFunc("/api/generate", func(w http.ResponseWriter, _ *http.Request) {
		content, _ := os.ReadFile(filepath.Join(store, "blobs", strings.Replace(created.Files["model.gguf"], ":", "-", 1)))
		if string(content) != "GGUF" {
			http.Error(w, `{"error":"unable to load model"}`, http.StatusInternalServerError)
		}
	})
	http.HandleFunc("/v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data":[{"id":%q},{"id":%q}]}`, os.Getenv("HOME"), "no cloud "+os.Getenv("OLLAMA_NO_CLOUD")+" "+created.Template)
	})
	panic(http.ListenAndServe(os.Getenv("OLLAMA_HOST"), nil))
}

func TestOllamaRunsApartFromThePersonsOwnAndLeavesNothing(t *testing.T) {
	install(t, "ollama")
	if program, _ := local.Find(); filepath.Base(program) != "ollama" {
		t.Skip("an installed engine comes first:", program)
	}
	t.Setenv("OLLAMA_HOST", "127.0.0.1:1")
	t.Setenv("OLLAMA_MODELS", t.TempDir())
	file := modelFile(t, "GGUF")
	server, err := local.Start(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	listed, err := model.New(server.Config).Models(t.Context())
	server.Stop()
	if err != nil || !strings.HasPrefix(listed[1], "no cloud 1 {{ range .Messages }}") {
		t.Fatal(listed, err)
	}
	if _, err := os.Stat(listed[0]); err == nil || local.CheckFile(file) != nil {
		t.Errorf("its home %s is still there, or the model has gone", listed[0])
	}
	_, err = local.Start(t.Context(), modelFile(t, "GGUF damaged"))
	wantError(t, err, "unable to load model")
}
