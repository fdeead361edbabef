package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"chaperone/browser"
)

// The script stands in for Ubuntu's chromium-browser, and refuses the folders that the snap cannot write to.
func TestASnapsProfilesLieWhereItCanWriteAndAreErased(t *testing.T) {
	chromium, err := browser.Find(os.Getenv("CHAPERONE_BROWSER"))
	must(t, err)
	home := t.TempDir()
	t.Setenv("HOME", home)
	program, common := filepath.Join(home, "chromium-browser"), filepath.Join(home, "snap", "chromium", "common")
	must(t, os.WriteFile(program, []byte(`#!/bin/sh
# exec /snap/bin/chromium
case "$*" in *"--user-data-dir=$HOME/snap/chromium/common/"*) exec "`+chromium+`" --disable-background-networking "$@";; esac
exit 1
`), 0o700))
	left := func() int {
		entries, _ := os.ReadDir(common)
		return len(entries)
	}

	throwaway, err := browser.Start(t.Context(), browser.Options{Path: program, Headless: true})
	must(t, err)
	must(t, throwaway.Close())
	equal(t, left(), 0)

	profile := filepath.Join(home, ".local", "share", "chaperone", "profile")
	lasting, err := browser.Start(t.Context(), browser.Options{Path: program, Profile: profile, Headless: true})
	must(t, err)
	equal(t, errors.Is(browser.EraseProfile(profile), browser.ErrSetup), true)
	must(t, lasting.Close())
	equal(t, left(), 1)
	must(t, browser.EraseProfile(profile))
	equal(t, left(), 0)
}
