// Package browsertest is for tests on real Chromium. It starts one that reaches
// only loopback, serves pages with tools, and clicks and types in the person's
// place, which the product itself never does for a model.
package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/browser"
)

// Chromium is the installed browser behind a script that keeps it off the
// network and opens a loopback DevTools port for Click, Type and Eval.
type Chromium struct {
	Path string // for Options.Path or CHAPERONE_BROWSER
}

const launcher = `#!/bin/sh
for flag; do case $flag in --user-data-dir=*) printf %%s "${flag#*=}" > "$0.profile";; esac; done
echo $$ > "$0.pid"
exec '%s' "$@" --remote-debugging-port=0 --password-store=basic --disable-background-networking --disable-component-update \
  --disable-sync --disable-quic --no-proxy-server \
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'
`

// NewChromium starts nothing. Its methods go to the browser that was last started through Path.
func NewChromium(t testing.TB) *Chromium {
	t.Helper()
	return newChromium(t, t.TempDir())
}

func newChromium(t testing.TB, folder string) *Chromium {
	t.Helper()
	installed, err := browser.Find(os.Getenv("CHAPERONE_BROWSER"))
	must(t, err)
	path := filepath.Join(folder, "chromium")
	must(t, os.WriteFile(path, fmt.Appendf(nil, launcher, installed), 0o700))
	return &Chromium{Path: path}
}

// Folder is the browser's profile.
func (c *Chromium) Folder(t testing.TB) string {
	t.Helper()
	return firstLine(t, c.Path+".profile")
}

// Address is the browser's DevTools address, for Options.Attach.
func (c *Chromium) Address(t testing.TB) string {
	t.Helper()
	return "http://127.0.0.1:" + firstLine(t, filepath.Join(c.Folder(t), "DevToolsActivePort"))
}

// PID is the browser's process id, which is also that of its process group.
func (c *Chromium) PID(t testing.TB) (pid int) {
	t.Helper()
	_, err := fmt.Sscan(firstLine(t, c.Path+".pid"), &pid)
	must(t, err)
	return pid
}

func firstLine(t testing.TB, path string) (line string) {
	t.Helper()
	Until(t, "the browser writes "+path, func() bool {
		content, _ := os.ReadFile(path)
		line, _, _ = strings.Cut(string(content), "\n")
		return line != ""
	})
	return line
}
