package companion

import (
	"context"
	"errors"

	"chaperone/app"
	"chaperone/browser"
)

// A private session has a browser of its own, whose off-the-record context writes nothing and which ends with the
// session. The window's usual browser is set aside meanwhile, with its tabs.

// browserOptions describes the browser that the next session works in.
func (c *Companion) browserOptions() app.BrowserOptions {
	if c.space.now().private {
		return app.BrowserOptions{Headless: c.options.Browser.Headless}
	}
	return c.options.Browser
}

// usualBrowser gives the browser of the sessions that are not private. It may be nil or closed.
func (s current) usualBrowser() *browser.Browser {
	if s.private {
		return s.setAside
	}
	return s.browser
}

// UseSignIns copies the usual browser's sign-ins into the private session's, and loads its pages again.
func (c *Companion) UseSignIns() error {
	return c.space.change(c.ctx, func(ctx context.Context) error {
		if !c.space.now().private {
			return errors.New("this session is not private, and has your sign-ins already")
		}
		session, err := c.openSession(ctx, "")
		if err != nil {
			return err
		}
		private, usual := c.space.now().browser, c.space.now().setAside
		if isOpen(usual) {
			err = usual.CopyCookies(ctx, private)
		} else {
			err = c.app.CopySignIns(ctx, c.options.Browser, private)
		}
		if err != nil {
			return err
		}
		for _, tab := range private.Tabs() {
			if address, isWeb := placeToReturnTo(tab.URL); isWeb {
				err = errors.Join(err, private.Navigate(ctx, tab.ID, address))
			}
		}
		return errors.Join(err, session.Gate.Refresh(ctx))
	})
}
