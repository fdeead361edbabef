// Package replay reads recordings and runs their steps again through the gate, with no model. A recording is a session's
// events, from the history or from a file. It is never trusted: its answers grant nothing, and its sites are not the
// person's until they say so.
package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chaperone/agent/journal"
	"chaperone/storage"
)

// The limits of one file.
const (
	MaxFileBytes = 128 << 20
	MaxEvents    = 500_000
)

var errTooLarge = fmt.Errorf("a recording may have at most %d MB", MaxFileBytes>>20)

// ReadFile is Read for a file, whose name it puts before any error.
func ReadFile(name string) ([]journal.Event, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	events, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return events, nil
}

// Read gives the events of one session, or says on which line the recording is damaged. White space between and inside
// the events does not matter.
func Read(r io.Reader) ([]journal.Event, error) {
	text, err := io.ReadAll(withoutBOM(r))
	if err != nil {
		return nil, err
	} else if len(text) > MaxFileBytes {
		return nil, errTooLarge
	}
	var (
		events  []journal.Event
		checker = newChecker()
		decoder = json.NewDecoder(bytes.NewReader(text))
	)
	for {
		rest := bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n")
		if len(rest) == 0 {
			break
		}
		event, err := readEvent(decoder, len(events))
		if err == nil {
			err = checker.check(event)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", lineAfter(text[:len(text)-len(rest)]), err)
		}
		events = append(events, event)
	}
	if len(events) == 0 {
		return nil, errors.New("it is empty")
	}
	return events, nil
}

// withoutBOM decodes a file as its byte-order mark says, if it has one. It ends one byte past the limit.
func withoutBOM(r io.Reader) io.Reader {
	return io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFileBytes+1)
}

func readEvent(decoder *json.Decoder, before int) (event journal.Event, err error) {
	var raw json.RawMessage
	switch err := decoder.Decode(&raw); {
	case before == MaxEvents:
		return event, fmt.Errorf("a recording may have at most %d events", MaxEvents)
	case err != nil:
		return event, fmt.Errorf("this is not one whole JSON object (%w)", err)
	case raw[0] != '{':
		return event, errors.New("this is not a JSON object: a recording has one event a line, with no list around them")
	case !utf8.Valid(raw):
		return event, errors.New("this is not UTF-8 text: save the file as UTF-8")
	}
	if before == 0 {
		if err := checkFormat(gjson.ParseBytes(raw)); err != nil {
			return event, err
		}
	}
	err = event.UnmarshalJSON(pretty.UglyInPlace(raw))
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		err = fmt.Errorf("%.40q is not a time written like 2027-01-04T11:28:21Z", wrong.Value)
	}
	return event, err
}

// checkFormat comes before the first event is decoded, since a newer format may have changed all else.
func checkFormat(first gjson.Result) error {
	switch format := first.Get("format"); {
	case format.Type == gjson.Number && format.Num > journal.Format:
		return fmt.Errorf("the recording has format %s, and this Chaperone reads format %d: use a newer one", format.Raw, journal.Format)
	case first.Get("type").Str != journal.SessionStarted{}.Type() || format.Num < 1:
		return errors.New("a recording starts with a session.started event that names its format; `chaperone sessions export` writes one")
	}
	return nil
}

func lineAfter(text []byte) int {
	return 1 + bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}

// Write writes events as a recording.
func Write(w io.Writer, events []journal.Event) error {
	for _, event := range events {
		line, err := event.MarshalJSON()
		if err == nil {
			_, err = w.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Load gives a stored session as a recording, under the name that it has in the history.
func Load(store *storage.Store, id string) (*Recording, error) {
	line, err := store.Session(id)
	if err != nil {
		return nil, err
	}
	events, err := journal.Load(store, id)
	if err != nil {
		return nil, err
	}
	recording := New(events)
	recording.Title = line.Title
	return recording, nil
}

// Imported is the mode in an imported session's line. It keeps the window from continuing it as one of the person's own.
const Imported = "imported"

// Import adds a file's events to the history.
func Import(store *storage.Store, events []journal.Event) error {
	return journal.Import(store, events, func(line *storage.Session) { line.Mode = Imported })
}
