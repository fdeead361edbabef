package local_test

import (
	"os"
	"path/filepath"
	"testing"

	"chaperone/agent/model/local"
)

func modelFile(t *testing.T, content string) string {
	file := filepath.Join(t.TempDir(), "Mein Modell 1.7B.gguf")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFileThatIsNoModelIsNamedForWhatItIs(t *testing.T) {
	for file, words := range map[string]string{
		t.TempDir():                "is not a file",
		t.TempDir() + "/gone.gguf": "there is no file",
		modelFile(t, ""):           "is empty",
		modelFile(t, "version https://git-lfs.github.com/spec/v1\n"): "Git LFS pointer",
		modelFile(t, "\ufeff\r\n<!doctype html>"):                    "a web page",
		modelFile(t, "\x20\x01\x00\x00\x00\x00\x00\x00{\"a\":"):      "safetensors",
		modelFile(t, "\x3c\x01\x00\x00\x00\x00\x00\x00{\"a\":"):      "safetensors",
		modelFile(t, "PK\x03\x04"):                                   "not a GGUF file",
	} {
		wantError(t, local.CheckFile(file), words)
	}
	if err := local.CheckFile(modelFile(t, "GGUF\x03\x00\x00\x00")); err != nil {
		t.Error(err)
	}
}
