package browser_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

// runUntilKilled is the program that a test kills. It opens an address and stays.
func runUntilKilled(path, profile, url string) error {
	ctx := context.Background()
	b, err := browser.Start(ctx, browser.Options{Path: path, Profile: profile, Headless: true})
	if err != nil {
		return err
	}
	b.Listen(func(browser.Event) {}) // so that requests stay held
	tab, err := b.NewTab(ctx)
	if err == nil {
		err = b.Navigate(ctx, tab, url)
	}
	if err == nil {
		_, err = io.ReadAll(os.Stdin) // ends with the test's process
	}
	return err
}

// startVictim gives a function that kills the victim and waits until no process of its browser is left.
func startVictim(t *testing.T, c *browsertest.Chromium, profile, url string) (kill func()) {
	t.Helper()
	victim := exec.CommandContext(t.Context(), os.Args[0], "victim", c.Path, profile, url)
	victim.Stderr = os.Stderr
	_, err := victim.StdinPipe()
	must(t, err)
	must(t, victim.Start())
	return func() {
		t.Helper()
		must(t, victim.Process.Kill())
		_ = victim.Wait()
		awaitNoProcess(t, c)
	}
}

func awaitNoProcess(t *testing.T, c *browsertest.Chromium) {
	t.Helper()
	folder := []byte(c.Folder(t))
	until(t, "no process of the browser is left", func() bool {
		list, err := exec.CommandContext(t.Context(), "ps", "-Awwo", "args").Output()
		must(t, err)
		return !bytes.Contains(list, folder)
	})
}

// privateTemp gives the test a temporary directory of its own, short enough for Chromium's socket.
func privateTemp(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "t")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	t.Setenv("TMPDIR", folder)
	return folder
}

// holders lists the files below a folder that hold a text, in either of Chromium's encodings.
func holders(folder, text string) (found []string) {
	wide := []byte(strings.Join(strings.Split(text, ""), "\x00"))
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(text)) || bytes.Contains(content, wide) {
				found = append(found, path)
			}
		}
		return nil
	})
	return found
}

const private = "privatemarker"

// privateSite leaves the marker in all that a browser keeps of a visit, and then signs the visitor in.
func privateSite(t *testing.T) *browsertest.Site {
	t.Helper()
	site := serve(t, page("", tool{Name: "who", Execute: `() => document.cookie.split("; ").sort() + " " + localStorage.token`}))
	site.Handle("/data", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=9999")
		fmt.Fprint(w, "// "+strings.Repeat(private+" ", 200))
	})
	site.Handle("/icon.svg", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><circle r="9"/></svg>`)
	})
	site.Page("/start", page(`<script src="/data"></script><script>document.title = "`+private+`"; sessionStorage.note = document.title</script>
<form action="/`+private+`"><input name="street" autocomplete="street-address"><button>Go</button></form>`))
	return site.Handle("/"+private, func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "lasting_sign_in", Value: "1", Expires: time.Now().Add(time.Hour)})
		http.SetCookie(w, &http.Cookie{Name: "session_sign_in", Value: "2"})
		fmt.Fprint(w, `<link rel="icon" href="/icon.svg"><script>localStorage.token = "stored_token"</script><title>`+private+`</title>`+private)
	})
}

func signIn(t *testing.T, c *browsertest.Chromium, site *browsertest.Site) {
	t.Helper()
	tab := c.TabAt(t, site.URL+"/start")
	c.Type(t, tab, "input", private)
	c.Click(t, tab, "button")
	c.TabAt(t, site.URL+"/"+private+"?street="+private)
	until(t, "the page has stored its token", func() bool { return c.Eval(t, tab, "localStorage.token") != "" })
	until(t, "the browser has the icon", func() bool { return reached(site, "GET /icon.svg") })
}

func TestTheLastingProfileKeepsSignInsAndNothingOfTheVisit(t *testing.T) {
	t.Setenv("LANG", "")
	must(t, os.Unsetenv("LANG"))
	for _, ending := range []string{"closed", "killed"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			c, site := browsertest.NewChromium(t), privateSite(t)
			options := browser.Options{Headless: true, Profile: filepath.Join(t.TempDir(), "my profile é")}
			if ending == "closed" {
				b := c.Start(t, options)
				b.Load(t, site.URL+"/start")
				signIn(t, c, site)
				must(t, b.Close())
			} else {
				kill := startVictim(t, c, options.Profile, site.URL+"/start")
				signIn(t, c, site)
				until(t, "the sign-in is on disk", func() bool {
					time.Sleep(100 * time.Millisecond)
					return holders(options.Profile, "session_sign_in") != nil && holders(options.Profile, "stored_token") != nil
				})
				kill()
			}
			awaitNoProcess(t, c)
			equal(t, fmt.Sprint(holders(options.Profile, private)), "[]")

			b := c.Start(t, options)
			equal(t, len(b.Tabs()), 1)
			openIn(t, b, site).call("who", "").is(browser.Completed, `"lasting_sign_in=1,session_sign_in=2 stored_token"`)

			_, err := browser.Start(t.Context(), browser.Options{Path: c.Path, Headless: true, Profile: options.Profile})
			equal(t, errors.Is(err, browser.ErrSetup), true)
			contains(t, err.Error(), "is in use")
		})
	}
}

func TestAThrowawayProfileWritesNothingAndIsRemovedAlsoAfterAKill(t *testing.T) {
	c, site := browsertest.NewChromium(t), privateSite(t)
	temp := privateTemp(t)
	kill := startVictim(t, c, "", site.URL+"/start")
	signIn(t, c, site)
	c.Eval(t, c.TabAt(t, site.URL), `fetch("/orders", { method: "POST", keepalive: true }); fetch("/later").then(() => {})`)
	kill()
	equal(t, reached(site, "POST /orders"), false)
	// Chromium sees its pipe close and may begin to tidy up before it dies. If it gets as far as its link to the folder of
	// its socket, nothing says any more whose folder that is.
	_, err := os.Readlink(filepath.Join(c.Folder(t), "SingletonSocket"))
	lostItsLink := err != nil
	for _, text := range []string{private, "sign_in", "stored_token"} {
		equal(t, fmt.Sprint(holders(temp, text)), "[]")
	}

	b := c.Start(t, browser.Options{Headless: true})
	openIn(t, b, site).call("who", "").is(browser.Completed, `" undefined"`)
	must(t, b.Close())
	awaitNoProcess(t, c)
	left, err := filepath.Glob(filepath.Join(temp, "*"))
	must(t, err)
	if lostItsLink {
		left = slices.DeleteFunc(left, func(path string) bool { return strings.HasPrefix(filepath.Base(path), "org.chromium.") })
	}
	equal(t, fmt.Sprint(left), "[]")
}

func TestACrashedPageLeavesNoDump(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	b := browsertest.NewChromium(t).Start(t, browser.Options{Headless: true, Profile: filepath.Join(home, "profile")})
	tab := b.Open(t, serve(t, page("", tool{Name: "who"})).URL)
	b.Command(t, tab, "Page.navigate", map[string]any{"url": "chrome://crash"})
	until(t, "the page has gone", func() bool { return len(b.Tools(tab)) == 0 })
	must(t, b.Close())
	equal(t, fmt.Sprint(holders(home, "MDMP")), "[]") // A dump's first bytes.
}

func TestABrowserThatDiesEndsItsCallsAndCanBeStartedAgain(t *testing.T) {
	c, options := browsertest.NewChromium(t), browser.Options{Headless: true, Profile: t.TempDir()}
	v := openIn(t, c.Start(t, options), serve(t, page("", tool{Name: "hang", Execute: forever})))
	call := v.reach("hang")
	process, err := os.FindProcess(c.PID(t))
	must(t, err)
	must(t, process.Signal(syscall.SIGKILL))
	call.result().is(browser.Interrupted, "browser closed")
	receive(t, v.Done())
	equal(t, errors.Is(v.Navigate(t.Context(), v.id, v.site.URL), browser.ErrClosed), true)
	openIn(t, c.Start(t, options), v.site).lists("hang")
}

func launcher(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "browser")
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	return path
}

// startWithout starts a browser without the flags that match a shell pattern.
func startWithout(t *testing.T, pattern string) *browsertest.Browser {
	t.Helper()
	c := browsertest.NewChromium(t)
	filter := launcher(t, `for flag; do shift; case $flag in `+pattern+`) ;; *) set -- "$@" "$flag" ;; esac; done; exec '`+c.Path+`' "$@"`)
	b := (&browsertest.Chromium{Path: filter}).Start(t, browser.Options{Headless: true})
	b.Chromium = c
	return b
}

func TestABrowserThatDoesNotStartGetsOneLineAndLeavesNothing(t *testing.T) {
	cases := map[string]browser.Options{
		"out of cheese":       {Headless: true, Path: launcher(t, "echo warning >&2; echo out of cheese >&2")},
		"its sandbox":         {Headless: true, Path: launcher(t, "echo No usable sandbox >&2")},
		"pass --headless":     {Path: launcher(t, "")},
		"cannot write":        {Headless: true, Path: launcher(t, ""), Profile: launcher(t, "")},
		"no browser found at": {Path: "/nowhere/chromium"},
	}
	temp := privateTemp(t)
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	for why, options := range cases {
		_, err := browser.Start(t.Context(), options)
		if !errors.Is(err, browser.ErrSetup) || !strings.Contains(err.Error(), why) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %s", err, why)
		}
	}
	left, _ := os.ReadDir(temp)
	equal(t, len(left), 0)
}

func TestABrowserWithoutWebMCPIsDetected(t *testing.T) {
	must(t, browsertest.Shared(t).CheckWebMCP(t.Context()))

	b := startWithout(t, "--enable-features=WebMCP")
	equal(t, errors.Is(b.CheckWebMCP(t.Context()), browser.ErrSetup), true)
	tab := b.Load(t, serve(t, page("")).URL)
	equal(t, errors.Is(b.Settle(t.Context(), tab), browser.ErrSetup), true)
	contains(t, b.WhyNoTools(t.Context(), tab), "WebMCP turned off")
}

func TestASavedSignInIsLoadedWithoutContactingTheSite(t *testing.T) {
	b, site := browsertest.Start(t), privateSite(t)
	must(t, b.SetCookies(t.Context(), []browser.Cookie{{Name: "who", Value: "me", Domain: "127.0.0.1", Expires: -1, SameSite: "None"}}))
	must(t, b.SetLocalStorage(t.Context(), site.URL, map[string]string{"token": "é"}))
	equal(t, len(site.Requests()), 0)
	openIn(t, b, site).call("who", "").is(browser.Completed, `"who=me é"`)
}
