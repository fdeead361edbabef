package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"chaperone/agent/site"
	"chaperone/browser"
)

// SignIn is a browser's cookies and local storage, as Playwright saves them.
type SignIn struct {
	Cookies []browser.Cookie `json:"cookies"`
	Origins []storedItems    `json:"origins"`
}

type storedItems struct {
	Origin       string `json:"origin"`
	LocalStorage []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"localStorage"`
}

// ReadSignIn reads a file that Playwright's storageState has written. An error names the line or the field, and
// never quotes the file, which holds secrets.
func ReadSignIn(name string) (*SignIn, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(withoutBOM(file))
	if err != nil {
		return nil, err
	}
	s, err := parseSignIn(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

var errNoStorageState = errors.New(`this is not Playwright's storage state, which is a JSON object with "cookies" and "origins"`)

func parseSignIn(text []byte) (*SignIn, error) {
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("line %d: this is not UTF-8 text: save the file as UTF-8", lineAfter(text[:bytes.IndexRune(text, utf8.RuneError)]))
	}
	var s SignIn
	err := json.Unmarshal(text, &s)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: this is not valid JSON", lineAfter(text[:max(syntax.Offset-1, 0)]))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		kind, _, _ := strings.Cut(wrong.Value, " ") // The rest may be the value itself.
		return nil, fmt.Errorf("line %d: %q cannot be a JSON %s", lineAfter(text[:wrong.Offset]), wrong.Field, kind)
	}
	if err != nil || s.Cookies == nil && s.Origins == nil {
		return nil, errNoStorageState
	}
	fault := func(list string, i int, what string) error {
		line := lineAfter(text[:gjson.GetBytes(text, fmt.Sprint(list, ".", i)).Index])
		return fmt.Errorf("line %d: %s[%d].%s", line, list, i, what)
	}
	for i, c := range s.Cookies {
		if gjson.GetBytes(text, fmt.Sprint("cookies.", i, ".name")).Type != gjson.String {
			return nil, fault("cookies", i, "name is missing")
		}
		if what := cookieFault(c); what != "" {
			return nil, fault("cookies", i, what)
		}
	}
	for i, o := range s.Origins {
		u, err := site.Address(o.Origin)
		if err != nil {
			return nil, fault("origins", i, "origin must be an origin such as https://shop.example")
		}
		s.Origins[i].Origin = site.Origin(u)
	}
	return &s, nil
}

// cookieFault names the field for which the browser would refuse a cookie or drop it, or gives "".
func cookieFault(c browser.Cookie) string {
	switch {
	case strings.ContainsAny(c.Name, ";=") || strings.ContainsFunc(c.Name, unicode.IsControl):
		return `name holds ";", "=" or a control character`
	case strings.Contains(c.Value, ";") || strings.ContainsFunc(c.Value, unicode.IsControl):
		return `value holds ";" or a control character`
	case c.Domain == "" || strings.ContainsAny(c.Domain, "/ ") || strings.Contains(c.Domain, ":") && c.Domain[0] != '[':
		return "domain must be a host without a scheme or a port, such as shop.example"
	case c.Path != "" && c.Path[0] != '/':
		return `path must start with "/"`
	case !slices.Contains([]string{"", "Strict", "Lax", "None"}, c.SameSite):
		return `sameSite must be "Strict", "Lax" or "None"`
	}
	return ""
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
