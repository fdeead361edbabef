package companion

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnExportThatFailsLeavesTheOlderFile(t *testing.T) {
	s := newStage(t)
	s.window.savePath = filepath.Join(t.TempDir(), "tent.jsonl")
	s.must(os.WriteFile(s.window.savePath, []byte("older"), 0o600))
	path, err := s.Export("no-such-session", "jsonl")
	content, _ := os.ReadFile(s.window.savePath)
	if err == nil || path != "" || string(content) != "older" {
		t.Errorf("got %q, %v, and the file holds %q", path, err, content)
	}
}
