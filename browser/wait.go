package browser

import (
	"context"
	"time"
)

// until waits for a state. pending runs with the lock held after each change,
// and gives the time up to which it is worth waiting; one in the past ends the wait.
func (b *Browser) until(ctx context.Context, pending func() (time.Time, error)) error {
	for {
		b.mu.Lock()
		deadline, err := pending()
		if isClosed(b.done) {
			err = ErrClosed
		}
		left := time.Until(deadline)
		if err != nil || left <= 0 {
			b.mu.Unlock()
			return err
		}
		if b.changed == nil {
			b.changed = make(chan struct{})
		}
		changed := b.changed
		b.mu.Unlock()
		select {
		case <-changed:
		case <-time.After(left):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// untilTrue waits for a state for at most limit. It returns nil when the time is up.
func (b *Browser) untilTrue(ctx context.Context, limit time.Duration, holds func() bool) error {
	deadline := time.Now().Add(limit)
	return b.until(ctx, func() (time.Time, error) {
		if holds() {
			return time.Time{}, nil
		}
		return deadline, nil
	})
}

// wake has every until look at the state again. The caller must hold b.mu.
func (b *Browser) wake() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// after runs f with the lock held, later.
func (b *Browser) after(delay time.Duration, f func()) {
	time.AfterFunc(delay, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		f()
	})
}

// nudge wakes the goroutine that reads c, unless it has been woken already.
func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
