//go:build desktop || dev || bindings

package desktop

import (
	goruntime "runtime"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"chaperone/app/companion"
)

// menus gives the menu bar. Stop goes straight to Go, so that it works whatever state the frontend is in.
func menus(w *window, stop func()) *menu.Menu {
	item := func(label string, key *keys.Accelerator, command companion.Command) *menu.MenuItem {
		return menu.Text(label, key, func(*menu.CallbackData) { w.send(command) })
	}
	ctrl := keys.CmdOrCtrl
	session := menu.NewMenuFromItems(
		item("New session", ctrl("n"), companion.NewOrdinary),
		item("New private session", keys.Combo("n", keys.CmdOrCtrlKey, keys.ShiftKey), companion.NewPrivate),
		item("Write a message", ctrl("l"), companion.Write),
		menu.Separator(),
		menu.Text("Stop", ctrl("."), func(*menu.CallbackData) { stop() }),
		item("Take over or resume", ctrl("t"), companion.TakeOver),
		item("Show the page", ctrl("b"), companion.ShowPage),
	)
	view := menu.NewMenuFromItems(
		item("Task", ctrl("1"), companion.ShowTask),
		item("Inspect", ctrl("2"), companion.ShowInspect),
		item("History", ctrl("3"), companion.ShowHistory),
		item("Memory", ctrl("4"), companion.ShowMemory),
		item("Settings", ctrl("5"), companion.ShowSettings),
		item("Search history", ctrl("f"), companion.Search),
		menu.Separator(),
		item("Larger text", ctrl("="), companion.Larger),
		item("Smaller text", ctrl("-"), companion.Smaller),
		item("Normal text", ctrl("0"), companion.ActualSize),
		menu.Separator(),
		menu.Text("Reload", ctrl("r"), func(*menu.CallbackData) { runtime.WindowReload(w.native()) }),
	)
	if goruntime.GOOS == "darwin" {
		// Without an Edit menu, copy and paste do not work there.
		return menu.NewMenuFromItems(
			menu.AppMenu(), menu.SubMenu("Session", session), menu.EditMenu(), menu.SubMenu("View", view), menu.WindowMenu())
	}
	session.AddSeparator()
	session.AddText("Quit", ctrl("q"), func(*menu.CallbackData) { runtime.Quit(w.native()) })
	return menu.NewMenuFromItems(menu.SubMenu("Session", session), menu.SubMenu("View", view))
}
