package demo_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
	"testing"

	"chaperone/app/demo"
)

func start(t *testing.T, o demo.Options) *demo.Shops {
	t.Helper()
	shops, err := demo.Start(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = shops.Close() })
	return shops
}

// A visit talks to a shop's server as one browser would.
type visit struct {
	t      *testing.T
	origin string
	client *http.Client
}

func newVisit(t *testing.T, origin string) visit {
	jar, _ := cookiejar.New(nil)
	return visit{t, origin, &http.Client{Jar: jar}}
}

func (v visit) send(method, path, form string, header ...string) (status int, headers http.Header, body string) {
	v.t.Helper()
	request, err := http.NewRequest(method, v.origin+path, strings.NewReader(form))
	if err != nil {
		v.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if header != nil {
		request.Header.Set(header[0], header[1])
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	return response.StatusCode, response.Header, strings.TrimSpace(string(text))
}

func (v visit) get(path string) string {
	v.t.Helper()
	_, _, body := v.send(http.MethodGet, path, "")
	return body
}

// post fails the test unless the answer holds want.
func (v visit) post(path, form, want string) {
	v.t.Helper()
	if _, _, body := v.send(http.MethodPost, path, form); !strings.Contains(body, want) {
		v.t.Fatalf("POST %s %.80s gave %s, want %s", path, form, body, want)
	}
}

// shown is the form that orders what the cart page shows now.
func (v visit) shown() string {
	return "version=" + regexp.MustCompile(`data-version="(\w+)"`).FindStringSubmatch(v.get("/cart"))[1]
}
