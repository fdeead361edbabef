package journal

import (
	"iter"
	"reflect"

	"chaperone/storage"
)

// revise replaces the stored events for which change gives another body, and makes the session's row and search
// text anew. adjust may alter the batch before it is written.
func revise(store *storage.Store, id string, change func(Event) (Body, bool), adjust ...func(*storage.Batch)) (*summary, error) {
	s := newSummary(id)
	err := store.Rewrite(id, func(records iter.Seq2[storage.Record, error]) (storage.Batch, error) {
		stored, err := store.Session(id)
		if err != nil {
			return storage.Batch{}, err
		}
		var replaced []storage.Record
		for event, err := range decodeAll(id, records) {
			if err != nil {
				return storage.Batch{}, err
			}
			if body, changed := change(event); changed {
				event.Body = body
				record, err := event.record()
				if err != nil {
					return storage.Batch{}, err
				}
				replaced = append(replaced, record)
			}
			s.add(event)
		}
		clear(s.uses) // They are stored already, and a revision does not change them.
		s.row.Reduced, s.row.Revision = stored.Reduced, stored.Revision
		batch := s.batch(true)
		s.markWritten()
		batch.Session.Updated = stored.Updated
		s.row.Revision++
		batch.Records = replaced
		for _, f := range adjust {
			f(&batch)
		}
		return batch, nil
	})
	return s, err
}

func sameBody(a, b Body) bool { return reflect.DeepEqual(a, b) }
