package policy

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/journal"
	"chaperone/agent/site"
)

var autoApprovedKinds = []journal.Kind{journal.KindChange, journal.KindConsequential, journal.KindSensitive, journal.KindRequest}

// AutoApproves reports whether a card is allowed without asking. Its own origin and all the others must be covered.
func (s *State) AutoApproves(card journal.ApprovalAsked, otherOrigins ...string) bool {
	if !slices.Contains(autoApprovedKinds, card.Kind) || !slices.Contains(card.Answers, journal.Allow) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.autoApprovesOrigin(card.Origin) && !slices.ContainsFunc(otherOrigins, func(origin string) bool { return !s.autoApprovesOrigin(origin) })
}

func (s *State) autoApprovesOrigin(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" {
		return false
	}
	return s.trusted[origin] || slices.ContainsFunc(s.autoApproved, func(host string) bool {
		return strings.EqualFold(host, u.Hostname()) || strings.EqualFold(host, u.Host)
	})
}

// Trust switches auto-approval on or off for an origin on this computer, for the rest of the session.
func (s *State) Trust(origin string, on bool) error {
	if !site.Loopback(origin) {
		return fmt.Errorf("only a site on this computer can be trusted, and %s is not one", origin)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if on {
		s.trusted[origin] = true
	} else {
		delete(s.trusted, origin)
	}
	return nil
}

// Trusted lists the origins that Trust has switched on.
func (s *State) Trusted() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string{}, slices.Sorted(maps.Keys(s.trusted))...)
}
