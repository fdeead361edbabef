// Package local runs a model on this computer: it downloads a GGUF file, and serves one on loopback with
// Ollama or llama.cpp's llama-server. It installs no program, and does not know where the app keeps its files.
package local

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Model is a file on Hugging Face, with all that the person should know before it is downloaded.
type Model struct {
	Name string `json:"name"`
	// Page is the model's page, and URL the file at a fixed revision.
	Page    string `json:"page"`
	URL     string `json:"url"`
	Licence string `json:"licence"`
	Bytes   int64  `json:"bytes"`
	// Memory is roughly how many bytes of RAM it takes while it runs.
	Memory int64  `json:"memory"`
	SHA256 string `json:"sha256"`
}

// Default is openly licensed, fits a laptop with 8 GB, and needs no graphics card. docs/models.md has
// its results. HF_ENDPOINT names a mirror, as it does for Hugging Face's own tools.
func Default() Model {
	page := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/ggml-org/SmolLM3-3B-GGUF"
	return Model{
		Name:    "SmolLM3 3B",
		Page:    page,
		URL:     page + "/resolve/4965cb60b150737b68a0408c36aeefb65078f894/SmolLM3-Q4_K_M.gguf",
		Licence: "Apache-2.0",
		Bytes:   1_915_305_312,
		Memory:  3_500_000_000,
		SHA256:  "8334b850b7bd46238c16b0c550df2138f0889bf433809008cc17a8b05761863e",
	}
}

// Path is where Download puts the model in folder.
func (m Model) Path(folder string) string { return filepath.Join(folder, path.Base(m.URL)) }

// Downloaded reports whether the whole model is in folder. It gets its name only once it has been checked.
func (m Model) Downloaded(folder string) bool {
	info, err := os.Stat(m.Path(folder))
	return err == nil && info.Size() == m.Bytes
}

// CheckFile says why a file cannot be a model, naming what people often pick by mistake.
func CheckFile(file string) error {
	const advice = "choose a model file that ends in .gguf"
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no file %q: %s", file, advice)
	case err != nil:
		return fmt.Errorf("cannot read the model: %w", err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%q is not a file: %s", file, advice)
	}
	f, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("cannot read the model: %w", err)
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, 64))
	if err != nil {
		return fmt.Errorf("cannot read the model: %w", err)
	}
	switch head := string(start); {
	case strings.HasPrefix(head, "GGUF"):
		return nil
	case head == "":
		return fmt.Errorf("%q is empty: download the model again", file)
	case strings.HasPrefix(head, "version https://git-lfs"):
		return fmt.Errorf("%q is a Git LFS pointer, not the GGUF file itself: run git lfs pull, or download the model again", file)
	case len(head) > 8 && head[7:9] == "\x00{":
		return fmt.Errorf("%q is a safetensors file, not a GGUF file: download a GGUF version of the model", file)
	case strings.HasPrefix(strings.TrimLeft(head, "\ufeff \t\r\n"), "<"):
		return fmt.Errorf("%q is a web page, not a GGUF file: use the download link on the model's page", file)
	}
	return fmt.Errorf("%q is not a GGUF file: %s", file, advice)
}
