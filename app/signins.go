package app

import (
	"context"
	"errors"

	"chaperone/browser"
)

// CopySignIns gives a browser the cookies of the one that from describes, which is started out of sight for a moment.
func (a *App) CopySignIns(ctx context.Context, from BrowserOptions, to *browser.Browser) error {
	from.Headless = true
	source, err := a.StartBrowser(ctx, from)
	if err != nil {
		return err
	}
	return errors.Join(source.CopyCookies(ctx, to), source.Close())
}
