package browser_test

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func useVirtualDisplay(t *testing.T) {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24")
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Process.Signal(syscall.SIGTERM); _ = server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
}

// A browser with a window writes more than one without: icons by address, and what is typed in the address bar.
func TestThePersonBrowsesAndClosesTheWindowAndNothingOfItIsKept(t *testing.T) {
	useVirtualDisplay(t)
	c, site := browsertest.NewChromium(t), privateSite(t)
	options := browser.Options{Profile: t.TempDir(), Bounds: &browser.Bounds{Width: 1000, Height: 700}}
	b := c.Start(t, options)
	b.Load(t, site.URL+"/start")
	signIn(t, c, site)
	press := func(what string, done func() bool, keys ...string) {
		var next time.Time
		until(t, what, func() bool {
			if time.Now().After(next) && !done() { // again, since a busy window may miss keys
				must(t, exec.Command("xdotool", append([]string{"mousemove", "500", "600", "click", "1"}, keys...)...).Run())
				next = time.Now().Add(3 * time.Second)
			}
			return done()
		})
	}
	typed := "/" + private + "?typed"
	press("the typed address opens", func() bool { return reached(site, "GET "+typed) }, "key", "ctrl+l", "type", site.URL+typed+"\n")
	press("the window closes", func() bool { return len(b.Tabs()) == 0 }, "key", "ctrl+shift+w")
	receive(t, b.Done())
	awaitNoProcess(t, c)
	equal(t, fmt.Sprint(holders(options.Profile, private)), "[]")
	for _, path := range holders(options.Profile, site.URL) {
		contains(t, path, "Local Storage")
	}
}
