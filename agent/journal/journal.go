// Package journal numbers a session's events, scrubs them, and hands the same events to storage and to whoever
// watches. It owns the event types. It knows nothing of the browser, the model or the window.
package journal

import (
	"errors"
	"sync"
	"time"

	"github.com/google/uuid"

	"chaperone/agent/vault"
	"chaperone/storage"
)

const (
	// Events that need not be on disk at once are written together, this long after the first of them.
	writeDelay = 50 * time.Millisecond
	// With this many events or bytes unwritten, Append waits for the disk.
	maxPendingEvents = 4096
	maxPendingBytes  = 8 << 20
)

// Journal is one session's events. It is safe for concurrent use.
type Journal struct {
	id       string
	scrubber *scrubber
	watch    func(Event)

	// purging is held while replaced bytes are removed from the disk. It is taken before writing.
	purging sync.Mutex
	// writing is taken before mu, and guards writer.
	writing sync.Mutex
	writer  *writer // nil in a private session

	mu           sync.Mutex
	listeners    []func(Event)
	seq          int64
	reduced      bool
	closed       bool
	pending      []entry
	pendingBytes int
	timer        *time.Timer
}

// entry is an event on its way to storage.
type entry struct {
	Event
	picture []byte
	// scrubbedAt is the vault's version before the event was scrubbed.
	scrubbedAt int
}

// Start begins a session. watch, if not nil, gets each event in order and must not call the journal.
// A private session never touches the store.
func Start(store *storage.Store, v *vault.Vault, first SessionStarted, watch func(Event)) (*Journal, error) {
	id, err := uuid.NewV7()
	if err != nil {
		return nil, err
	}
	j := &Journal{id: id.String(), scrubber: &scrubber{vault: v}, watch: watch}
	if !first.Private {
		j.writer = &writer{store: store, scrubber: j.scrubber, summary: newSummary(j.id)}
	}
	first.Format = Format
	j.Append(first)
	return j, nil
}

// Continue takes a closed session up again; new events follow its last.
func Continue(store *storage.Store, v *vault.Vault, id string, watch func(Event)) (*Journal, error) {
	if err := store.Claim(id); err != nil {
		return nil, err
	}
	return reopen(store, v, id, watch)
}

func reopen(store *storage.Store, v *vault.Vault, id string, watch func(Event)) (*Journal, error) {
	s, err := summarise(store, id)
	if err != nil {
		return nil, err
	}
	j := &Journal{id: id, scrubber: &scrubber{vault: v}, watch: watch, seq: s.lastSeq, reduced: s.row.Reduced != ""}
	j.writer = &writer{store: store, scrubber: j.scrubber, summary: s, created: true, hasPictures: s.hasPictures}
	return j, nil
}

// Listen gives each later event to watch too, which must not call the journal.
func (j *Journal) Listen(watch func(Event)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.listeners = append(j.listeners, watch)
}

// ID is the session's id, unique across machines.
func (j *Journal) ID() string { return j.id }

// Seq is the last event's number.
func (j *Journal) Seq() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.seq
}

// Private reports whether nothing of the session is stored.
func (j *Journal) Private() bool { return j.writer == nil }

// Reduced reports whether only the session's skeleton is stored from here on.
func (j *Journal) Reduced() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.reduced
}

// Append adds an event, which reaches the disk a moment later. A failure to write shows in Commit and Close.
func (j *Journal) Append(body Body) { j.append(body, nil) }

// AppendPicture adds an event and stores a JPEG with it.
func (j *Journal) AppendPicture(taken PictureTaken, jpeg []byte) { j.append(taken, jpeg) }

func (j *Journal) append(body Body, picture []byte) {
	j.mu.Lock()
	if j.closed {
		j.mu.Unlock()
		return
	}
	e := j.next(body, picture)
	j.publish(e.Event)
	full := j.writer != nil && j.queue(e)
	j.mu.Unlock()
	if full {
		_ = j.Flush()
	}
}

// Commit adds an event only once it, and all before it, are on disk. After an error the event does not exist.
func (j *Journal) Commit(body Body) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return errors.New("the session has ended")
	}
	e := j.next(body, nil)
	if j.writer != nil {
		j.writer.enqueue(j.drain())
		if err := j.writer.write(true, e); err != nil {
			return err
		}
		if j.writer.mustPurge {
			go func() { _ = j.purge(true) }()
		}
	}
	j.publish(e.Event)
	return nil
}

// Record adds an event that has happened whether or not it can be stored, such as a decision. It tries Commit, and
// falls back on Append.
func (j *Journal) Record(body Body) {
	if j.Commit(body) != nil {
		j.Append(body)
	}
}

// next makes the scrubbed entry with the next number, which is not used up until publish. The caller must hold j.mu.
func (j *Journal) next(body Body, picture []byte) entry {
	e := entry{picture: picture, scrubbedAt: j.scrubber.vault.Version()}
	e.Event = Event{Seq: j.seq + 1, Time: time.Now().UTC().Truncate(time.Microsecond), Session: j.id, Body: j.scrubber.withLabels(j.scrubber.body(body))}
	return e
}

// publish makes an event the last one, and gives it to the watchers. The caller must hold j.mu.
func (j *Journal) publish(event Event) {
	j.seq = event.Seq
	if _, reduces := event.Body.(SessionReduced); reduces {
		j.reduced = true
	}
	if j.watch != nil {
		j.watch(event)
	}
	for _, listener := range j.listeners {
		listener(event)
	}
}

func (j *Journal) queue(e entry) (full bool) {
	j.pending = append(j.pending, e)
	j.pendingBytes += len(e.picture)
	if ended, ok := e.Body.(CallEnded); ok {
		j.pendingBytes += len(ended.Result)
	}
	if j.timer == nil {
		j.timer = time.AfterFunc(writeDelay, func() { _ = j.Flush() })
	}
	return len(j.pending) >= maxPendingEvents || j.pendingBytes >= maxPendingBytes
}

func (j *Journal) drain() []entry {
	if j.timer != nil {
		j.timer.Stop()
	}
	pending := j.pending
	j.pending, j.pendingBytes, j.timer = nil, 0, nil
	return pending
}

// EndPictures deletes the session's pictures, and stores no more.
func (j *Journal) EndPictures() {
	if j.writer == nil {
		return
	}
	j.writing.Lock()
	defer j.writing.Unlock()
	j.writer.noPictures = true
}

// Close ends the session and writes what is left.
func (j *Journal) Close() error { return j.end(SessionEnded{}) }

func (j *Journal) end(last SessionEnded) error {
	j.Append(last)
	j.mu.Lock()
	j.closed = true
	j.mu.Unlock()
	return j.flush(false)
}
