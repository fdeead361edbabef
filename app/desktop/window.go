//go:build desktop || dev || bindings

package desktop

import (
	"context"
	"os"
	goruntime "runtime"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"chaperone/app/companion"
	"chaperone/browser"
	"chaperone/storage"
)

// window is the companion.Window that Wails draws.
type window struct {
	store *storage.Store
	// started is closed once ctx, which stands for the native window in Wails' calls, is set.
	started chan struct{}
	ctx     context.Context
	// leaving is set when the window may close without asking.
	leaving atomic.Bool
	// canNotify connects to the desktop's notifications when the first is due.
	canNotify func() bool

	mu     sync.Mutex
	place  place
	screen size
	wide   bool
	// put is where the window was last put, and zero until it has been; left is where it was before.
	put, left browser.Bounds
}

func newWindow(store *storage.Store) (*window, error) {
	w := &window{store: store, started: make(chan struct{}), place: firstPlace, screen: size{wideWidth, tallest + frame}}
	w.canNotify = sync.OnceValue(func() bool {
		if runtime.InitializeNotifications(w.native()) != nil {
			return false
		}
		allowed, _ := runtime.RequestNotificationAuthorization(w.native())
		return allowed
	})
	return w, store.Setting(placeSetting, &w.place)
}

func (w *window) start(ctx context.Context) {
	w.ctx = ctx
	close(w.started)
}

func (w *window) native() context.Context {
	<-w.started
	return w.ctx
}

// show puts the window where it was last time.
func (w *window) show() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.move()
	runtime.WindowShow(w.native())
}

func (w *window) Widen(wide bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	movable := wide != w.wide && w.notePlace()
	w.wide = wide
	if movable {
		w.move()
	}
}

func (w *window) move() {
	screens, _ := runtime.ScreenGetAll(w.native())
	for _, screen := range screens {
		if screen.IsCurrent {
			w.screen = size{screen.Size.Width, screen.Size.Height}
		}
	}
	to := w.place.on(w.screen, w.wide)
	w.left, w.put = w.put, to
	onMainThread(func() { runtime.WindowSetSize(w.native(), to.Width, to.Height) })
	runtime.WindowSetPosition(w.native(), to.X, to.Y)
}

// notePlace takes over where the person has put the window. It reports false for one that is maximised or not shown.
func (w *window) notePlace() bool {
	if w.put == (browser.Bounds{}) || !runtime.WindowIsNormal(w.native()) {
		return false
	}
	var now browser.Bounds
	now.X, now.Y = runtime.WindowGetPosition(w.native())
	now.Width, now.Height = runtime.WindowGetSize(w.native())
	if now.Width == w.left.Width && now.Width != w.put.Width {
		return true // the window manager has not caught up
	}
	w.place = w.place.movedTo(w.put, now, w.wide)
	w.put = now
	return true
}

func (w *window) rememberPlace() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.notePlace()
	return w.store.SetSetting(placeSetting, w.place)
}

func (w *window) Beside() *browser.Bounds {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.place.beside(w.screen)
}

// Raise needs other calls on each system. Unminimising presents the window on Linux, only takes it out of the Dock on
// macOS, and would undo a maximise on Windows, where showing a window restores it if need be.
func (w *window) Raise() {
	if goruntime.GOOS != "windows" {
		runtime.WindowUnminimise(w.native())
	}
	if goruntime.GOOS != "linux" {
		runtime.WindowShow(w.native())
	}
}

// Attend's notification says nothing of the card, as the desktop may keep it or show it on a locked screen.
func (w *window) Attend() {
	w.Raise()
	if w.canNotify() {
		// The raised window says the same, so a desktop that shows no notifications loses little.
		_ = runtime.SendNotification(w.native(), runtime.NotificationOptions{
			ID: "card", Title: "Chaperone is waiting for you", Body: "Nothing happens until you decide.",
		})
	}
}

func (w *window) SaveFile(name string) (string, error) {
	home, _ := os.UserHomeDir() // without one, the dialog picks its own folder
	return runtime.SaveFileDialog(w.native(), runtime.SaveDialogOptions{Title: "Export", DefaultDirectory: home, DefaultFilename: name})
}

func (w *window) OpenFile(title, pattern string) (string, error) {
	filters := []runtime.FileFilter{{DisplayName: pattern, Pattern: pattern}}
	return runtime.OpenFileDialog(w.native(), runtime.OpenDialogOptions{Title: title, Filters: filters})
}

func (w *window) Quit() {
	w.leaving.Store(true)
	runtime.Quit(w.native())
}

func (w *window) send(command companion.Command) { runtime.EventsEmit(w.native(), "command", command) }
