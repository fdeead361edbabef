//go:build desktop || dev || bindings

package desktop

import (
	"context"
	"crypto/sha256"
	_ "embed" // for the icon
	"errors"
	"fmt"
	"os"
	"os/signal"
	goruntime "runtime"
	"sync"
	"syscall"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"

	"chaperone/agent/model"
	"chaperone/app"
	"chaperone/app/companion"
	"chaperone/app/demo"
	"chaperone/frontend"
)

//go:embed icon.png
var icon []byte

// shopPort is where the practice shops listen if they can, so that their rules and recordings keep their origin.
const shopPort = 47810

// inspectors are the variables that open the web view to remote control. It asks for no password, so whoever reached
// it could answer a card.
var inspectors = []string{"WEBKIT_INSPECTOR_SERVER", "WEBKIT_INSPECTOR_HTTP_SERVER", "WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS"}

var errNoDisplay = fmt.Errorf("%w: there is no display for the window: start it on a desktop, "+
	"or use a command such as `chaperone run --headless`", app.ErrSetup)

// Prepare has nothing to do in a build that has the window.
func Prepare() error { return nil }

// Run shows the window until the person closes it. It must be called on the main goroutine.
func Run(a *app.App, o Options) error {
	for _, name := range inspectors {
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	shops, err := demo.Start(demo.Options{Port: shopPort})
	if err != nil {
		return err
	}
	defer shops.Close()
	if o.Demo {
		o.URL = shops.Main
	}
	return run(a, companion.Options{
		URL: o.URL, Serve: o.Serve, Browser: o.Browser, Session: o.Session,
		Shops: named(shops), LocalServers: model.LocalPresets(),
	})
}

func named(shops *demo.Shops) []companion.Shop {
	return []companion.Shop{{Name: "Northpine", URL: shops.Main}, {Name: "Fellgate", URL: shops.Second}}
}

func run(a *app.App, o companion.Options) (err error) {
	if goruntime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errNoDisplay
	}
	w, err := newWindow(a.Store)
	if err != nil {
		return err
	}
	intents, control, err := companion.New(a, w, o)
	if err != nil {
		return err
	}
	defer func() {
		// Wails panics when the display that is named does not answer.
		if cause := recover(); fmt.Sprint(cause) == "failed to init GTK" {
			err = errNoDisplay
		} else if cause != nil {
			panic(cause)
		}
		err = errors.Join(err, control.Close())
	}()

	open := sync.OnceFunc(func() {
		w.show()
		control.Start()
	})
	return wails.Run(&options.App{
		Title:       "Chaperone",
		Width:       w.place.Narrow,
		Height:      w.place.Height,
		MinWidth:    minWidth,
		MinHeight:   minHeight,
		StartHidden: true,
		AssetServer: &assetserver.Options{Assets: frontend.Files},
		Bind:        []any{intents},
		Menu:        menus(w, intents.Stop),
		OnStartup: func(ctx context.Context) {
			w.start(ctx)
			quitOnSignal(w)
		},
		OnDomReady: func(context.Context) { open() },
		OnBeforeClose: func(context.Context) (prevent bool) {
			if !w.leaving.Load() && control.MidPurchase() {
				w.Raise()
				w.send(companion.ConfirmQuit)
				return true
			}
			// A place that cannot be stored is no reason to stay open.
			_ = w.rememberPlace()
			return false
		},
		SingleInstanceLock: oneInstance(a, w, o),
		DragAndDrop:        &options.DragAndDrop{DisableWebViewDrop: true},
		Linux:              &linux.Options{Icon: icon, ProgramName: "chaperone", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:                &mac.Options{}, // Without any, Wails turns the zoom button off.
	})
}

// oneInstance makes a second start on the same data folder raise the first window. A window that serves a client
// is that client's own.
func oneInstance(a *app.App, w *window, o companion.Options) *options.SingleInstanceLock {
	if o.Serve != nil {
		return nil
	}
	return &options.SingleInstanceLock{
		UniqueId:               fmt.Sprintf("chaperone-%.8x", sha256.Sum256([]byte(a.Home))),
		OnSecondInstanceLaunch: func(options.SecondInstanceData) { w.Raise() },
	}
}

// quitOnSignal closes the window without asking, as at a log-out no one is there to answer. It takes the signals over
// from Wails, which would ask. A second signal ends the program, since an open file chooser holds the window up.
func quitOnSignal(w *window) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	signals := make(chan os.Signal, 1)
	signal.Reset(endings...)
	signal.Notify(signals, endings...)
	go func() {
		<-signals
		signal.Stop(signals)
		w.Quit()
	}()
}
