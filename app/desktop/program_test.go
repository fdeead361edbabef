//go:build unix

package desktop

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/app"
)

// install writes files into a new folder, each of which prints its arguments.
func install(t *testing.T, modes map[string]os.FileMode) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for name, mode := range modes {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\nprintf '%s|' \"${0##*/}\" \"$@\"\n"), mode); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestTheProgramWithTheWindowIsStartedAlsoThroughALink(t *testing.T) {
	const selfVariable = "PROGRAM_UNDER_TEST"
	if self := os.Getenv(selfVariable); self != "" { // This is the child process, which is to be replaced.
		t.Fatal(becomeWindowProgram(self, []string{"chaperone", "--url", "a b"}))
	}
	link := filepath.Join(t.TempDir(), "chaperone")
	if err := os.Symlink(filepath.Join(install(t, map[string]os.FileMode{"chaperone": 0o700, windowProgram: 0o700}), "chaperone"), link); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), selfVariable+"="+link)
	if out, err := child.CombinedOutput(); err != nil || string(out) != "chaperone-window|--url|a b|" {
		t.Errorf("it ended with %v, and printed %q", err, out)
	}
}

func TestAMissingOrBrokenWindowProgramIsASetUpError(t *testing.T) {
	for _, c := range []struct {
		self  string
		files map[string]os.FileMode
		want  string
	}{
		{"chaperone", map[string]os.FileMode{"chaperone": 0o700}, "is not beside it"},
		{windowProgram, map[string]os.FileMode{windowProgram: 0o600}, "this build has no window"},
		{"chaperone", map[string]os.FileMode{"chaperone": 0o700, windowProgram: 0o600}, "permission denied"},
	} {
		err := becomeWindowProgram(filepath.Join(install(t, c.files), c.self), nil)
		if !errors.Is(err, app.ErrSetup) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s among %v gave %v", c.self, c.files, err)
		}
	}
}
