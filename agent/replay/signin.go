package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"chaperone/browser"
)

// SignIn is a browser's cookies and local storage, as Playwright saves them.
type SignIn struct {
	Cookies []browser.Cookie
	Origins []storedItems
}

type storedItems struct {
	Origin       string
	LocalStorage []struct{ Name, Value string }
}

// ReadSignIn reads a file that Playwright's storageState has written.
func ReadSignIn(name string) (*SignIn, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var s SignIn
	// The decoder's own message could quote a part of a cookie.
	if json.NewDecoder(asText(file)).Decode(&s) != nil || s.Cookies == nil && s.Origins == nil {
		return nil, fmt.Errorf(`%s is not Playwright's storage state, which is a JSON object with "cookies" and "origins"`, name)
	}
	return &s, nil
}

// Covers reports whether the sign-in holds anything for an origin.
func (s *SignIn) Covers(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && slices.ContainsFunc(s.Cookies, func(c browser.Cookie) bool {
		return strings.TrimPrefix(c.Domain, ".") == u.Hostname() || strings.HasPrefix(c.Domain, ".") && strings.HasSuffix(u.Hostname(), c.Domain)
	}) || slices.ContainsFunc(s.Origins, func(o storedItems) bool { return o.Origin == origin })
}

// Give puts the sign-in into a browser.
func (s *SignIn) Give(ctx context.Context, b *browser.Browser) error {
	for _, o := range s.Origins {
		items := map[string]string{}
		for _, item := range o.LocalStorage {
			items[item.Name] = item.Value
		}
		if err := b.SetLocalStorage(ctx, o.Origin, items); err != nil {
			return err
		}
	}
	return b.SetCookies(ctx, s.Cookies)
}
