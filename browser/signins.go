package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// CopyCookies gives another browser this one's cookies, which is where most sign-ins are. Nothing flows back.
func (b *Browser) CopyCookies(ctx context.Context, to *Browser) error {
	found, err := b.sendAndWait(ctx, nil, "Storage.getCookies", b.inContext(object{}))
	if err != nil {
		return fmt.Errorf("cannot read the sign-ins: %w", err)
	}
	cookies := []object{}
	for _, cookie := range found.Get("cookies").Array() {
		// Without its expiry, a copy lasts as long as the browser that gets it.
		copied := object{}
		for _, field := range []string{"name", "value", "domain", "path", "secure", "httpOnly", "sameSite", "partitionKey"} {
			if value := cookie.Get(field); value.Exists() {
				copied[field] = value.Value()
			}
		}
		cookies = append(cookies, copied)
	}
	if _, err := to.sendAndWait(ctx, nil, "Storage.setCookies", to.inContext(object{"cookies": cookies})); err != nil {
		return fmt.Errorf("cannot copy the sign-ins: %w", err)
	}
	return nil
}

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
	if _, err := b.sendAndWait(ctx, nil, "Storage.setCookies", b.inContext(object{"cookies": list})); err != nil {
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

// saveSignInsSoon makes Chromium write the lasting profile's cookies, so that a kill loses no sign-in. By itself it
// writes them only twice a minute. It has no command for this, but it writes them after any deletion, so this deletes
// the cookies of an origin that has none.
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
