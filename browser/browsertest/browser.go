package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"chaperone/browser"
)

// Patience is how long a test waits for something that should happen.
const Patience = 30 * time.Second

// Browser is a running headless browser, with the methods that click and type in it.
type Browser struct {
	*browser.Browser
	*Chromium
}

// Start starts a throwaway browser that ends with the test.
func Start(t testing.TB) *Browser {
	t.Helper()
	return NewChromium(t).Start(t, browser.Options{Headless: true})
}

// Start starts c with the options, for the length of the test.
func (c *Chromium) Start(t testing.TB, options browser.Options) *Browser {
	t.Helper()
	b := c.start(t, options)
	t.Cleanup(func() { must(t, b.Close()) })
	return b
}

func (c *Chromium) start(t testing.TB, options browser.Options) *Browser {
	t.Helper()
	options.Path = c.Path
	b, err := browser.Start(t.Context(), options)
	must(t, err)
	return &Browser{b, c}
}

var shared struct {
	sync.Mutex
	folder  string
	browser *Browser
}

// Main runs a package's tests and ends the browser of Shared. Call it from TestMain.
func Main(m *testing.M) {
	folder, err := os.MkdirTemp("", "browsertest-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	shared.folder = folder
	m.Run()
	if shared.browser != nil {
		_ = shared.browser.Close()
	}
}

// Shared gives the one browser of the test binary, which saves a start for each test. It needs Main.
func Shared(t testing.TB) *Browser {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.folder == "" {
		t.Fatal("browsertest.Shared needs browsertest.Main in TestMain")
	}
	if shared.browser == nil {
		shared.browser = newChromium(t, shared.folder).start(t, browser.Options{Headless: true})
	}
	return shared.browser
}

// Open loads an address in a tab that closes with the test, and waits for its tools.
func (b *Browser) Open(t testing.TB, url string) browser.TabID {
	t.Helper()
	tab := b.Load(t, url)
	must(t, b.Settle(t.Context(), tab))
	return tab
}

// Load is Open without the wait for tools.
func (b *Browser) Load(t testing.TB, url string) browser.TabID {
	t.Helper()
	tab, err := b.NewTab(t.Context())
	must(t, err)
	t.Cleanup(func() { _ = b.CloseTab(context.Background(), tab) }) // the test may have closed it
	must(t, b.Navigate(t.Context(), tab, url))
	return tab
}

// Tool waits for a tab to list a tool of that name.
func (b *Browser) Tool(t testing.TB, tab browser.TabID, name string) (found *browser.Tool) {
	t.Helper()
	Until(t, "the tab lists "+name, func() bool {
		for _, found = range b.Tools(tab) {
			if found.Name == name {
				return true
			}
		}
		return false
	})
	return found
}

// Until waits for a condition, and fails the test if it does not come. It asks less often the longer it has waited,
// since asking takes processor time from whatever it waits for.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); {
		waited := time.Since(began)
		if waited > Patience {
			t.Fatalf("waited in vain until %s", what)
		}
		time.Sleep(min(5*time.Millisecond+waited/4, 100*time.Millisecond))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
