//go:build !(desktop || dev || bindings)

package desktop

import (
	"os"

	"chaperone/app"
)

// Prepare replaces this process with the window's program, which gets the same arguments. Call it before anything is
// opened or read. It returns only if that program cannot be started.
func Prepare() error {
	self, err := os.Executable()
	if err != nil {
		return errNoWindow
	}
	return becomeWindowProgram(self, os.Args)
}

// Run fails: this build has no window.
func Run(*app.App, Options) error { return errNoWindow }
