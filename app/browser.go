package app

import (
	"context"
	"path/filepath"

	"chaperone/browser"
)

// BrowserOptions says which browser a session works in.
type BrowserOptions struct {
	// Lasting uses the profile that keeps sign-ins. Without it, the browser starts empty and leaves nothing.
	Lasting  bool
	Headless bool
	// Attach is the DevTools address of a running browser, to join instead of starting one.
	Attach string
	Bounds *browser.Bounds
}

func (a *App) profile() string { return filepath.Join(a.Home, "profile") }

// StartBrowser starts the browser that the settings name. The caller closes it.
func (a *App) StartBrowser(ctx context.Context, o BrowserOptions) (*browser.Browser, error) {
	s, err := a.Settings()
	if err != nil {
		return nil, err
	}
	options := browser.Options{Path: s.Browser, Headless: o.Headless, Attach: o.Attach, Bounds: o.Bounds}
	if o.Lasting {
		options.Profile = a.profile()
	}
	return browser.Start(ctx, options)
}
