package policy

import (
	"crypto/sha256"
	"encoding/json"
	"strings"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
)

// State is what the person has allowed and turned down in one session. It is safe for concurrent use.
type State struct {
	// anySite lets every site be used without a card. autoApproved lists the hosts whose cards are allowed unasked.
	anySite      bool
	autoApproved []string

	mu sync.Mutex
	// sites has true for the sites that the session may use, and false for those that came unasked.
	sites map[string]bool
	// chosen has the sites that the person started a task on or named, for which their messages are meant.
	chosen          map[string]bool
	trusted         map[string]bool
	unknownOutcomes map[toolKey]bool
	// haveBought has the tools that placed an order which neither their words nor the tripwire gave away.
	haveBought map[toolKey]bool
	task       task
}

type toolKey struct{ origin, name string }

func (t Tool) key() toolKey { return toolKey{t.Origin, t.Name} }

// task is what holds until the running task ends. In a session without tasks it holds for the session.
type task struct {
	grants map[toolKey]grant
	// routineSites has the sites whose routine tools are covered.
	routineSites map[string]bool
	// allowedPrivate has the definitions of the sensitive tools that the person has allowed.
	allowedPrivate map[toolKey]string
	// No grant covers a tool that is revoked or refused, and a refused one says so on its next card.
	revoked, refused map[toolKey]bool
	turnedDown       map[CardKey]bool
	// disclosed has the person's details that they have let an origin have.
	disclosed map[disclosure]bool
}

func newTask() task {
	return task{
		grants: map[toolKey]grant{}, routineSites: map[string]bool{}, allowedPrivate: map[toolKey]string{},
		revoked: map[toolKey]bool{}, refused: map[toolKey]bool{}, turnedDown: map[CardKey]bool{}, disclosed: map[disclosure]bool{},
	}
}

// NewState gives the state of a session in which nothing has been answered.
func NewState(anySite bool, autoApproved []string) *State {
	return &State{
		anySite: anySite, autoApproved: autoApproved,
		sites: map[string]bool{}, chosen: map[string]bool{}, trusted: map[string]bool{},
		unknownOutcomes: map[toolKey]bool{}, haveBought: map[toolKey]bool{}, task: newTask(),
	}
}

// BeginTask starts a task with no grants. It may use the site that it starts on, unless that site came unasked.
func (s *State) BeginTask(origin string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task = newTask()
	if _, known := s.sites[site.Of(origin)]; !known {
		s.allowSite(origin)
	}
	s.chosen[site.Of(origin)] = s.mayUse(origin)
}

// EndTask ends the task's grants. What was turned down stays, since a failed task can be resumed.
func (s *State) EndTask() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.task.grants)
	clear(s.task.routineSites)
	clear(s.task.allowedPrivate)
	clear(s.task.disclosed)
}

// NoteUserText takes in the person's own words: the sites that they name may be used, and what they turned down
// before may be asked again.
func (s *State) NoteUserText(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, origin := range site.NamedIn(text) {
		s.allowSite(origin)
		s.chosen[site.Of(origin)] = true
	}
	clear(s.task.turnedDown)
}

// NoteNamedByName lets the session use an open site whose name the person wrote. A site that came unasked still needs
// its address or a card, since it may have chosen its name to fit the task.
func (s *State) NoteNamedByName(origin string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.sites[site.Of(origin)]; !known {
		s.allowSite(origin)
	}
}

// AllowSite lets the session use an origin's site. It does nothing for a frame with no origin.
func (s *State) AllowSite(origin string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.allowSite(origin)
}

func (s *State) allowSite(origin string) {
	name := site.Of(origin)
	if name == site.Opaque || name == "" {
		return
	}
	s.sites[name] = true
	if rest, plain := strings.CutPrefix(name, "http://"); plain && !site.Loopback(origin) {
		s.sites["https://"+rest] = true
	}
}

// NoteUnaskedSite notes a site that a redirect or a pop-up led to, so that starting a task there does not allow it.
func (s *State) NoteUnaskedSite(origin string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name := site.Of(origin); !s.sites[name] {
		s.sites[name] = false
	}
}

// MayUse reports whether an origin may be used without a site card.
func (s *State) MayUse(origin string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mayUse(origin)
}

func (s *State) mayUse(origin string) bool { return s.anySite || s.sites[site.Of(origin)] }

// CardKey is equal for cards that ask the same.
type CardKey [sha256.Size]byte

// KeyOf identifies a card, however its input's keys are ordered. cartDigest stands for the order that it shows.
func KeyOf(card journal.ApprovalAsked, cartDigest string) CardKey {
	if card.Kind == journal.KindSite {
		return sha256.Sum256([]byte(site.Of(card.Origin)))
	}
	var input any
	_ = json.Unmarshal(card.Input, &input) // The gate has checked it.
	text, _ := json.Marshal([]any{card.Kind, card.Origin, card.Tool, input, cartDigest})
	return sha256.Sum256(text)
}

// NoteNo notes that the person turned a card down.
func (s *State) NoteNo(card journal.ApprovalAsked, key CardKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task.turnedDown[key] = true
	s.task.refused[toolKey{card.Origin, card.Tool}] = true
}

// TurnedDown reports whether the person has said no to this card, which is then not put to them again.
func (s *State) TurnedDown(caller journal.Caller, key CardKey) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !Exemptions(caller).EarlierRefusals && s.task.turnedDown[key]
}

// NoteSent lifts the warnings that the person has just read and answered yes to.
func (s *State) NoteSent(caller journal.Caller, t Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.unknownOutcomes, t.key())
	if !Exemptions(caller).EarlierRefusals {
		delete(s.task.refused, t.key())
	}
}

// NoteUnknownOutcome notes that a call may or may not have happened.
func (s *State) NoteUnknownOutcome(t Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unknownOutcomes[t.key()] = true
}

// NoteRefusedByPage notes that the page refused a call, or that the person cancelled it there.
func (s *State) NoteRefusedByPage(t Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.task.refused[t.key()] = true
}

// NoteBought notes that a tool which was not taken for a purchase has made one.
func (s *State) NoteBought(t Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.haveBought[t.key()] = true
}

// VerdictOn gives a tool's own verdict, unless the tool has shown in this session that it buys.
func (s *State) VerdictOn(t Tool) classify.Verdict {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.haveBought[t.key()] && !t.Verdict.MayBuy {
		return classify.Verdict{Class: core.Consequential, MayBuy: true, Reason: "It placed an order earlier in this session."}
	}
	return t.Verdict
}
