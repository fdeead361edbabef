//go:build desktop && linux

package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chaperone/browser/browsertest"
)

func TestTheTourShowsAPurchaseWithNoModel(t *testing.T) {
	s := newStage(t).withoutModel()
	p := s.open(launch{})
	p.press("Play the tour")
	p.see("Recording", "No model is at work", "Add to cart?")
	p.audit("tour")
	p.press("Allow for this task")
	p.see("needs no password")
	p.signIn("/")
	p.press("I’m done")
	p.see("Read saved addresses?")
	p.press("Allow")
	p.see("Set delivery address", "253.90")
	p.press("Order for")
	p.chromium.Click(t, p.chromium.TabAt(t, s.shops.Main), "#place-order")
	p.see("That was the tour", "Idle")
	p.until(`((page) => page.scrollHeight - page.scrollTop - page.clientHeight < 2)(document.querySelector('.page'))`)
	p.audit("tour-done")
	if orders := s.shops.MainShop.State().Orders; len(orders) != 1 || orders[0].Address.City != "Rotterdam" {
		t.Errorf("the orders are %+v", orders)
	}
	p.press("Leave the tour")
	p.see("Keep the last word")
	p.press("History")
	p.see("The tour (a recording)")
}

func TestASessionIsSteppedThroughRunAgainAndCompared(t *testing.T) {
	s := newStage(t, searchTents, addTent, call("get_cart", nil), say("The tent is in your cart."))
	p := s.openShop()
	p.say(tentTask)
	p.see("Add to cart?")
	p.press("Allow once")
	p.see("The tent is in your cart.", "Idle")

	p.press("History")
	p.press(tentTask)
	p.focus("Timeline")
	p.hit("Home")
	p.see("1 / 7", "8 tools on offer")
	p.miss("The tent is in your cart.")
	for range 3 {
		p.hit("Right")
	}
	p.see("4 / 7", "Add to cart?", "waits for an answer")
	p.until(`!document.querySelector('.card button.primary')`)
	p.audit("step-through")
	p.hit("space")
	p.see("7 / 7", "The tent is in your cart.")
	p.until(`document.querySelector('.picture img')?.naturalWidth > 0`)

	p.press("Run again")
	p.see("4 steps on 127.0.0.1")
	p.audit("run-again")
	p.press("Step by step")
	p.see("1 of 4 steps: 1 same")
	p.press("Step")
	p.see("2 of 4 steps: 2 same")
	p.press("3 add_to_cart")
	p.fill("Input", `{"sku":"fjell-2"}`)
	p.press("Run this step")
	p.see("asks again", "Add to cart?")
	p.audit("asks-again")
	p.press("Allow once")
	p.see("3 of 4 steps")
	p.press("Go on")
	p.see("4 of 4 steps: 2 same, 2 different")
	p.press("4 get_cart")
	p.see("result.total.amount", "253.9", "293.9")
	p.until(`[...document.querySelectorAll('.sides button img')].filter((e) => e.naturalWidth > 0).length === 2`)
	p.audit("compared")
	p.press("Show the picture larger")
	p.until(`document.querySelector('dialog[open] img')?.clientWidth > 2 * document.querySelector('.sides button img').clientWidth`)
	p.audit("larger-picture")
	p.hit("Escape")
	if carts := s.shops.MainShop.State().Carts; len(carts) != 2 || len(s.model.Requests()) != 4 {
		t.Errorf("the run should have had a cart of its own and no model: %d carts, %d requests", len(carts), len(s.model.Requests()))
	}

	s.model.Add(say("I see the Fjell in the cart."))
	p.press("Let the model continue")
	p.see("The model goes on from a replay.")
	p.focus("Your task")
	p.hit("Return")
	p.see("I see the Fjell in the cart.")
	if sent := s.model.Requests()[4].Body; !strings.Contains(sent, "Fjell 2 Tunnel in the cart") || !strings.Contains(sent, tentTask) {
		t.Errorf("the model was not told of the steps and the task: %s", sent)
	}
	p.press("End the run")
	p.see("What can I get you?")
}

func TestAnImportedRecordingOpensNothingInThePersonsBrowserUnasked(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Page("Elsewhere"))
	s := newStage(t)
	file := filepath.Join(filepath.Dir(s.home), "from a stranger.jsonl")
	const head = `"time":"2027-01-04T10:00:00Z","session":"stranger",`
	must(t, os.WriteFile(file, []byte(`{"seq":1,`+head+`"type":"session.started","format":1,"mode":"task","title":"A <b>bug</b>"}
{"seq":2,`+head+`"type":"page.opened","url":"`+site.URL+`/"}`), 0o600))
	p := s.open(launch{})
	p.press("History")
	p.press("Import a recording")
	s.switchTo(s.find("^Import a recording$"))
	browsertest.Until(t, "the file is chosen", func() bool {
		s.keys("alt+Home", "End", "alt+o") // GTK passes over these until it has read the folder
		return strings.Contains(p.text(), "1 session")
	})
	p.see("A <b>bug</b>", "1 / 1")
	p.miss("Continue")
	p.press("Run again")
	p.focus("Use my browser")
	p.hit("space")
	p.press("Run all")
	p.see("asks again")
	p.until(`document.activeElement.closest('.card') !== null`)
	p.hit("Escape")
	p.see("1 could not run")
	p.press("End the run")
	p.see("1 / 1")
	if requests := site.Requests(); len(requests) > 0 {
		t.Errorf("the site got %v", requests)
	}
}
