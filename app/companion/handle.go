package companion

import "errors"

var errNotHeld = errors.New("this value is no longer held: it was dropped when its session ended")

// Held is what the window may show of a handle unasked.
type Held struct {
	Label string `json:"label"`
	// Shared is the value, once the person has shared it with the model.
	Shared string `json:"shared,omitempty"`
}

// Handle describes a handle, and gives nil once its value is no longer held.
func (c *Companion) Handle(session, handle string) *Held {
	s := c.liveSession(session)
	if s == nil {
		return nil
	}
	value, ok := s.Vault.Reveal(handle)
	if !ok {
		return nil
	}
	held := &Held{Label: s.Vault.Label(handle)}
	if s.Vault.ForModel(handle) != handle {
		held.Shared = value
	}
	return held
}

// Reveal gives the value behind a handle, for the person's eyes.
func (c *Companion) Reveal(session, handle string) (string, error) {
	if s := c.liveSession(session); s != nil {
		if value, held := s.Vault.Reveal(handle); held {
			return value, nil
		}
	}
	return "", errNotHeld
}
