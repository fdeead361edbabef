package app

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"chaperone/agent/vault"
)

const (
	// hasDetailsSetting notes that the keyring may hold details. Without it, the keyring is not asked.
	hasDetailsSetting = "hasDetails"
	// A session starts without the details if the keyring takes longer than this, and gets them once it is unlocked.
	detailsWait    = time.Second
	maxDetailsFile = 64 << 10
)

// detailsAccount names the keyring entry after the data folder, so that each folder has its own details.
func (a *App) detailsAccount() string { return "My details for " + a.Home }

// Details gives the person's details. The error is ErrKeyringLocked while the keyring is locked.
func (a *App) Details() (vault.Details, error) { return a.details(keyringWait) }

func (a *App) details(wait time.Duration) (vault.Details, error) {
	if given := a.givenDetails.Load(); given != nil {
		return *given, nil
	}
	var hasDetails bool
	if err := a.Store.Setting(hasDetailsSetting, &hasDetails); err != nil || !hasDetails {
		return vault.Details{}, err
	}
	entry, err := a.keyring.get(a.detailsAccount(), wait, a.updateSessionDetails)
	if err != nil || entry == "" {
		return vault.Details{}, err
	}
	return vault.ParseDetails([]byte(entry))
}

// SaveDetails keeps the person's details in the system's keyring, and empty ones remove them from it. Where there is
// no keyring or it stays locked, lasting is false and they are kept until the program ends.
func (a *App) SaveDetails(details vault.Details) (lasting bool, err error) {
	if details, err = details.Checked(); err != nil {
		return false, err
	}
	defer a.updateSessionDetails()
	if len(details) == 0 {
		return true, a.eraseDetails()
	}
	if err := a.Store.SetSetting(hasDetailsSetting, true); err != nil {
		return false, err
	}
	entry, err := json.Marshal(details)
	if err != nil {
		return false, err
	}
	return a.keyring.set(a.detailsAccount(), string(entry)), nil
}

func (a *App) eraseDetails() error {
	var hasDetails bool
	if err := a.Store.Setting(hasDetailsSetting, &hasDetails); err != nil || !hasDetails {
		return err
	}
	if err := a.keyring.remove(a.detailsAccount()); err != nil {
		return fmt.Errorf("your details could not be erased: %w", err)
	}
	return a.Store.SetSetting(hasDetailsSetting, false)
}

// UseDetailsFile uses the details in a JSON file in place of the keyring's until the program ends. It stores nothing.
func (a *App) UseDetailsFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return SetupError("the details cannot be read: %w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxDetailsFile+1))
	if err != nil {
		return SetupError("the details cannot be read: %w", err)
	}
	if len(content) > maxDetailsFile {
		return SetupError("%s is over the limit of %d KiB for details", path, maxDetailsFile>>10)
	}
	details, err := vault.ParseDetails(content)
	if err != nil {
		return SetupError("%s: %w", path, err)
	}
	a.givenDetails.Store(&details)
	return nil
}

// giveDetails lets a session use the person's details. While the keyring is locked, it goes without.
func (a *App) giveDetails(s *Session) {
	if details, err := a.details(detailsWait); err == nil {
		s.Vault.SetDetails(details)
	}
}

func (a *App) updateSessionDetails() {
	for _, s := range a.liveSessions() {
		a.giveDetails(s)
	}
}
