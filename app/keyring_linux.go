package app

import "github.com/godbus/dbus/v5"

// searchKeyring asks the Secret Service whether it has an entry. go-keyring unlocks before it searches, which would
// put a password prompt in the way of a model that has no key.
func searchKeyring(account string) presence {
	bus, err := dbus.SessionBus()
	if err != nil {
		return entryUnknown
	}
	var unlocked, locked []dbus.ObjectPath
	attributes := map[string]string{"service": keyringService, "username": account}
	err = bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").
		Call("org.freedesktop.Secret.Service.SearchItems", 0, attributes).Store(&unlocked, &locked)
	switch {
	case err != nil:
		return entryUnknown
	case len(unlocked)+len(locked) == 0:
		return entryAbsent
	}
	return entryPresent
}
