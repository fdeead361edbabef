package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"chaperone/app"
)

// windowProgram is the same program built with its window. It is a file of its own so that the commands start on a
// machine that has no GTK, and spend no memory on it.
const windowProgram = "chaperone-window"

var errNoWindow = fmt.Errorf("%w: this build has no window, and %s is not beside it: build both with build/run, "+
	"or use a command such as `chaperone run`", app.ErrSetup, windowProgram)

// becomeWindowProgram replaces this process with the window's program that lies beside the program at self, or beside
// the one that self links to. It returns only if there is none, or if it cannot be started.
func becomeWindowProgram(self string, args []string) error {
	self, err := filepath.EvalSymlinks(self)
	// A build without a window that has the window's name would start itself for ever.
	if err != nil || filepath.Base(self) == windowProgram {
		return errNoWindow
	}
	program := filepath.Join(filepath.Dir(self), windowProgram)
	if _, err := os.Stat(program); err != nil {
		return errNoWindow
	}
	err = syscall.Exec(program, args, os.Environ())
	return fmt.Errorf("%w: cannot start %s: %w", app.ErrSetup, program, err)
}
