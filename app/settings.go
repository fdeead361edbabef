package app

import (
	"cmp"
	"errors"
	"os"
	"strings"
	"time"
)

// Settings are the person's choices. The API key is not among them: see SetKey.
type Settings struct {
	BaseURL string `json:"baseUrl"`
	Model   string `json:"model"`
	// ModelFile is a GGUF file to run on this computer, in place of BaseURL and Model.
	ModelFile string `json:"modelFile"`
	// Browser is the program to start; empty finds one.
	Browser string `json:"browser"`
	// RetentionDays is how long sessions are kept, and 0 keeps them.
	RetentionDays int `json:"retentionDays"`
	// Pictures stores pictures of pages beyond this computer's own.
	Pictures bool `json:"pictures"`
}

const (
	settingsName     = "settings"
	maxRetentionDays = 36_500
)

// override is a setting that the environment can set.
type override struct {
	name, variable string
	value          *string
}

func (s *Settings) overrides() []override {
	return []override{{"baseUrl", "OPENAI_BASE_URL", &s.BaseURL}, {"model", "CHAPERONE_MODEL", &s.Model}, {"browser", "CHAPERONE_BROWSER", &s.Browser}}
}

func env(variable string) string { return strings.TrimSpace(os.Getenv(variable)) }

func (a *App) storedSettings() (s Settings, err error) {
	err = a.Store.Setting(settingsName, &s)
	return s, err
}

// Settings gives what is stored, with the environment's values in place of those that it sets.
func (a *App) Settings() (Settings, error) {
	s, err := a.storedSettings()
	for _, o := range s.overrides() {
		*o.value = cmp.Or(env(o.variable), *o.value)
	}
	if modelFromEnvironment() {
		s.ModelFile = ""
	}
	return s, err
}

func modelFromEnvironment() bool { return env("OPENAI_BASE_URL")+env("CHAPERONE_MODEL") != "" }

// Overridden gives the JSON names of the settings that the environment sets.
func (a *App) Overridden() []string {
	names := []string{}
	for _, o := range new(Settings).overrides() {
		if env(o.variable) != "" {
			names = append(names, o.name)
		}
	}
	return names
}

// SaveSettings stores all but what the environment sets, and erases the sessions that are past the retention.
func (a *App) SaveSettings(s Settings) error {
	if s.RetentionDays < 0 || s.RetentionDays > maxRetentionDays {
		return errors.New("keep sessions for a number of days up to 36,500, or for 0 to keep them all")
	}
	before, err := a.storedSettings()
	if err != nil {
		return err
	}
	for i, o := range s.overrides() {
		*o.value = strings.TrimSpace(*o.value)
		if env(o.variable) != "" {
			*o.value = *before.overrides()[i].value
		}
	}
	if modelFromEnvironment() {
		s.ModelFile = cmp.Or(s.ModelFile, before.ModelFile)
	}
	if err := a.Store.SetSetting(settingsName, s); err != nil {
		return err
	}
	return a.applyRetention()
}

func (a *App) applyRetention() error {
	s, err := a.storedSettings()
	if err != nil || s.RetentionDays == 0 {
		return err
	}
	return a.Store.DeleteBefore(time.Now().AddDate(0, 0, -s.RetentionDays))
}
