package companion

import (
	"encoding/base64"
	"errors"

	"chaperone/agent/replay"
	"chaperone/storage"
)

// Plan is what running a stored session again would take.
type Plan struct {
	Steps   []replay.Step `json:"steps"`
	Origins []string      `json:"origins"`
}

// Plan finds the steps of a stored session.
func (c *Companion) Plan(id string) (Plan, error) {
	recording, err := replay.Load(c.app.Store, id)
	if err != nil {
		return Plan{}, err
	}
	return Plan{recording.Steps, recording.Origins()}, nil
}

// Picture gives the picture that was stored with an event as a data address, or "" if it is not there any more.
func (c *Companion) Picture(id string, seq int64) (string, error) {
	if session := c.liveSession(id); session != nil {
		_ = session.Journal.Flush() // a picture that cannot be written is not there
	}
	jpeg, err := c.app.Store.Picture(id, seq)
	if errors.Is(err, storage.ErrNotFound) {
		return "", nil
	}
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg), err
}

// Import adds a recording that the person chooses to the history. It gives its id, or "" if they choose none.
func (c *Companion) Import() (string, error) {
	path, err := c.window.OpenFile("Import a recording", "*.jsonl")
	if err != nil || path == "" {
		return "", err
	}
	events, err := replay.ReadFile(path)
	if err != nil {
		return "", err
	}
	return events[0].Session, replay.Import(c.app.Store, events)
}
