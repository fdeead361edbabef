package journal

import "slices"

// onlyBrowsed is true while a session for tasks has had neither a task nor a call, and so is not worth a line in
// the history.
func onlyBrowsed(entries []entry) bool {
	return len(entries) < maxPendingEvents && !slices.ContainsFunc(entries, isWork)
}

func isWork(e entry) bool {
	switch b := e.Body.(type) {
	case SessionStarted:
		return b.Mode != ModeTask
	case PageOpened, ToolsChanged, PictureTaken, SessionEnded:
		return false
	}
	return true
}

// blankPagesLeft removes the pages and tools that were gone when the session's first task or call began. Such a page
// may be left over from another session, and must not outlast that one. Each event is replaced by one that changes
// nothing, since a session's numbers have no gaps.
func blankPagesLeft(entries []entry) {
	var pageSeen bool
	removed := map[string]bool{}
	for i := slices.IndexFunc(entries, isWork) - 1; i > 0; i-- { // The first event starts the session.
		switch b := entries[i].Body.(type) {
		case ToolsChanged:
			stayed := slices.DeleteFunc(slices.Clone(b.Added), func(t Tool) bool { return removed[t.ID] })
			entries[i].Body = ToolsChanged{Added: stayed}
			for _, id := range b.Removed {
				removed[id] = true
			}
		case PageOpened, PictureTaken:
			if pageSeen {
				entries[i].Body, entries[i].picture = ToolsChanged{}, nil
			}
			_, isPage := b.(PageOpened)
			pageSeen = pageSeen || isPage
		}
	}
}
