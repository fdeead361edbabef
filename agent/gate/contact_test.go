package gate_test

import (
	"errors"
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/agent/vault"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

func TestDetailsReachACheckoutAfterOneCardAndItsAnswerStaysUsable(t *testing.T) {
	site := serve(t, tool{Name: "update_checkout", Execute: `input => ({ status: "ready", total: "249 EUR", spelt: [...input.street].reverse().join("") })`})
	s := apptest.New(t, site.URL)
	s.Vault.SetDetails(vault.Details{"street-address": street})
	s.Run("Buy it, for ada@mail.example.", modeltest.Call("update_checkout", `{"street":"{{secret:my.street-address}}","email":"{{secret:1}}"}`),
		modeltest.Call("remember", `{"fact":"Works at 9 Thornapple Row"}`), modeltest.Say("Done."))
	s.End()
	equal(t, "what the page got", strings.Join(site.Ran("update_checkout"), ""), `{"email":"ada@mail.example","street":"`+street+`"}`)
	equal(t, "cards", s.Kinds(), "disclosure")
	equal(t, "the model saw the total", s.Model.Saw("249 EUR"), true)
	equal(t, "the model was pointed to My details", s.Model.Saw("under My details"), true)
	for _, value := range []string{"Quillfeather", "rehtaeflliuQ", "ada@mail"} {
		equal(t, "the model saw "+value, s.Model.Saw(value), false)
		equal(t, "a file with "+value, s.OnDisk(value), "")
	}
	equal(t, "a file with the proposed address", s.OnDisk("Thornapple"), "")
}

func TestNoPictureIsTakenOfContactData(t *testing.T) {
	site := serve(t, search).Page("/text", browsertest.Page("<h2>Shipping address</h2><p>"+street+"</p>", search)).
		Page("/field", browsertest.Page("<input name=billing_city value=Leeds>", search)).
		Page("/search", browsertest.Page("<input name=q value=tent>", search))
	s := apptest.New(t, site.URL)
	for _, path := range []string{"/text", "/field", "/search"} {
		s.Run("Look.", modeltest.Call("open_page", address(path)), modeltest.Say("Done."))
	}
	browsertest.Until(t, "the last page is pictured", func() bool { return strings.HasSuffix(strings.Join(picturedPages(s), " "), "/search") })
	for _, page := range picturedPages(s) {
		equal(t, "a picture of "+page, strings.HasSuffix(page, "/text") || strings.HasSuffix(page, "/field"), false)
	}
}

func picturedPages(s *apptest.Stage) (pages []string) {
	var page string
	for _, event := range s.Events() {
		switch e := event.Body.(type) {
		case journal.PageOpened:
			page = e.URL
		case journal.PictureTaken:
			pages = append(pages, page)
		}
	}
	return pages
}

func TestAForgottenFactLeavesTheOpenSessionsNextRequest(t *testing.T) {
	s := apptest.New(t, serve(t, search).URL)
	s.Run("I live with a capybara.", modeltest.Call("remember", `{"fact":"Live with a capybara"}`), modeltest.Say("You live with a capybara."))
	facts, _ := s.App.Store.Facts()
	if err := errors.Join(s.App.EditFact(facts[0].ID, "Live with a capybara and a dog"), s.App.ForgetFact(facts[0].ID)); err != nil {
		t.Fatal(err)
	}
	s.Run("Find a tent.", modeltest.Say("Done."))
	s.End()
	requests := s.Model.Requests()
	equal(t, "the last request has it", strings.Contains(requests[len(requests)-1].Body, "capybara"), false)
	equal(t, "a file with the fact", s.OnDisk("capybara"), "")
}

func TestTheKeyInAConfirmationsAddressIsPrivate(t *testing.T) {
	const key = "order_Xk29fLq7PzT4m"
	site := serve(t, search)
	s := apptest.New(t, site.URL+"/?order-received=37&key="+key)
	s.Call("search_products", ``)
	holds(t, "what the model is told", s.Gate.Whereabouts(), "order-received=37&key={{secret:")
	s.End()
	equal(t, "on disk", s.OnDisk(key), "")
}

func TestASavedAddressIsChosenByItsHandleAtNoExtraCard(t *testing.T) {
	const saved = "Home: " + street + ", Leeds LS1 4AP"
	site := serve(t, tool{Name: "update_checkout", Schema: `{"properties":{"saved":{"enum":["` + saved + `","A new one"]}}}`})
	s := apptest.New(t, site.URL)
	s.Answer(inTurn(journal.ForTask))
	s.Run("Send it home.", modeltest.Call("update_checkout", `{"saved":"A new one"}`), modeltest.Call("update_checkout", `{"saved":"Home: {{secret:1}}"}`), modeltest.Say("Done."))
	s.End()
	equal(t, "the model was offered the handle", strings.Contains(s.Model.Requests()[0].Body, "Home: {{secret:1}}"), true)
	equal(t, "what the page got", site.Ran("update_checkout")[1], `{"saved":"`+saved+`"}`)
	equal(t, "cards", s.Kinds(), "change")
	equal(t, "the model saw the street", s.Model.Saw("Quillfeather"), false)
	equal(t, "a file with the street", s.OnDisk("Quillfeather"), "")
}

func TestAPageInAnyLanguageIsReadByItsMarkup(t *testing.T) {
	s := apptest.New(t, serve(t).Page("/", browsertest.Page(`<meta charset=utf-8>
		<nav><div><button>Ugnė Žemaitytė</button><ul hidden><li><a href=/logout>Atsijungti</a></ul></div><a href=/account>Profilis</a></nav>
		<main class=checkout><h2>Pristatymas</h2><p>Mindaugas Šarkus<br>Vytauto pr. 90<br>Palanga<br>00132<br>Lithuania</p>
		<select name=address_id><option>Rasa Petkutė, Pilies g. 12, Kaunas</select>
		<table><tr><th>No.<th>Ship to<th>Status<tr><td>7<td>Osric Pellworth<td>On Hold</table>
		<div class=pickup-point>Kioskas<br>Taikos pr. 61<br>91182 Klaipėda</div><p>Vilnonės kojinės 2, pilkos, 9,95 €</p></main>
		<footer><address>Avilys<br>Gedimino pr. 9<br>01103 Vilnius</address></footer>`)).URL)
	s.Run("Look.", modeltest.Call("read_page", nil), modeltest.Say("Done."))
	s.End()
	for _, value := range []string{"Ugnė", "Šarkus", "Vytauto", "Palanga", "Petkutė", "Pilies", "Kaunas", "Pellworth"} {
		equal(t, "the model saw "+value, s.Model.Saw(value), false)
		equal(t, "a file with "+value, s.OnDisk(value), "")
	}
	for _, value := range []string{"Profilis", "Pristatymas", "Lithuania", "On Hold", "Taikos pr. 61", "kojinės 2", "Gedimino pr. 9"} {
		equal(t, "the model saw "+value, s.Model.Saw(value), true)
	}
}

func TestANameAndABirthdayAreFoundWithNoWordThatIsKnown(t *testing.T) {
	s := apptest.New(t, serve(t).Page("/", browsertest.Page(`<meta charset=utf-8>
		<header><a href=/account>Ugnė Žemaitytė</a> <a href=/iseiti>Atsijungti</a></header>
		<main class=account><h1>Ačiū už užsakymą, Mindaugai!</h1><dl><dt>Paštas<dd>u@mail.example<dt>Gimė<dd>1987-03-14<dt>Nuo<dd>2025-06-01</dl>
		<h2>Other addresses</h2><p>Nėra</p></main><footer><h4>Avilys</h4><address>Gedimino pr. 9<br>01103 Vilnius</address></footer>`)).URL)
	s.Run("Look.", modeltest.Call("read_page", nil), modeltest.Say("Done."))
	for value, readable := range map[string]bool{"Ugnė": false, "Mindaugai": false, "1987": false, "2025-06-01": true, "Ačiū": true, "Gedimino pr. 9": true} {
		equal(t, "the model saw "+value, s.Model.Saw(value), readable)
	}
}
