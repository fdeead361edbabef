package companion

import (
	"context"
	"errors"
	"sync"
)

// job runs one piece of work at a time beside the session, which another goroutine can stop.
type job struct {
	mu     sync.Mutex
	cancel context.CancelFunc
	// done is nil while nothing runs.
	done chan struct{}
}

// run returns when the work has. Work that was stopped has no error.
func (j *job) run(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	j.mu.Lock()
	if j.done != nil {
		j.mu.Unlock()
		return errBusy
	}
	j.cancel, j.done = cancel, done
	j.mu.Unlock()

	err := work(ctx)

	j.mu.Lock()
	defer j.mu.Unlock()
	j.done = nil
	close(done)
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return nil
	}
	return err
}

// stop does not wait. It gives a channel that is closed once the work has returned, or nil if there is none.
func (j *job) stop() <-chan struct{} {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.done != nil {
		j.cancel()
	}
	return j.done
}

// end stops the work and waits for it.
func (j *job) end() {
	if done := j.stop(); done != nil {
		<-done
	}
}
