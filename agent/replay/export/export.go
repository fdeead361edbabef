// Package export writes a stored session in the forms that leave Chaperone. It adds nothing to what the history holds.
package export

import (
	"io"
	"slices"

	"chaperone/agent/journal"
	"chaperone/storage"
)

// Format is one form of a session.
type Format struct {
	Name string
	// File is a name for a file of it, with %s for the session's id.
	File  string
	Write func(w io.Writer, store *storage.Store, id string) error
}

// Formats lists them, the recording first.
var Formats = []Format{
	{"jsonl", "chaperone-%s.jsonl", journal.Export},
	{"html", "chaperone-%s.html", page},
	{"evals", "evals-%s.json", evals},
	{"decisions", "decisions-%s.csv", journal.ExportDecisions},
}

// Find gives the format of that name.
func Find(name string) (Format, bool) {
	i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name })
	return Formats[max(i, 0)], i >= 0
}
