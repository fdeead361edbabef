//go:build desktop && linux

package desktop

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/agent/model/modeltest"
)

const workStreet = "140 Tidewater Quay"

// stores reports whether text is anywhere in the bytes of the database.
func (s *stage) stores(text string) bool {
	s.t.Helper()
	files, err := filepath.Glob(filepath.Join(s.home, "*.db*"))
	if err != nil || len(files) == 0 {
		s.t.Fatalf("no database in %s: %v", s.home, err)
	}
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func TestThePersonSeesWhatTheModelDoesNotUntilTheyShareIt(t *testing.T) {
	useWorkAddress := modeltest.Func(func(r modeltest.Request) modeltest.Step {
		_, result, _ := strings.Cut(r.LastResult(), `{"`)
		return call("set_delivery_address", gjson.Get(`{"`+result, "work").Raw)
	})
	s := newStage(t, call("open_account", nil), call("get_addresses", nil), useWorkAddress, say("It goes to your work address."),
		call("get_addresses", nil), say("You work in Rotterdam."))
	p := s.openShop()
	p.say("Send it to my work address")
	p.press("Allow")
	p.see("Your turn in the page")
	p.audit("hand-over")
	p.signIn("/account")
	p.press("I’m done")
	p.see("Read saved addresses?")
	p.audit("sensitive-card")
	p.press("Allow, keep it private")
	p.see("Set delivery address?")
	p.audit("handle-card")
	p.press("Allow once")
	p.see("It goes to your work address.", "Kept from the assistant")
	p.miss(workStreet)
	p.press("Reveal work street")
	p.see(workStreet)
	p.audit("kept-back")
	if got := s.shops.MainShop.State().Addresses[0].Street; got != workStreet || s.model.Saw(workStreet) || s.stores(workStreet) {
		t.Errorf("the shop has %q; the model saw it: %t; stored: %t", got, s.model.Saw(workStreet), s.stores(workStreet))
	}

	p.say("Where do I work?")
	p.press("Share with the assistant")
	p.see("You work in Rotterdam.")
	p.press("New session")
	p.press("History")
	p.see("Outline")
	p.press("Send it to my work address")
	p.see("History keeps only an outline", "No longer held")
	p.audit("outline")
	if s.stores("Rotterdam") {
		t.Error("a shared value was stored")
	}
}

func TestMemoryRulesAndErasing(t *testing.T) {
	s := newStage(t, call("remember", `{"fact":"Jacket size M"}`), searchTents, say("Noted."),
		call("get_reviews", `{"sku":"squall-shell"}`), say("Hush."), searchTents, say("Blocked."))
	p := s.openShop()
	p.say("I wear size M")
	p.see("Remember this?")
	p.audit("memory-card")
	p.press("Remember")
	p.see("Noted.")

	p.press("Memory")
	p.press("Edit: Jacket size M")
	p.fill("Fact", "Jacket size XL")
	p.hit("Return")
	p.see("Jacket size XL")
	p.fill("New fact", "Prefers green")
	p.hit("Return")
	p.see("Prefers green")
	p.audit("memory")
	p.press("Forget: Prefers green")
	p.miss("Prefers green")
	if !s.stores("Fjell 2 Tunnel") {
		t.Fatal("the search's result was never stored")
	}
	p.press("Mark as sensitive: Search products")
	p.audit("mark")
	p.press("Mark and erase")
	p.see("Unmark")
	if s.stores("Fjell 2 Tunnel") || s.stores("Prefers green") || s.stores("Jacket size M\x00") {
		t.Error("what was marked or forgotten is still stored")
	}
	p.choose("Rule for Search products", "Block")

	s.keys("ctrl+shift+n")
	p.see("A private session")
	p.audit("private")
	p.say("A surprise gift")
	p.see("Hush.")
	if last := s.model.Requests()[3]; strings.Contains(last.Body, "Jacket size") || s.stores("surprise") {
		t.Error("a private session used memory or was stored")
	}
	p.press("New session")
	p.see("What can I get you?")
	p.say("Tents again")
	p.see("not allowed", "Blocked.")
	p.see("Idle")
	if s.stores("squall-shell") {
		t.Error("the page on which the private session ended was stored")
	}
	if !s.model.Saw("Jacket size XL") {
		t.Error("a later task did not start with the fact")
	}

	p.press("Settings")
	p.fill("Street and number", "9 Thornapple Row")
	p.press("Save details")
	p.see("only until you quit")
	p.audit("details")
	if s.stores("Thornapple") {
		t.Error("a detail is on the disk")
	}
	p.press("Delete everything")
	p.see("Delete everything?")
	p.press("Delete everything")
	p.see("Everything has been erased.")
	p.press("History")
	p.see("No sessions yet")
	p.audit("history-empty")
	if s.stores("Jacket size") || s.stores("Tents again") {
		t.Error("something outlived Delete everything")
	}
}
