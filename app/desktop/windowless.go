//go:build !(desktop || dev || bindings)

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

// Prepare replaces this process with the window's program, which gets the same arguments. Call it before anything is
// opened or read. It returns only if that program cannot be started.
func Prepare() error {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil || filepath.Base(self) == windowProgram {
		return errNoWindow
	}
	program := filepath.Join(filepath.Dir(self), windowProgram)
	if _, err := os.Stat(program); err != nil {
		return errNoWindow
	}
	return fmt.Errorf("%w: cannot start %s: %w", app.ErrSetup, program, syscall.Exec(program, os.Args, os.Environ()))
}

// Run fails: this build has no window.
func Run(*app.App, Options) error { return errNoWindow }
