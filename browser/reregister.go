package browser

import (
	"reflect"
	"time"
)

// Apps that render with hooks remove all their tools at each render, and register them again at once. So a tool that
// a script removes stays listed for a moment. If it comes back with the same definition, it is the same Tool.

// beginRemoval marks a registration as removed, and keeps it listed for now. Settle and Invoke wait until it has come
// back or is gone.
func (b *Browser) beginRemoval(r *registration) {
	d := r.document
	r.removedAt = time.Now()
	d.pendingRemovals++
	if d.pendingRemovals == 1 {
		b.finishRemovalsSoon(d)
	}
}

func (r *registration) clearRemoval() {
	if !r.removedAt.IsZero() {
		r.removedAt = time.Time{}
		r.document.pendingRemovals--
	}
}

// keepIfUnchanged keeps a removed registration if the new one has the same definition, and reports whether it did. r
// may be nil.
func (r *registration) keepIfUnchanged(draft Tool, where toolAddress) bool {
	if r == nil || r.removedAt.IsZero() {
		return false
	}
	draft.Script = r.draft.Script
	if !reflect.DeepEqual(draft, r.draft) {
		return false
	}
	r.address = where
	r.clearRemoval()
	return true
}

// finishRemovalsSoon unregisters the tools that are marked as removed now, unless they come back. A delay alone is not
// enough on a busy machine, so it also waits for the page to run its queued tasks and to finish registering.
func (b *Browser) finishRemovalsSoon(d *document) {
	began, swept := time.Now(), false
	sweep := func() {
		if swept {
			return
		}
		swept = true
		for _, r := range d.registrations {
			overdue := time.Since(r.removedAt) >= removalWait
			if !r.removedAt.IsZero() && (overdue || !r.removedAt.After(began) && d.registering.IsZero()) {
				b.unregister(r)
			}
		}
		if d.pendingRemovals > 0 {
			b.finishRemovalsSoon(d)
		}
		b.notifyWaiters()
	}
	b.after(reregisterDelay, func() {
		if d.pendingRemovals > 0 {
			b.inWorld(d, func(value, error) { sweep() }, "nextTurn")
			b.after(removalWait, sweep)
		}
	})
}
