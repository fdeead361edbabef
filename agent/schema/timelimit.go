package schema

import (
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// References can make a small schema take for ever.
const checkTimeout = 5 * time.Second

// limited is a compiled schema whose checks end at a deadline. The library cannot be cancelled, but it asks each
// subschema's format before it goes any deeper. So every subschema gets a format that fails once the time is up.
type limited struct {
	root    *jsonschema.Schema
	timeout time.Duration

	// mu is held for the whole of a check.
	mu       sync.Mutex
	deadline time.Time
}

func limit(root *jsonschema.Schema) *limited {
	l := &limited{root: root, timeout: checkTimeout}
	l.watchAll(reflect.ValueOf(root), map[*jsonschema.Schema]bool{})
	return l
}

func (l *limited) validate(value any) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.deadline = time.Now().Add(l.timeout)
	err := l.root.Validate(value)
	if late := l.overdue(); late != nil { // Under "not", a subschema that was cut short would pass.
		return late
	}
	return err
}

func (l *limited) overdue() error {
	if time.Until(l.deadline) < 0 {
		return fmt.Errorf("checking it took over %s", l.timeout)
	}
	return nil
}

// watchAll finds the subschemas by reflection, since they stand in some twenty fields of several types.
func (l *limited) watchAll(v reflect.Value, seen map[*jsonschema.Schema]bool) {
	if v.IsZero() || !v.CanInterface() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if sub, ok := v.Interface().(*jsonschema.Schema); ok && v.Kind() == reflect.Pointer {
			if seen[sub] {
				return
			}
			seen[sub] = true
			l.watch(sub)
		}
		l.watchAll(v.Elem(), seen)
	case reflect.Struct:
		for i := range v.NumField() {
			l.watchAll(v.Field(i), seen)
		}
	case reflect.Slice, reflect.Map:
		for _, member := range v.Seq2() {
			l.watchAll(member, seen)
		}
	default:
	}
}

func (l *limited) watch(sub *jsonschema.Schema) {
	own := jsonschema.Format{Validate: func(any) error { return nil }}
	if sub.Format != nil {
		own = *sub.Format
	}
	sub.Format = &jsonschema.Format{Name: own.Name, Validate: func(value any) error {
		if late := l.overdue(); late != nil {
			return late
		}
		return own.Validate(value)
	}}
}
