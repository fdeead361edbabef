// Package desktop is the native window: it shows the frontend with Wails and binds a companion.Companion to it.
// It knows menus, file choosers and the window's place, and nothing of sessions, cards or pages.
package desktop

import (
	"context"

	"chaperone/app"
)

// Options says what the window opens on.
type Options struct {
	// Demo opens the browser on the practice shop.
	Demo bool
	// URL is a page to open the browser on.
	URL string
	// Serve, if set, drives the window's one session in place of the person's tasks. Its cards show in the window,
	// which closes when it returns.
	Serve func(context.Context, *app.Session) error
	// Browser and Session describe what Serve gets. The window adds its place, and its way to ask and to watch.
	Browser app.BrowserOptions
	Session app.SessionOptions
}
