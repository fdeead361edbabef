package journal

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"time"

	"chaperone/storage"
)

// Events yields a stored session's events in order. An error is the last thing yielded.
func Events(store *storage.Store, id string) iter.Seq2[Event, error] {
	return decodeAll(id, store.Records(id))
}

func decodeAll(id string, records iter.Seq2[storage.Record, error]) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for record, err := range records {
			var event Event
			if err == nil {
				event, err = decode(id, record)
			}
			if !yield(event, err) || err != nil {
				return
			}
		}
	}
}

// Load gives all of a stored session's events.
func Load(store *storage.Store, id string) ([]Event, error) {
	return collect(store, id, store.Records(id))
}

func collect(store *storage.Store, id string, records iter.Seq2[storage.Record, error]) ([]Event, error) {
	if _, err := store.Session(id); err != nil {
		return nil, err
	}
	var events []Event
	for event, err := range decodeAll(id, records) {
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// Last gives a stored session's last events, at most that many.
func Last(store *storage.Store, id string, most int) ([]Event, error) {
	return collect(store, id, store.LastRecords(id, most))
}

// Export writes a stored session as JSON Lines, in constant memory and without decoding it.
func Export(w io.Writer, store *storage.Store, id string) error {
	if _, err := store.Session(id); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	var line []byte
	for record, err := range store.Records(id) {
		if err != nil {
			return err
		}
		line = append(appendLine(line[:0], id, record), '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Import stores the events of one session, in order, under their own id: all of them or none. adjust may alter
// the session's row.
func Import(store *storage.Store, events []Event, adjust ...func(*storage.Session)) error {
	if len(events) == 0 {
		return errors.New("there are no events to import")
	}
	events = withOldOrders(events)
	scrubber := &scrubber{vault: emptyVault()}
	s := newSummary(events[0].Session)
	records := make([]storage.Record, len(events))
	for i, event := range events {
		event.Body = scrubber.body(event.Body)
		s.add(event)
		var err error
		if records[i], err = event.record(); err != nil {
			return err
		}
	}
	batch := s.batch(true)
	batch.New, batch.Records = true, records
	// Retention counts from today. Imported calls are dated 1970 and never unknown, so that they do not decide whether
	// the last call of a tool on this computer has an unknown outcome.
	batch.Session.Updated = time.Now()
	for i := range batch.Uses {
		batch.Uses[i].Time, batch.Uses[i].Unknown = time.Unix(0, 0), false
	}
	for i := range batch.Orders {
		batch.Orders[i].Practice = true
	}
	for _, f := range adjust {
		f(&batch.Session)
	}
	return store.Write(batch)
}

// AppendTo adds events to a session that has ended. It fails with storage.ErrLive while the session runs, since only
// a session's owner can assign sequence numbers.
func AppendTo(store *storage.Store, id string, bodies ...Body) error {
	j, err := Continue(store, emptyVault(), id, nil)
	if err != nil {
		return err
	}
	for _, body := range bodies {
		j.Append(body)
	}
	return j.flush(false)
}
