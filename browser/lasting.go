package browser

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// The lasting profile keeps what sites store, which is where sign-ins live,
// and nothing of where the person has been. Chromium is kept from writing that
// in the first place, because nothing can be erased when the process is killed.

var lastingFlags = []string{"--disk-cache-size=1"}

var lastingPreferences = []struct {
	path  string
	value any
}{
	{"history.saving_disabled", true},
	{"autofill.profile_enabled", false},
	{"autofill.credit_card_enabled", false},
	{"credentials_enable_service", false},
	{"net.network_prediction_options", 2}, // no preloading, and no record of what follows what
	{"session.restore_on_startup", 1},     // keeps session cookies; there are no tabs to restore
	{"profile.exit_type", "Normal"},
	{"profile.content_settings.exceptions.site_engagement", object{}}, // both count the visits to each site
	{"profile.content_settings.exceptions.media_engagement", object{}},
}

// blockedFolders cannot be switched off by a setting. A file in each one's place keeps Chromium from creating it.
var blockedFolders = []string{"Default/Sessions", "Default/Sessions_Encrypted", "Default/Cache", "Default/Code Cache", "Default/Session Storage"}

// blockedFiles cannot be switched off either, and each gets a folder in its place.
var blockedFiles = []string{"ukm_db", "Default/Favicons", "Default/Shortcuts", "Default/Network Action Predictor"}

// visitTraces are the files that tell which sites were visited, though not which pages, and the place for crash dumps.
var visitTraces = []string{
	"Default/History", "Default/History-journal", "Default/DIPS", "Default/DIPS-wal", "Default/Site Characteristics Database",
	dumpFolder,
}

func (p *profile) makeLasting(ctx context.Context) error {
	if err := awaitOtherBrowser(ctx, p.folder); err != nil {
		return err
	}
	clearSingleton(p.folder)
	err := errors.Join(os.MkdirAll(filepath.Join(p.folder, "Default"), 0o700), eraseTraces(p.folder))
	for _, name := range blockedFolders {
		path := filepath.Join(p.folder, name)
		err = errors.Join(err, os.RemoveAll(path), os.WriteFile(path, nil, 0o600))
	}
	for _, name := range blockedFiles {
		path := filepath.Join(p.folder, name)
		err = errors.Join(err, os.RemoveAll(path), os.MkdirAll(filepath.Join(path, "blocked"), 0o700))
	}
	var first *os.PathError
	if errors.As(err, &first) {
		err = first
	}
	if err != nil {
		return cannotWriteProfile(err)
	}
	return nil
}

func setPreferences(folder string) error {
	path := filepath.Join(folder, "Default", "Preferences")
	preferences, err := os.ReadFile(path) //nolint:gosec // in our own folder
	if err != nil || !gjson.ValidBytes(preferences) {
		preferences = []byte("{}")
	}
	for _, preference := range lastingPreferences {
		if preferences, err = sjson.SetBytes(preferences, preference.path, preference.value); err != nil {
			return err
		}
	}
	if err := os.WriteFile(path+".new", preferences, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// eraseTraces runs before the browser starts and after it has ended.
func eraseTraces(folder string) error {
	err := setPreferences(folder)
	for _, name := range visitTraces {
		err = errors.Join(err, os.RemoveAll(filepath.Join(folder, name)))
	}
	return err
}
