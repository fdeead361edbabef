package app_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"chaperone/app"
	"chaperone/storage"
)

func open(t *testing.T, home string) *app.App {
	t.Helper()
	for _, name := range []string{"OPENAI_BASE_URL", "OPENAI_API_KEY", "CHAPERONE_MODEL", "CHAPERONE_BROWSER"} {
		t.Setenv(name, "")
	}
	t.Setenv("CHAPERONE_HOME", home)
	a, err := app.Open()
	must(t, err)
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheEnvironmentWinsAndIsNotStored(t *testing.T) {
	a := open(t, t.TempDir())
	must(t, a.SaveSettings(app.Settings{Model: "stored", ModelFile: "own.gguf"}))
	t.Setenv("CHAPERONE_MODEL", "given")
	s, err := a.Settings()
	if must(t, err); s.Model != "given" || s.ModelFile != "" || strings.Join(a.Overridden(), "") != "model" {
		t.Fatalf("%+v, overridden: %v", s, a.Overridden())
	}
	s.Pictures = true
	must(t, a.SaveSettings(s))
	t.Setenv("CHAPERONE_MODEL", "")
	s, _ = a.Settings()
	if s != (app.Settings{Model: "stored", ModelFile: "own.gguf", Pictures: true}) {
		t.Errorf("stored: %+v", s)
	}
}

func TestAKeyLivesInTheKeyringAndGoesToItsOwnProvider(t *testing.T) {
	const one, other, key = "https://one.example/v1", "https://other.example/v1", "key-marker-5512"
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "no-bus"))
	keyOf := func(a *app.App, baseURL string) string {
		key, err := a.Key(baseURL)
		must(t, err)
		return key
	}
	for _, hasKeyring := range []bool{true, false} {
		if keyring.MockInit(); !hasKeyring {
			keyring.MockInitWithError(errors.New("no keyring"))
		}
		home := t.TempDir()
		a := open(t, home)
		must(t, a.SaveSettings(app.Settings{BaseURL: one, Model: "m"}))
		lasting, err := a.SetKey(one, " "+key+"\n")
		t.Setenv("OPENAI_API_KEY", "openai-key")
		config, _ := a.ModelConfig(t.Context())
		if err != nil || lasting != hasKeyring || config.Key != key || keyOf(a, other) != "" || keyOf(a, "https://api.openai.com/v1") != "openai-key" {
			t.Errorf("lasting %v, %v, key %q, the other's %q", lasting, err, config.Key, keyOf(a, other))
		}
		if again := keyOf(open(t, home), one); (again == key) != hasKeyring {
			t.Errorf("after a restart the key is %q", again)
		}
		files, _ := filepath.Glob(filepath.Join(home, "*"))
		for _, file := range files {
			if content, _ := os.ReadFile(file); strings.Contains(string(content), key) {
				t.Errorf("the key is in %s", file)
			}
		}
	}
}

func TestRetentionErasesOldSessions(t *testing.T) {
	a := open(t, t.TempDir())
	for id, days := range map[string]int{"old": 31, "new": 29} {
		then := time.Now().AddDate(0, 0, -days)
		must(t, a.Store.Write(storage.Batch{New: true, Session: storage.Session{ID: id, Started: then, Updated: then}}))
	}
	must(t, a.SaveSettings(app.Settings{RetentionDays: 30}))
	if left, _ := a.Store.Sessions(storage.Filter{}); len(left) != 1 || left[0].ID != "new" {
		t.Errorf("left: %v", left)
	}
	if a.SaveSettings(app.Settings{RetentionDays: -1}) == nil {
		t.Error("a negative retention was taken")
	}
}

func TestFactsThatAreRefused(t *testing.T) {
	a := open(t, t.TempDir())
	for _, fact := range []string{" \n", strings.Repeat("long ", 200), "Pays with 4111 1111 1111 1111", "Lives at {{secret:1}}"} {
		if _, err := a.AddFact(fact); err == nil {
			t.Errorf("%q was remembered", fact)
		}
	}
}
