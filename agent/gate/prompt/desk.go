package prompt

import (
	"context"
	"slices"
	"sync"

	"chaperone/agent/journal"
)

// Desk is an Asker whose prompts are answered by their ids. Its zero value is ready.
type Desk struct {
	mu      sync.Mutex
	waiting []waitingPrompt
	closed  bool
}

type waitingPrompt struct {
	id    string
	reply chan Reply
}

// Ask implements Asker.
func (d *Desk) Ask(ctx context.Context, p Prompt) <-chan Reply {
	reply := make(chan Reply, 1)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		reply <- Reply{By: journal.Nobody}
		return reply
	}
	d.waiting = append(d.waiting, waitingPrompt{p.ID, reply})
	context.AfterFunc(ctx, func() { d.Answer(p.ID, "", journal.Withdrawn) })
	return reply
}

// Answer answers a prompt, and reports whether it was still open. The first answer wins.
func (d *Desk) Answer(id, answer string, by journal.Answerer) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.waiting, func(w waitingPrompt) bool { return w.id == id })
	if i < 0 {
		return false
	}
	d.waiting[i].reply <- Reply{answer, by}
	d.waiting = slices.Delete(d.waiting, i, i+1)
	return true
}

// Waiting gives the ids of the open prompts, oldest first.
func (d *Desk) Waiting() (ids []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, w := range d.waiting {
		ids = append(ids, w.id)
	}
	return ids
}

// Close leaves every prompt, open or yet to come, with nobody to answer it.
func (d *Desk) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, w := range d.waiting {
		w.reply <- Reply{By: journal.Nobody}
	}
	d.waiting, d.closed = nil, true
}
