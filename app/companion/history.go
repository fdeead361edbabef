package companion

import (
	"fmt"
	"io"

	"github.com/natefinch/atomic"

	"chaperone/agent/journal"
	"chaperone/agent/replay/export"
	"chaperone/storage"
)

// Sessions lists the stored sessions that pass the filter, newest first.
func (c *Companion) Sessions(filter storage.Filter) ([]storage.Session, error) {
	return c.app.Store.Sessions(filter)
}

// Sites lists the origins that History can filter by.
func (c *Companion) Sites() ([]string, error) { return c.app.Store.Sites() }

// Session gives one stored session's line.
func (c *Companion) Session(id string) (storage.Session, error) { return c.app.Store.Session(id) }

// Events gives a stored session's last events, at most that many, or all of them for 0.
func (c *Companion) Events(id string, most int) ([]journal.Event, error) {
	return journal.Last(c.app.Store, id, most)
}

// Rename gives a session the person's own title.
func (c *Companion) Rename(id, name string) error { return c.app.Store.Rename(id, name) }

// Export saves a session where the person chooses, in one of export.Formats. It gives the path, or "" if they cancel.
func (c *Companion) Export(id, format string) (path string, err error) {
	f, _ := export.Find(format)
	return c.save(fmt.Sprintf(f.File, id), func(w io.Writer) error { return f.Write(w, c.app.Store, id) })
}

// save asks for a path and writes a file there. A new file is for its owner alone, and an old one is replaced only once
// the new content is whole.
func (c *Companion) save(name string, write func(io.Writer) error) (path string, err error) {
	if path, err = c.window.SaveFile(name); err != nil || path == "" {
		return "", err
	}
	content, w := io.Pipe()
	defer func() { _ = content.Close() }()
	go func() { w.CloseWithError(write(w)) }()
	if err := atomic.WriteFile(path, content); err != nil {
		return "", fmt.Errorf("%s was not saved: %w", path, err)
	}
	return path, nil
}
