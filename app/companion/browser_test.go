package companion

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
)

func TestATaskWhoseBrowserIsClosedSaysSoAndGoesOnInTheNext(t *testing.T) {
	s := newStage(t, modeltest.Hang(), modeltest.Fail(http.StatusBadRequest, "no"), modeltest.Call("search_products", `{"query":"tent"}`), modeltest.Say("Here."))
	wait := s.begin("A tent")
	browsertest.Until(t, "the model is asked", func() bool { return len(s.model.Requests()) == 1 })
	if err := s.NewSession(false); s.state().Activity != RunningTask || !errors.Is(err, errBusy) {
		t.Errorf("during a task the activity is %s, and a new session gives %v", s.state().Activity, err)
	}
	s.closeBrowser()
	wait()
	if ended := await[journal.TaskEnded](s, 1); ended.Ending != journal.Failed || ended.Error != "the browser was closed" {
		t.Errorf("the task ended as %+v", ended)
	}
	s.must(s.Resume()) // This time the provider fails, and the browser is closed afterwards.
	s.closeBrowser()
	s.must(s.Resume())
	if ended, search := await[journal.TaskEnded](s, 3), await[journal.CallEnded](s, 1); ended.Ending != journal.Done || search.Outcome != journal.OK {
		t.Errorf("in the next browser the search ended as %+v, and the task as %+v", search, ended)
	}
}

func TestAPrivateSessionKeepsItsUnknownOrderAndItsBudgetWhenTheBrowserCloses(t *testing.T) {
	s := newStage(t, addTent, checkOut, checkOut, modeltest.Say("Not again."))
	s.must(s.NewSession(true))
	wait := s.begin("Buy a tent under 300 EUR")
	s.answerCard(1, journal.Allow)
	s.answerCard(2, journal.Allow)
	await[journal.CallWaiting](s, 1)
	s.closeBrowser()
	wait()

	wait = s.begin("Buy it again")
	card := s.answerCard(3, journal.Deny)
	wait()
	if warnings := strings.Join(card.Warnings, " "); !strings.Contains(warnings, "earlier order") || card.Preview.Budget.String() != "300.00 EUR" {
		t.Errorf("the second purchase warns %q, with the budget %v", warnings, card.Preview.Budget)
	}
	if requests := s.model.Requests(); len(shown[journal.TaskStarted](s)) != 2 || !strings.Contains(requests[len(requests)-1].Body, "Buy a tent") {
		t.Error("the conversation was lost")
	}

	session := s.space.now().session
	s.must(s.MarkOrder(session.ID, session.Gate.Orders()[0].Key, core.NotPlaced, ""))
	if changes := shown[journal.OrderChanged](s); changes[len(changes)-1].Order.State != core.NotPlaced {
		t.Errorf("the order could not be settled: %+v", changes)
	}
}

func TestANewSessionStartsOnTheLastUsedShopAndKnowsTheOtherByItsName(t *testing.T) {
	s := newStage(t)
	openSecond := modeltest.Call("open_page", map[string]string{"url": s.shops.Second})
	s.model.Add(openSecond, modeltest.Say("Not there."), openSecond, modeltest.Say("There."))
	gone := browsertest.Serve(t, "").Handle("/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, shop := range []string{s.shops.Main, s.shops.Second, s.shops.Main} {
		s.must(s.OpenPage(shop))
	}
	if s.OpenPage(gone.URL) == nil {
		t.Fatal("a site that does not answer was opened")
	}
	s.must(s.NewSession(false))
	if page := await[journal.PageOpened](s, 1); !strings.HasPrefix(page.URL, s.shops.Main) {
		t.Errorf("the session starts on %s", page.URL)
	}

	wait := s.begin("Is it cheaper elsewhere?")
	s.answerCard(1, journal.Deny)
	wait()
	s.must(s.Send("Is it cheaper at Fellgate?"))
	if ended := await[journal.CallEnded](s, 2); ended.Outcome != journal.OK {
		t.Errorf("the shop that was named ended as %+v", ended)
	}
}

func TestANewBrowserNeverOpensAnAddressThatActs(t *testing.T) {
	const shop = "https://shop.example"
	for page, want := range map[string]string{
		shop + "/tents?page=2":     shop + "/tents?page=2",
		shop + "/?add-to-cart=12":  shop,
		shop + "/checkout/confirm": shop,
		shop + "/?to={{secret:1}}": shop,
		"about:blank":              "",
	} {
		if got, _ := placeToReturnTo(page); got != want {
			t.Errorf("after %s it opens %q, want %q", page, got, want)
		}
	}
}
