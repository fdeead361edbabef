package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Find gives the program that path names or, for "", the first of Chrome,
// Chromium and Edge that is installed.
func Find(path string) (string, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", setupErrorf("no browser found at %s: set CHAPERONE_BROWSER to Chrome or Chromium, or leave it empty", path)
		}
		return found, nil
	}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", setupError("no browser found: install Chrome or Chromium, or set CHAPERONE_BROWSER")
}

func candidates(system string, getenv func(string) string) []string {
	switch system {
	case "darwin":
		return pathsUnder([]string{"/Applications", filepath.Join(getenv("HOME"), "Applications")},
			"Google Chrome.app/Contents/MacOS/Google Chrome",
			"Chromium.app/Contents/MacOS/Chromium",
			"Microsoft Edge.app/Contents/MacOS/Microsoft Edge")
	case "windows":
		return pathsUnder([]string{getenv("ProgramFiles"), getenv("ProgramFiles(x86)"), getenv("LocalAppData")},
			"Google/Chrome/Application/chrome.exe",
			"Chromium/Application/chrome.exe",
			"Microsoft/Edge/Application/msedge.exe")
	}
	return []string{
		"google-chrome-stable", "google-chrome", "/opt/google/chrome/chrome",
		"chromium", "chromium-browser", "/snap/bin/chromium",
		"microsoft-edge-stable", "microsoft-edge",
	}
}

func pathsUnder(folders []string, programs ...string) (paths []string) {
	for _, program := range programs {
		for _, folder := range folders {
			if folder != "" {
				paths = append(paths, filepath.Join(folder, program))
			}
		}
	}
	return paths
}
