package app

import (
	"errors"
	"sync"
	"time"

	"github.com/zalando/go-keyring"
	"golang.org/x/sync/singleflight"
)

const keyringService = "Chaperone"

// keyringWait is how long a locked keyring is waited for. Its prompt stays open, so a later try can succeed.
var keyringWait = 5 * time.Second

// ErrKeyringLocked is returned when the system's keyring has what was asked for, and does not give it.
var ErrKeyringLocked = SetupError("the system's keyring is locked: unlock it and try again")

// keyringEntries are Chaperone's entries in the system's keyring. What was set or read stays in RAM, which is all that
// there is on a system without a keyring.
type keyringEntries struct {
	reading singleflight.Group
	known   sync.Map
}

// get gives an entry, or "" if there is none or no keyring. onRead, which may be nil, is called once the keyring has
// given the entry, even if that is after the wait.
func (k *keyringEntries) get(account string, wait time.Duration, onRead func()) (string, error) {
	if value, ok := k.known.Load(account); ok {
		return value.(string), nil
	}
	read := k.reading.DoChan(account, func() (any, error) {
		found := searchKeyring(account)
		if found == entryAbsent {
			return "", nil
		}
		var value string
		err := catchPanic(func() (err error) {
			value, err = keyring.Get(keyringService, account)
			return err
		})
		switch {
		case err != nil && found == entryPresent:
			return "", ErrKeyringLocked
		case err != nil:
			return "", nil
		}
		newest, _ := k.known.LoadOrStore(account, value)
		if onRead != nil {
			onRead()
		}
		return newest, nil
	})
	select {
	case result := <-read:
		return result.Val.(string), result.Err
	case <-time.After(wait):
		return "", ErrKeyringLocked
	}
}

// set keeps an entry, and reports whether the keyring took it.
func (k *keyringEntries) set(account, value string) (lasting bool) {
	k.known.Store(account, value)
	return withinKeyringWait(func() error { return keyring.Set(keyringService, account, value) }) == nil
}

// remove deletes an entry. It fails only if the keyring may still have it.
func (k *keyringEntries) remove(account string) error {
	k.known.Store(account, "")
	return withinKeyringWait(func() error {
		found := searchKeyring(account)
		if found == entryAbsent {
			return nil
		}
		if err := keyring.Delete(keyringService, account); found == entryPresent && err != nil && !errors.Is(err, keyring.ErrNotFound) {
			return ErrKeyringLocked
		}
		return nil
	})
}

func withinKeyringWait(do func() error) error {
	done := make(chan error, 1)
	go func() { done <- catchPanic(do) }()
	select {
	case err := <-done:
		return err
	case <-time.After(keyringWait):
		return ErrKeyringLocked
	}
}

// catchPanic turns a panic into an error, because go-keyring panics if the session bus closes while a prompt is open.
func catchPanic(do func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = ErrKeyringLocked
		}
	}()
	return do()
}

// presence is what a keyring tells about an entry without being unlocked.
type presence int

const (
	entryUnknown presence = iota
	entryAbsent
	entryPresent
)
