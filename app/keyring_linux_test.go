package app

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"chaperone/agent/vault"
	"chaperone/browser/browsertest"
)

// This bus names no services, so it starts nothing that is installed on this computer.
const privateBus = `<busconfig><type>session</type><listen>unix:dir=FOLDER</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startDaemon(t *testing.T, daemon *exec.Cmd) {
	t.Helper()
	check(t, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Kill()
		_ = daemon.Wait()
	})
}

// startBus gives the test a session bus of its own.
func startBus(t *testing.T) *dbus.Conn {
	config := filepath.Join(t.TempDir(), "bus.conf")
	check(t, os.WriteFile(config, []byte(strings.Replace(privateBus, "FOLDER", os.TempDir(), 1)), 0o600))
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--nofork", "--print-address")
	out, err := daemon.StdoutPipe()
	check(t, err)
	startDaemon(t, daemon)
	address, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
	bus, err := dbus.SessionBus()
	check(t, err)
	t.Cleanup(func() { _ = bus.Close() })
	return bus
}

// startKeyring runs GNOME Keyring on the bus, unlocked and with a folder of its own.
func startKeyring(t *testing.T, bus *dbus.Conn) {
	folder := t.TempDir()
	daemon := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = []string{"HOME=" + folder, "XDG_RUNTIME_DIR=" + folder, "DBUS_SESSION_BUS_ADDRESS=" + os.Getenv("DBUS_SESSION_BUS_ADDRESS")}
	daemon.Stdin = strings.NewReader("a password")
	startDaemon(t, daemon)
	browsertest.Until(t, "the keyring is unlocked", func() bool {
		locked, err := bus.Object("org.freedesktop.secrets", loginKeyring).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
}

const loginKeyring = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")

// unansweredPrompter stands for a password prompt that the person leaves open. It gets one value for each prompt.
type unansweredPrompter chan struct{}

func (p unansweredPrompter) BeginPrompting(dbus.ObjectPath) *dbus.Error {
	p <- struct{}{}
	return nil
}

func lockKeyring(t *testing.T, bus *dbus.Conn) unansweredPrompter {
	prompts := make(unansweredPrompter, 10)
	check(t, bus.Export(prompts, "/org/gnome/keyring/Prompter", "org.gnome.keyring.internal.Prompter"))
	_, err := bus.RequestName("org.gnome.keyring.SystemPrompter", 0)
	check(t, err)
	check(t, bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{loginKeyring}).Err)
	return prompts
}

// restart opens the data folder as a new process would.
func restart(t *testing.T) *App {
	a, err := Open()
	check(t, err)
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func TestKeysAndDetailsInTheSecretService(t *testing.T) {
	const hosted, local = "https://models.example/v1", "http://127.0.0.1:1/v1"
	t.Setenv("CHAPERONE_HOME", t.TempDir())
	t.Setenv("OPENAI_API_KEY", "")
	bus := startBus(t)
	save := func(t *testing.T, wantLasting bool) {
		a := restart(t)
		keyLasts, err := a.SetKey(hosted, "sk-0123456789")
		check(t, err)
		detailsLast, err := a.SaveDetails(vault.Details{"email": "ada@mail.example"})
		check(t, err)
		if keyLasts != wantLasting || detailsLast != wantLasting {
			t.Errorf("the key lasts: %t, the details last: %t", keyLasts, detailsLast)
		}
		expectEntries(t, a, hosted, "sk-0123456789 ada@mail.example")
		if key, err := a.Key(local); key != "" || err != nil {
			t.Errorf("another provider got the key %q, %v", key, err)
		}
	}

	t.Run("without a keyring they last until the program ends", func(t *testing.T) {
		save(t, false)
		expectEntries(t, restart(t), hosted, " ")
	})
	startKeyring(t, bus)
	t.Run("with one they outlast it, and can be erased", func(t *testing.T) {
		save(t, true)
		expectEntries(t, restart(t), hosted, "sk-0123456789 ada@mail.example")
		a := restart(t)
		check(t, a.EraseAll())
		if searchKeyring(a.detailsAccount()) != entryAbsent {
			t.Error("the keyring still has the details")
		}
		save(t, true)
	})
	t.Run("a locked one holds nothing up", func(t *testing.T) {
		prompts, a := lockKeyring(t, bus), restart(t)
		if key, err := a.Key(local); key != "" || err != nil || len(prompts) > 0 {
			t.Errorf("a model without a key got %q, %v and %d prompts", key, err, len(prompts))
		}
		defer func(usual time.Duration) { keyringWait = usual }(keyringWait)
		keyringWait = 100 * time.Millisecond
		_, keyErr := a.Key(hosted)
		_, detailsErr := a.Details()
		_, eraseErr := a.SaveDetails(nil)
		for _, err := range []error{keyErr, detailsErr, eraseErr} {
			if !errors.Is(err, ErrKeyringLocked) {
				t.Errorf("got %v", err)
			}
		}
		browsertest.Until(t, "the person is asked to unlock it", func() bool { return len(prompts) > 0 })
	})
}

func expectEntries(t *testing.T, a *App, baseURL, want string) {
	t.Helper()
	key, err := a.Key(baseURL)
	check(t, err)
	details, err := a.Details()
	check(t, err)
	if got := key + " " + details["email"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
