package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/agent/vault/contact"
	"chaperone/storage"
)

func (a *App) factTexts() (texts []string, err error) {
	facts, err := a.Store.Facts()
	for _, f := range facts {
		texts = append(texts, f.Fact)
	}
	return texts, err
}

func (a *App) checkFact(text string) (string, error) {
	fact := strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")
	holds := func(s *Session) bool { return s.Vault.Holds(fact) }
	switch {
	case fact == "":
		return "", errors.New("the fact is empty")
	case len(fact) > builtin.MaxFact:
		return "", fmt.Errorf("the fact is over the limit of %d bytes: split it into short ones", builtin.MaxFact)
	case vault.New(1).Holds(fact) || contact.HasAddress(fact) || slices.ContainsFunc(a.liveSessions(), holds):
		return "", errors.New("the fact holds private data, and memory goes to the model with every task: keep a name, e-mail, phone or address in Settings, under My details")
	}
	return fact, nil
}

// AddFact remembers what the person wrote.
func (a *App) AddFact(text string) (storage.Fact, error) {
	fact, err := a.checkFact(text)
	if err != nil {
		return storage.Fact{}, err
	}
	return a.Store.AddFact(fact)
}

// EditFact replaces a fact, and erases its old text from the sessions. It does so even if the new text only adds to
// the old, because forgetting the new text later would not find the old one.
func (a *App) EditFact(id int64, text string) error {
	fact, err := a.checkFact(text)
	if err != nil {
		return err
	}
	return a.changeFactAndEraseOld(id, fact, func() error { return a.Store.EditFact(id, fact) })
}

// ForgetFact erases a fact, from the sessions that quote it too.
func (a *App) ForgetFact(id int64) error {
	return a.changeFactAndEraseOld(id, "", func() error { return a.Store.ForgetFact(id) })
}

// changeFactAndEraseOld runs change, and then erases the fact's old text from all sessions, unless it equals the
// replacement.
func (a *App) changeFactAndEraseOld(id int64, replacement string, change func() error) error {
	facts, err := a.Store.Facts()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(facts, func(f storage.Fact) bool { return f.ID == id })
	if err := change(); err != nil || i < 0 || replacement == facts[i].Fact {
		return err
	}
	for _, s := range a.liveSessions() {
		s.Agent.Forget(facts[i].Fact)
		err = errors.Join(err, s.Journal.Flush())
	}
	return errors.Join(err, journal.Erase(a.Store, facts[i].Fact))
}
