// Package app wires storage, the browser, the model and the gate together for the ways in: the window, the commands
// and MCP. It knows the data folder and the environment, and nothing of how anything is shown.
package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/model/local"
	"chaperone/agent/vault"
	"chaperone/browser"
	"chaperone/storage"
)

// Version is set when a package is built.
var Version = "dev"

// ErrSetup matches the errors that the person has to mend on their machine or in the settings.
var ErrSetup = errors.New("set-up")

// IsSetup reports whether an error is about set-up, whichever part it comes from.
func IsSetup(err error) bool {
	return errors.Is(err, ErrSetup) || errors.Is(err, browser.ErrSetup) || errors.Is(err, model.ErrSetup) || errors.Is(err, local.ErrNoServer)
}

// setupError is an ErrSetup that says only what to do.
type setupError struct{ error }

func (setupError) Is(target error) bool { return target == ErrSetup }

func (e setupError) Unwrap() error { return e.error }

// SetupError makes an error that matches ErrSetup.
func SetupError(format string, args ...any) error { return setupError{fmt.Errorf(format, args...)} }

// App is an open data folder.
type App struct {
	Home  string
	Store *storage.Store

	models  models
	keyring keyringEntries
	// givenDetails, if set, stand in for the keyring's.
	givenDetails atomic.Pointer[vault.Details]

	mu       sync.Mutex
	sessions map[*Session]bool
}

// Open opens the data folder, closes the sessions of processes that died, erases what is past its retention, and
// enters the receipts of format 1 in the ledger.
func Open() (*App, error) {
	home, err := Home()
	if err != nil {
		return nil, SetupError("there is no folder for Chaperone's data: set CHAPERONE_HOME (%w)", err)
	}
	store, err := storage.Open(home)
	if err != nil {
		return nil, setupError{err}
	}
	a := &App{Home: home, Store: store, sessions: map[*Session]bool{}}
	// With a full disk these fail, and the person must still be able to read and delete.
	if err := errors.Join(journal.Recover(store), a.applyRetention(), journal.JudgeOldOrders(store, isPracticeShop)); err != nil && store.Notice == "" {
		store.Notice = "The history could not be tidied: " + err.Error()
	}
	return a, nil
}

// Home is the folder for all that Chaperone stores.
func Home() (string, error) {
	if home := os.Getenv("CHAPERONE_HOME"); home != "" {
		return filepath.Abs(home)
	}
	switch data := os.Getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "windows":
		folder, err := os.UserCacheDir() // the local one, which does not roam
		return filepath.Join(folder, "Chaperone"), err
	case runtime.GOOS == "darwin":
		folder, err := os.UserConfigDir()
		return filepath.Join(folder, "Chaperone"), err
	case data != "":
		return filepath.Join(data, "chaperone"), nil
	}
	user, err := os.UserHomeDir()
	return filepath.Join(user, ".local", "share", "chaperone"), err
}

// Close stops the local model, if one runs, and closes the data folder.
func (a *App) Close() error {
	a.models.stop()
	return a.Store.Close()
}

// EraseAll erases every session, order, fact and rule, the person's details, and the lasting profile with its sign-ins.
// While that browser runs, it erases nothing.
func (a *App) EraseAll() error {
	if err := browser.EraseProfile(a.profile()); err != nil {
		return err
	}
	defer a.updateSessionDetails()
	return errors.Join(a.Store.EraseAll(), a.eraseDetails())
}
