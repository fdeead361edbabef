package browser

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A browser that is installed as a snap, as Ubuntu's Chromium is, is confined. It has a /tmp of its own, and cannot
// write outside the home or to a hidden folder in it. Its profiles therefore go into the snap's own folder.

var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// snapFolder returns the folder that a snap may write to, or "" if the program is no snap. The program may be the snap's
// command, a link to it, or a script that starts it, as Ubuntu's chromium-browser is.
func snapFolder(program string) string {
	target, _ := os.Readlink(program) // Most programs are no link.
	match := snapCommand.FindStringSubmatch(program + "\n" + target + "\n" + scriptText(program))
	home, err := os.UserHomeDir()
	if match == nil || err != nil {
		return ""
	}
	return filepath.Join(home, "snap", match[1], "common")
}

// scriptText returns the start of a program that is a script, and otherwise "".
func scriptText(program string) string {
	file, err := os.Open(program) //nolint:gosec // the person's browser
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8<<10)) // What could be read is enough.
	if !strings.HasPrefix(string(start), "#!") {
		return ""
	}
	return string(start)
}

// snapCanWrite reports whether a folder is in the home, and not below one of its hidden folders.
func snapCanWrite(folder string) bool {
	home, err := os.UserHomeDir()
	if err != nil {
		return false
	}
	inHome, err := filepath.Rel(home, folder)
	return err == nil && !strings.HasPrefix(inHome, ".")
}

// nameInSnap names the folder that stands in for a lasting profile, so that each data folder keeps its own sign-ins.
func nameInSnap(folder string) string {
	return fmt.Sprintf("chaperone-%.6x", sha256.Sum256([]byte(folder)))
}

// profilesInSnaps lists the folders that stand in for a lasting profile, in whichever snaps have used it.
func profilesInSnaps(folder string) (found []string) {
	home, _ := os.UserHomeDir()                         // Without a home there are no snaps.
	snaps, _ := os.ReadDir(filepath.Join(home, "snap")) // Most people have none.
	for _, snap := range snaps {
		found = append(found, filepath.Join(home, "snap", snap.Name(), "common", nameInSnap(folder)))
	}
	return found
}
