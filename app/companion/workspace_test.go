package companion

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
)

func TestAChangeWaitsForAnotherButIsRefusedDuringATaskUnlessItInterrupts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var seen []Activity
		w := newWorkspace(func(now current) { seen = append(seen, now.activity) })
		opened, second := make(chan struct{}), make(chan error, 1)
		go w.change(t.Context(), func(ctx context.Context) error { //nolint:errcheck // it ends when it is interrupted
			<-opened
			w.become(RunningTask)
			<-ctx.Done()
			return ctx.Err()
		})
		synctest.Wait()
		go func() { second <- w.change(t.Context(), func(context.Context) error { return nil }) }()
		synctest.Wait()
		if len(second) > 0 {
			t.Fatal("a change did not wait for the one before it")
		}
		close(opened)
		if err := <-second; !errors.Is(err, errBusy) {
			t.Errorf("a change during a task gave %v", err)
		}
		if err := w.interrupt(t.Context(), func(ctx context.Context) error { return ctx.Err() }); err != nil {
			t.Errorf("the interruption stopped itself: %v", err)
		}
		want := []Activity{Idle, Changing, RunningTask, Idle, Changing, Idle}
		if got := slices.Compact(seen); !slices.Equal(got, want) {
			t.Errorf("the activities were %v, want %v", got, want)
		}
	})
}
