package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/storage"
)

// ErrBadRule matches the errors about a rule as it was written.
var ErrBadRule = errors.New("this is no rule")

// SetRule stores a rule for the origin of an address. Marking a tool sensitive also erases what the stored sessions
// hold from its first call on.
func (a *App) SetRule(r storage.Rule) (err error) {
	if r.Origin, err = originOf(r.Origin); err != nil {
		return err
	}
	r.Tool = strings.TrimSpace(r.Tool)
	if r.Tool == "" {
		return fmt.Errorf("%w: name the tool", ErrBadRule)
	}
	if !slices.Contains([]storage.Action{storage.Allow, storage.Ask, storage.Block, storage.MarkSensitive}, r.Action) {
		return fmt.Errorf("%w: %q is not one of allow, ask, block and sensitive", ErrBadRule, r.Action)
	}
	if err := a.Store.SetRule(r); err != nil || r.Action != storage.MarkSensitive {
		return err
	}
	for _, s := range a.liveSessions() {
		s.Gate.RulesChanged()
		err = errors.Join(err, s.Journal.Flush())
	}
	return errors.Join(err, journal.CutDown(a.Store, r.Origin, r.Tool))
}

// RemoveRule removes a tool's rule with that action, or all of its rules if action is empty.
func (a *App) RemoveRule(origin, tool string, action storage.Action) (err error) {
	if origin, err = originOf(origin); err != nil {
		return err
	}
	err = a.Store.RemoveRule(origin, tool, action)
	for _, s := range a.liveSessions() {
		s.Gate.RulesChanged()
	}
	return err
}

func originOf(address string) (string, error) {
	u, err := site.Address(address)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrBadRule, err)
	}
	return site.Origin(u), nil
}
