package browser

import (
	"context"
	"time"
)

// waitUntil blocks while pending gives a deadline in the future. pending runs with the lock held, at the start and
// after each change of state.
func (b *Browser) waitUntil(ctx context.Context, pending func() (time.Time, error)) error {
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

// waitUntilTrue waits for a state for at most limit. It returns nil when the time is up.
func (b *Browser) waitUntilTrue(ctx context.Context, limit time.Duration, holds func() bool) error {
	deadline := time.Now().Add(limit)
	return b.waitUntil(ctx, func() (time.Time, error) {
		if holds() {
			return time.Time{}, nil
		}
		return deadline, nil
	})
}

// notifyWaiters makes every waitUntil check its condition again. The caller must hold b.mu.
func (b *Browser) notifyWaiters() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// after runs f with the lock held, once the delay has passed.
func (b *Browser) after(delay time.Duration, f func()) {
	time.AfterFunc(delay, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		f()
	})
}

// wakeUp wakes the goroutine that reads c, unless it has been woken already.
func wakeUp(c chan<- struct{}) {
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
