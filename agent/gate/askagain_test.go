package gate_test

import (
	"testing"

	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

func TestAPersonWhoOpensTheCartUnderTheCardIsAskedAgainWithTheNewCart(t *testing.T) {
	site := newShop(t)
	site.Page("/cart", browsertest.Page("", getCart, checkout))
	site.Page("/other", browsertest.Page("", getCart, tool{Name: "checkout", Title: "Subscribe", Hints: consequential}))
	s := apptest.New(t, site.URL)
	goesTo := func(path string) apptest.Person {
		moved := false
		return func(prompt.Prompt) string {
			if moved {
				return "allow"
			}
			moved = true
			site.price.Store(273)
			s.Browser.Eval(t, tabOf(s), "void setTimeout(() => location.assign('"+path+"'))")
			return ""
		}
	}

	s.Answer(goesTo("/cart"))
	ends(t, s.Call("checkout", ``), journal.OK)
	equal(t, "cards", s.Kinds(), "consequential consequential")
	equal(t, "the second total", *lastCard(s).Preview.Total, *euros("273.00"))
	holds(t, "the second card", lastCard(s).Warnings, "The page changed")

	s.Answer(goesTo("/other"))
	holds(t, "the reason", ends(t, s.Call("checkout", ``), journal.Cancelled).Error, "its page changed")
	equal(t, "orders", orders(site.Site), 1)
}
