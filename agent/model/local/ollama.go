package local

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/model"
)

// ollamaModel is the name under which Ollama serves the file.
const ollamaModel = "chaperone"

// chatML is the form of conversation that SmolLM, Qwen and many others are trained on. Ollama cannot run the template
// in a GGUF file, and knows only some older ones by sight, so this stands in for the rest. It has no place for tools,
// so the client lists them as text.
const chatML = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n"

// ollama runs a private Ollama, which shares no models, settings or port with one that the person runs.
type ollama struct {
	// folder is its home and its store of models, for one run.
	folder string
}

func (o ollama) command(program, _, address string) (*exec.Cmd, model.Config) {
	command := exec.Command(program, "serve")
	// The person's own settings for Ollama may come before or after ours: the last one wins.
	command.Env = slices.Concat([]string{"OLLAMA_CONTEXT_LENGTH=" + contextSize}, os.Environ(), []string{
		"OLLAMA_HOST=" + address, "OLLAMA_MODELS=" + o.folder, "HOME=" + o.folder, "USERPROFILE=" + o.folder,
		"OLLAMA_NO_CLOUD=1", "OLLAMA_ORIGINS=", "OLLAMA_DEBUG_LOG_REQUESTS=0", "OLLAMA_NUM_PARALLEL=1", "OLLAMA_KEEP_ALIVE=-1",
	})
	return command, model.Config{BaseURL: "http://" + address + "/v1", Model: ollamaModel}
}

func (ollama) readyPath() string { return "/api/version" }

// load makes the file known to Ollama by a link, so that its gigabytes are not copied, and has it read into memory.
func (o ollama) load(ctx context.Context, file, address string) error {
	// Ollama names a file by its checksum, but checks that only for uploads. The path's is enough for a store of one.
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(file)))
	link := filepath.Join(o.folder, "blobs", "sha256-"+id)
	if err := os.Symlink(file, link); err != nil && os.Link(file, link) != nil { // Windows lets few users make the first kind.
		return err
	}
	// Ollama's usual penalty for repetition makes a model misspell the ids that it should copy.
	create := map[string]any{"model": ollamaModel, "stream": false, "files": map[string]string{"model.gguf": "sha256:" + id},
		"parameters": map[string]any{"repeat_penalty": 1}}
	if _, err := post(ctx, address, "create", create); err != nil {
		return err
	}
	shown, err := post(ctx, address, "show", map[string]any{"model": ollamaModel})
	if err != nil {
		return err
	}
	if template := strings.TrimSpace(shown.Get("template").Str); template == "" || template == "{{ .Prompt }}" {
		create["template"] = chatML
		if _, err := post(ctx, address, "create", create); err != nil {
			return err
		}
	}
	_, err = post(ctx, address, "generate", map[string]any{"model": ollamaModel, "stream": false})
	return err
}

// post calls Ollama's own API.
func post(ctx context.Context, address, method string, body map[string]any) (gjson.Result, error) {
	text, err := json.Marshal(body)
	if err != nil {
		return gjson.Result{}, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/api/"+method, bytes.NewReader(text))
	if err != nil {
		return gjson.Result{}, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return gjson.Result{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.New(response.Status + ": " + gjson.GetBytes(answer, "error").Str)
	}
	return gjson.ParseBytes(answer), err
}
