//go:build unix

package journal

import (
	"reflect"
	"syscall"
	"testing"
)

func TestAChangeThatCannotBeStoredIsRefused(t *testing.T) {
	f := start(t, SessionStarted{})
	check(t, f.Flush())
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 0, Max: usual.Max})) // no file takes another byte
	f.Record(ApprovalAnswered{ID: "1", Answer: Allow})
	refusal := f.Commit(CallSent{Call: "1"})
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if refusal == nil || len(f.shown) != 2 {
		t.Fatalf("got %v, and showed %d events", refusal, len(f.shown))
	}
	check(t, f.Commit(CallSent{Call: "2"}))
	if stored := must(Load(f.store, f.ID())); !reflect.DeepEqual(stored, f.shown) {
		t.Errorf("stored %+v", stored)
	}
}
