//go:build !(desktop || dev || bindings)

package desktop

import (
	"fmt"

	"chaperone/app"
)

// Run fails: this build has no window.
func Run(*app.App, Options) error {
	return fmt.Errorf("%w: this build has no window: build it with build/run, or use a command such as `chaperone run`", app.ErrSetup)
}
