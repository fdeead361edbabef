package browser

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEachSystemsBrowsersAreLookedFor(t *testing.T) {
	environment := map[string]string{"HOME": "/Users/me", "ProgramFiles(x86)": "C:/x86", "LocalAppData": "C:/local"}
	for system, wanted := range map[string][]string{
		"linux": {"google-chrome", "chromium", "/snap/bin/chromium", "microsoft-edge"},
		"darwin": {
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"/Users/me/Applications/Chromium.app/Contents/MacOS/Chromium",
			"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		},
		"windows": {"C:/local/Google/Chrome/Application/chrome.exe", "C:/local/Chromium/Application/chrome.exe", "C:/x86/Microsoft/Edge/Application/msedge.exe"},
	} {
		all := candidates(system, func(name string) string { return environment[name] })
		if got := slices.DeleteFunc(all, func(path string) bool { return !slices.Contains(wanted, path) }); !slices.Equal(got, wanted) {
			t.Errorf("on %s it looks for %q, want %q", system, got, wanted)
		}
	}
	if got := candidates("windows", func(string) string { return "" }); got != nil {
		t.Errorf("with no folders it looks in the working one: %q", got)
	}
}

func TestFindGivesTheNamedProgramOrSaysWhatToDo(t *testing.T) {
	folder := t.TempDir()
	program := filepath.Join(folder, "my browser")
	if err := os.WriteFile(program, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	for _, given := range []string{program, "my browser"} {
		if found, err := Find(given); found != program {
			t.Errorf("Find(%q) = %q, %v", given, found, err)
		}
	}
	for _, given := range []string{program + "2", folder} {
		if _, err := Find(given); !errors.Is(err, ErrSetup) || !strings.Contains(err.Error(), "CHAPERONE_BROWSER") {
			t.Errorf("Find(%q) gave %v", given, err)
		}
	}
}

func TestTheFlagsLeaveProtectionsOn(t *testing.T) {
	all := strings.Join(flags(Options{Profile: "profile"}, "profile"), " ")
	for _, harmful := range []string{"debugging-port", "popup", "phishing", "safebrowsing", "password-store", "web-security", "component-update"} {
		if strings.Contains(all, harmful) {
			t.Errorf("%s is in %s", harmful, all)
		}
	}
	if strings.Contains(all, "--no-sandbox") != (os.Geteuid() == 0) || strings.Count(all, "--enable-features") != 1 {
		t.Errorf("the flags are %s", all)
	}
}
