package journal

import (
	"errors"
	"slices"

	"chaperone/storage"
)

// maxUnwritten bounds the events that are kept for another try while the disk refuses writes. Later events are lost. A
// sent change is never among them, because the gate does not send a change that it cannot commit.
const maxUnwritten = 4 * maxPendingEvents

// writer stores one session's events.
type writer struct {
	store    *storage.Store
	scrubber *scrubber
	// summary covers what is stored.
	summary   *summary
	unwritten []entry
	// scrubbedAt is the vault's version when the stored events were last scrubbed.
	scrubbedAt int

	created, done           bool
	hasPictures, noPictures bool
	// mustPurge is set while replaced bytes may be left in the database's files.
	mustPurge bool
}

func (w *writer) enqueue(entries []entry) {
	w.unwritten = append(w.unwritten, entries[:min(len(entries), max(0, maxUnwritten-len(w.unwritten)))]...)
}

// write stores the unwritten events, followed by those in last. After an error, the unwritten ones are kept for
// another try and those in last are dropped. live is false for a session's final write.
func (w *writer) write(live bool, last ...entry) error {
	entries := slices.Concat(w.unwritten, last)
	if !w.created && onlyBrowsed(entries) {
		w.done = !live
		return nil
	}
	if !w.created {
		blankPagesLeft(entries)
	}
	version := w.scrubber.vault.Version()
	for i, e := range entries {
		if e.scrubbedAt != version {
			entries[i].Body = w.scrubber.body(e.Body)
		}
	}
	if version != w.scrubbedAt {
		if err := w.scrubStored(); err != nil {
			return err
		}
		w.scrubbedAt = version
	}
	err := w.writeBatch(entries, live)
	for errors.Is(err, storage.ErrRevised) {
		// The person has marked a tool or forgotten a fact, maybe from another process, which changed the stored events.
		var revised *summary
		if revised, err = summarise(w.store, w.summary.row.ID); err == nil {
			w.summary = revised
			err = w.writeBatch(entries, live)
		}
	}
	if err != nil {
		return err
	}
	w.unwritten, w.done = nil, !live
	return nil
}

// scrubStored replaces newly known values in the session's earlier events.
func (w *writer) scrubStored() error {
	if !w.created {
		return nil
	}
	s, err := revise(w.store, w.summary.row.ID, func(e Event) (Body, bool) {
		scrubbed := w.scrubber.body(e.Body)
		changed := !sameBody(scrubbed, e.Body)
		w.mustPurge = w.mustPurge || changed
		return scrubbed, changed
	})
	if err == nil {
		w.summary = s
	}
	return err
}

func (w *writer) writeBatch(entries []entry, live bool) error {
	dropPictures := w.hasPictures && (w.noPictures || w.summary.row.Reduced != "")
	if len(entries) == 0 && live && !dropPictures {
		return nil
	}
	s := w.summary.clone()
	records := make([]storage.Record, len(entries))
	pictures := map[int64][]byte{}
	searchable := !live
	for i, e := range entries {
		if s.row.Reduced != "" {
			e.Body = skeleton(e.Body)
		} else if e.picture != nil && !w.noPictures {
			pictures[e.Seq] = e.picture
		}
		switch e.Body.(type) {
		case TaskStarted, TaskEnded:
			searchable = true
		}
		s.add(e.Event)
		var err error
		if records[i], err = e.record(); err != nil {
			return err
		}
	}
	batch := s.batch(searchable)
	batch.Session.Live, batch.New = live, !w.created
	batch.Records, batch.Pictures, batch.DropPictures = records, pictures, dropPictures
	if err := w.store.Write(batch); err != nil {
		return err
	}
	s.markWritten()
	w.summary, w.created = s, true
	w.hasPictures = w.hasPictures && !dropPictures || len(pictures) > 0
	w.mustPurge = w.mustPurge || dropPictures
	return nil
}
