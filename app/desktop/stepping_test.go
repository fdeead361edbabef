//go:build desktop && linux

package desktop

import (
	"net/http"
	"strings"
	"testing"

	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
)

// held delays a step of the model until release is called.
func held(t testing.TB, step modeltest.Step) (delayed modeltest.Step, release func()) {
	released := make(chan struct{})
	return modeltest.Func(func(modeltest.Request) modeltest.Step {
		select {
		case <-released:
		case <-t.Context().Done():
		}
		return step
	}), func() { close(released) }
}

func (s *stage) awaitRequests(n int) {
	s.t.Helper()
	browsertest.Until(s.t, "the model is asked", func() bool { return len(s.model.Requests()) >= n })
}

func TestStopEndsATaskWhileItThinksOrAsks(t *testing.T) {
	s := newStage(t, modeltest.Hang(), addTent, searchTents)
	p := s.openShop()
	p.say("Think it over")
	p.see("Thinking")
	s.awaitRequests(1)
	p.press("Stop")
	p.see("Stopped. Nothing more was sent.", "Idle")

	p.say(tentTask)
	p.see("Add to cart?")
	s.keys("ctrl+period")
	p.miss("Add to cart?")
	p.see("Idle")
	p.audit("stopped")
	if carts, requests := s.shops.MainShop.State().Carts, s.model.Requests(); len(carts) != 0 || len(requests) != 2 {
		t.Errorf("after Stop there are %d carts and %d requests, want 0 and 2", len(carts), len(requests))
	}
}

func TestTakingOverPausesAndAnInstructionReachesTheNextStep(t *testing.T) {
	first, release := held(t, searchTents)
	s := newStage(t, first, say("A green one, then."))
	p := s.openShop()
	p.say(tentTask)
	s.awaitRequests(1)
	p.press("Take over")
	p.see("Paused: the page is yours")
	release()
	p.signIn("")
	p.fill("Add an instruction", "Make it green")
	p.hit("Return")
	p.audit("paused")
	if n := len(s.model.Requests()); n != 1 || strings.Contains(p.text(), "found") {
		t.Errorf("the task went on while it was paused: %d requests", n)
	}

	p.press("Resume")
	p.see("A green one, then.", "Make it green")
	if !s.model.Saw("Make it green") || !s.model.Saw("changed") {
		t.Errorf("the model was not told: %s", s.model.Requests()[1].Body)
	}
}

func TestAGrantCanBeTakenBackMidTaskAndAQuestionHasButtons(t *testing.T) {
	s := newStage(t, call("add_to_cart", `{"sku":"squall-shell"}`), addTent, say("As you wish."))
	p := s.openShop()
	p.say("A rain jacket and a tent")
	p.press("Allow for this task")
	p.see("The site asks")
	p.audit("question")
	p.press("4 allowed")
	p.audit("grants")
	p.press("Take back: Later tools")
	p.press("Take back: Add to cart")
	p.see("2 allowed")
	p.hit("Escape")
	p.press("XL")
	p.see("Add to cart?")
	p.press("Don’t allow")
	p.see("As you wish.")
	if !s.model.Saw("XL") || len(s.shops.MainShop.State().Carts) != 0 {
		t.Errorf("the answer was lost, or the grant was not: %+v", s.shops.MainShop.State().Carts)
	}
}

func TestAModelsWaitIsShownAndAFailedTaskCanBeResumed(t *testing.T) {
	busy := func(turn *modeltest.Turn) {
		turn.Header().Set("Retry-After", "1")
		modeltest.Fail(http.StatusTooManyRequests, "slow down")(turn)
	}
	refusal, release := held(t, modeltest.Fail(http.StatusBadRequest, "the moon is wrong"))
	s := newStage(t, busy, refusal, say("Here I am."))
	p := s.openShop()
	p.say("Hello")
	p.see("Waiting for the model", "Trying again")
	p.audit("retry")
	release()
	p.see("The task could not go on.", "the moon is wrong")
	p.audit("failed")
	p.press("Try again")
	p.see("Here I am.", "tokens")
}

func TestClosingTheBrowserIsNamedAndTheConversationGoesOn(t *testing.T) {
	// A request may slip out between the end of the card and the end of the task.
	next := modeltest.Func(func(r modeltest.Request) modeltest.Step {
		switch {
		case !strings.Contains(r.Body, "Go on"):
			return modeltest.Hang()
		case !strings.Contains(r.Body, "Fjell"):
			return searchTents
		}
		return say("Back again.")
	})
	s := newStage(t, addTent, next, next, next)
	p := s.openShop()
	p.say(tentTask)
	p.see("Add to cart?")
	s.switchTo(s.find("Northpine"))
	s.keys("ctrl+shift+w")
	p.miss("8 tools")
	p.see("The browser", "closed", "Open the browser and try again")

	p.say("Go on")
	p.see("4 found", "Back again.", tentTask)
	if requests := s.model.Requests(); !strings.Contains(requests[len(requests)-1].Body, tentTask) {
		t.Error("the model lost the conversation")
	}
}

func TestAClientsCardsAreAnsweredInTheWindow(t *testing.T) {
	s := newStage(t)
	p := s.open(launch{URL: s.shops.Main, Client: true})
	p.see("Add to cart?")
	p.press("Stop")
	p.see("Update cart?")
	p.audit("client")
	p.focus("Don’t allow")
	s.keys("Return")
	browsertest.Until(t, "the window closes with its client", p.process.gone)
	if got := p.process.log.String(); !strings.Contains(got, "cancelled denied") {
		t.Errorf("the client got %q", got)
	}
}
