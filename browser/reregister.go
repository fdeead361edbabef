package browser

import (
	"reflect"
	"time"
)

// Apps that render with hooks remove all their tools at each render, and register them again at once. So a tool that
// a script removes stays listed for a moment. If it comes back with the same definition, it is the same Tool.

// beginLeaving starts that moment for a registration. Settle and Invoke wait for its end.
func (b *Browser) beginLeaving(r *registration) {
	d := r.document
	r.leaving, d.leaving = time.Now(), d.leaving+1
	if d.leaving == 1 {
		b.sweepSoon(d)
	}
}

func (r *registration) stopLeaving() {
	if !r.leaving.IsZero() {
		r.leaving = time.Time{}
		r.document.leaving--
	}
}

// comesBack takes a new registration for the one that is leaving, if their definitions are the same.
func (r *registration) comesBack(draft Tool, where address) bool {
	if r == nil || r.leaving.IsZero() {
		return false
	}
	draft.Script = r.draft.Script
	if !reflect.DeepEqual(draft, r.draft) {
		return false
	}
	r.address = where
	r.stopLeaving()
	return true
}

// sweepSoon ends the registrations that are leaving now, unless they come back. Time alone would not do on a busy
// machine, so the page is also given a turn, and the time to finish what it is registering.
func (b *Browser) sweepSoon(d *document) {
	began, swept := time.Now(), false
	sweep := func() {
		if swept {
			return
		}
		swept = true
		for _, r := range d.registrations {
			overdue := time.Since(r.leaving) >= leavingWait
			if !r.leaving.IsZero() && (overdue || !r.leaving.After(began) && d.registering.IsZero()) {
				b.unregister(r)
			}
		}
		if d.leaving > 0 {
			b.sweepSoon(d)
		}
		b.wake()
	}
	b.after(returnDelay, func() {
		if d.leaving > 0 {
			b.inWorld(d, func(value, error) { sweep() }, "nextTurn")
			b.after(leavingWait, sweep)
		}
	})
}
