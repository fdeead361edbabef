package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// Cookie is a cookie as Playwright's storage state has it.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	Domain   string  `json:"domain"`
	Path     string  `json:"path"`
	Expires  float64 `json:"expires"` // in seconds since 1970; 0 or -1 for a session cookie
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"` // "Strict", "Lax" or "None"
}

// SetCookies adds cookies to the profile.
func (b *Browser) SetCookies(ctx context.Context, cookies []Cookie) error {
	list := make([]object, len(cookies))
	for i, c := range cookies {
		list[i] = object{"name": c.Name, "value": c.Value, "domain": c.Domain, "path": cmp.Or(c.Path, "/"), "httpOnly": c.HTTPOnly, "secure": c.Secure}
		if c.Expires > 0 {
			list[i]["expires"] = c.Expires
		}
		// Firefox and WebKit save "None" on cookies that are not secure, which Chromium would drop.
		if c.SameSite != "" && (c.SameSite != "None" || c.Secure) {
			list[i]["sameSite"] = c.SameSite
		}
	}
	if _, err := b.ask(ctx, nil, "Storage.setCookies", b.inContext(object{"cookies": list})); err != nil {
		return fmt.Errorf("cannot set the cookies: %w", err)
	}
	return nil
}

// SetLocalStorage adds items to an origin's localStorage. The site is not contacted.
func (b *Browser) SetLocalStorage(ctx context.Context, origin string, items map[string]string) error {
	if !strings.HasPrefix(origin, "http://") && !strings.HasPrefix(origin, "https://") {
		return fmt.Errorf("cannot fill the storage of %q: give an http or https origin", origin)
	}
	if _, err := b.onEmptyPage(ctx, origin, "store", items); err != nil {
		return fmt.Errorf("cannot fill the storage of %s: %w", origin, err)
	}
	return nil
}

// CheckWebMCP returns ErrSetup unless the browser has both things that Chaperone needs: WebMCP in its pages, and the
// protocol's WebMCP domain. The domain also answers when the feature is off, so a page is looked at too.
func (b *Browser) CheckWebMCP(ctx context.Context) error {
	present, err := b.onEmptyPage(ctx, "http://chaperone.localhost/", "hasWebMCP")
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil && (!present.Bool() || b.lacksDomain) {
		return errNoWebMCP
	}
	return err
}

// onEmptyPage calls a function of worldScript in a passing tab, whose page has the address url but comes from us.
func (b *Browser) onEmptyPage(ctx context.Context, url, function string, args ...any) (result value, err error) {
	id, err := b.openTab(ctx, false)
	if err != nil {
		return value{}, err
	}
	defer func() { err = errors.Join(err, b.closeTab(context.WithoutCancel(ctx), id)) }()
	_ = b.withTab(id, func(t *tab) { t.scratch = true }) // a tab that has closed fails the next step
	if err := b.Navigate(ctx, id, url); err != nil {
		return value{}, err
	}
	var d *document
	if err := b.withTab(id, func(t *tab) { d = t.top.document }); err != nil {
		return value{}, err
	}
	return b.askWorld(ctx, d, function, args...)
}

// saveSignInsSoon has the lasting profile's cookies written, which Chromium
// does only twice a minute, so that a kill loses no sign-in. It has no command
// for that, but it writes them after any deletion, also of nothing.
func (b *Browser) saveSignInsSoon() {
	if b.flushing || b.process == nil || b.options.Profile == "" {
		return
	}
	b.flushing = true
	b.after(flushDelay, func() {
		b.flushing = false
		if len(b.tabs) > 0 {
			b.send(b.tabs[0].session, "Storage.clearDataForOrigin", object{"origin": "https://chaperone.invalid", "storageTypes": "cookies"}, nil)
		}
	})
}
