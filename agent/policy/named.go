package policy

import "chaperone/agent/site"

// NoteNamedByName lets the session use an open site whose name the person wrote. A site that came unasked still needs
// its address or a card, since it may have chosen its name to fit the task.
func (s *State) NoteNamedByName(origin string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.sites[site.Of(origin)]; !known {
		s.allowSite(origin)
	}
}
