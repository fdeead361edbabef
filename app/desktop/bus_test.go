//go:build desktop && linux

package desktop

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"chaperone/browser/browsertest"
)

// busConfig names no services, so the bus starts nothing that is installed on this computer.
const busConfig = `<busconfig><type>session</type><listen>unix:dir=FOLDER</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// notifications gets the titles of the desktop's notifications.
type notifications chan string

func (n notifications) Notify(_ string, _ uint32, _, title, _ string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	n <- title
	return 1, nil
}

// withBus gives the stage a session bus of its own.
func (s *stage) withBus() notifications {
	config := filepath.Join(s.t.TempDir(), "bus.conf")
	must(s.t, os.WriteFile(config, []byte(strings.Replace(busConfig, "FOLDER", os.TempDir(), 1)), 0o600))
	daemon := s.command("dbus-daemon", "--config-file", config, "--nofork", "--print-address")
	out, err := daemon.StdoutPipe()
	must(s.t, err)
	s.keep(daemon)
	address, err := bufio.NewReader(out).ReadString('\n')
	must(s.t, err)
	address = strings.TrimSpace(address)
	s.env = append(s.env, "DBUS_SESSION_BUS_ADDRESS="+address)

	bus, err := dbus.Connect(address)
	must(s.t, err)
	s.t.Cleanup(func() { _ = bus.Close() })
	const name = "org.freedesktop.Notifications"
	got := make(notifications, 10)
	must(s.t, bus.Export(got, "/org/freedesktop/Notifications", name))
	_, err = bus.RequestName(name, 0)
	must(s.t, err)
	return got
}

func TestACardOrASecondStartRaisesTheWindow(t *testing.T) {
	step, release := held(t, addTent)
	s := newStage(t, step)
	notified := s.withBus()
	p := s.openShop()
	p.say(tentTask)
	shop := s.find("Northpine")
	leave := func() {
		s.switchTo(shop)
		p.until("!document.hasFocus()")
	}
	raised := func() bool { return s.inFront(p.window) }

	leave()
	release()
	browsertest.Until(t, "the card raises the window", raised)
	browsertest.Until(t, "the desktop is notified", func() bool { return len(notified) > 0 })

	leave()
	browsertest.Until(t, "a second start ends", s.start(launch{}).gone)
	browsertest.Until(t, "the second start raises the first window", raised)
}
