package journal

import (
	"errors"
	"iter"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/storage"
)

// revise replaces the stored events for which change gives another body, and makes the session's line and search
// text anew. adjust may alter the batch before it is written.
func revise(store *storage.Store, id string, change func(Event) (Body, bool), adjust ...func(*storage.Batch)) (*summary, error) {
	s := newSummary(id)
	err := store.Rewrite(id, func(records iter.Seq2[storage.Record, error]) (storage.Batch, error) {
		line, err := store.Session(id)
		if err != nil {
			return storage.Batch{}, err
		}
		var replaced []storage.Record
		for event, err := range decodeAll(id, records) {
			if err != nil {
				return storage.Batch{}, err
			}
			if body, changed := change(event); changed {
				event.Body = body
				record, err := event.record()
				if err != nil {
					return storage.Batch{}, err
				}
				replaced = append(replaced, record)
			}
			s.add(event)
		}
		clear(s.uses)
		s.line.Reduced, s.line.Revision = line.Reduced, line.Revision
		batch := s.batch(true)
		s.written()
		batch.Session.Updated = line.Updated
		s.line.Revision++
		batch.Records = replaced
		for _, f := range adjust {
			f(&batch)
		}
		return batch, nil
	})
	return s, err
}

func sameBody(a, b Body) bool { return reflect.DeepEqual(a, b) }

// Erase takes a text out of every stored session that a search finds it in, and out of the database's files.
func Erase(store *storage.Store, text string) error {
	sessions, err := store.Sessions(storage.Filter{Search: text})
	if err != nil || len(sessions) == 0 {
		return err
	}
	scrubber := &scrubber{vault: emptyVault()}
	scrubber.vault.Hide(text)
	for _, session := range sessions {
		_, reviseErr := revise(store, session.ID, func(e Event) (Body, bool) {
			scrubbed := withoutFact(scrubber.body(e.Body), text)
			return scrubbed, !sameBody(scrubbed, e.Body)
		})
		err = errors.Join(err, reviseErr)
	}
	return errors.Join(err, store.Purge())
}

// withoutFact blanks the calls that proposed a fact. One as short as "vegan" stands in other text by chance, and
// stays there.
func withoutFact(body Body, fact string) Body {
	const blank = `{"fact":"[hidden]"}`
	proposes := func(tool, input string) bool {
		return tool == "remember" && strings.Join(strings.Fields(gjson.Get(input, "fact").Str), " ") == fact
	}
	switch b := body.(type) {
	case CallStarted:
		if proposes(b.Tool, string(b.Input)) {
			b.Input = []byte(blank)
		}
		return b
	case ApprovalAsked:
		if proposes(b.Tool, string(b.Input)) {
			b.Input = []byte(blank)
		}
		return b
	case ModelReplied:
		for i, call := range b.Calls {
			if proposes(call.Name, call.Arguments) {
				b.Calls[i].Arguments = blank
			}
		}
	}
	return body
}

// CutDown reduces every session that called the tool to its skeleton, from that call on, and erases the rest with
// its pictures. A session that is still running stores only its skeleton from then on.
func CutDown(store *storage.Store, origin, tool string) error {
	ids, err := store.SessionsUsing(origin, tool)
	if err != nil || len(ids) == 0 {
		return err
	}
	for _, id := range ids {
		err = errors.Join(err, cutDown(store, id, SessionReduced{Cause: ReducedByMark, Origin: origin, Tool: tool}))
	}
	return errors.Join(err, store.Purge())
}

func cutDown(store *storage.Store, id string, why SessionReduced) error {
	reached := false
	cut := func(e Event) (Body, bool) {
		if call, ok := e.Body.(CallStarted); ok && call.Origin == why.Origin && call.Tool == why.Tool {
			reached = true
		}
		if !reached {
			return nil, false
		}
		return skeleton(e.Body), true
	}
	_, err := revise(store, id, cut, func(b *storage.Batch) {
		b.Session.Reduced, b.DropPictures = string(why.Cause), true
	})
	if err != nil {
		return err
	}
	// An export must say why it is bare. For a live session, its line in the history says so.
	if err := AppendTo(store, id, why); !errors.Is(err, storage.ErrLive) {
		return err
	}
	return nil
}
