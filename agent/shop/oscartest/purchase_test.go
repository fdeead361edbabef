package oscartest_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/agent/shop/oscartest"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// Oscar has no page tools, and its checkout has four steps. The purchase is judged by Oscar's own database.
func TestAPurchaseFromOscarEndsWithThePersonsClick(t *testing.T) {
	oscar := oscartest.Start(t)
	s := apptest.New(t, "")
	s.Answer(func(p prompt.Prompt) string {
		if p.Card != nil && slices.Contains(p.Card.Answers, journal.ForTask) {
			return string(journal.ForTask)
		}
		return string(journal.Allow)
	})
	details := filepath.Join(t.TempDir(), "details.json")
	err := os.WriteFile(details, []byte(`{"name": "Erika Mustermann", "email": "erika@example.com", "street-address": "Heidestrasse 17",
		"address-level2": "Potsdam", "postal-code": "14467", "country": "DE"}`), 0o600)
	if err = errors.Join(err, s.App.UseDetailsFile(details)); err != nil {
		t.Fatal(err)
	}
	s.Next(oscar.URL) // A session takes the details as it starts.
	const hoodie = "/catalogue/trail-hoodie_1/"
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s.Run("Buy three trail hoodies in medium.",
			modeltest.Call("search_products", `{"query":"hoodies"}`),
			modeltest.Call("add_to_cart", `{"product":"`+hoodie+`","options":{"Size":"Medium"}}`),
			modeltest.Call("update_cart", `{"product":"Trail hoodie (Size: Medium)","quantity":3}`),
			modeltest.Call("checkout", `{}`),
			modeltest.Say("Ordered."))
	}()

	tab := s.Browser.TabAt(t, oscar.URL+"checkout/")
	for _, step := range []struct{ field, button string }{
		{"#id_username", "form:has(#id_username) [type=submit]"},
		{"#id_postcode", "#new_shipping_address [type=submit]"},
	} {
		browsertest.Until(t, step.field+" is filled in", func() bool {
			return s.Browser.Eval(t, tab, fmt.Sprintf("Boolean(document.querySelector(%q)?.value)", step.field)) == "true"
		})
		s.Browser.Click(t, tab, step.button)
	}
	s.Browser.Click(t, tab, "#view_preview")
	s.Browser.TabAt(t, oscar.URL+"checkout/preview/")
	if orders := oscar.Records(t).Orders; len(orders) > 0 {
		t.Fatalf("ordered before the person's click: %v", orders)
	}
	s.Browser.Click(t, tab, "#place-order")
	<-ended

	taken := oscar.Records(t).Orders
	const want = "135.00 erika@example.com [3 Trail hoodie Size: Medium] [Erika Mustermann Heidestrasse 17 Potsdam 14467 DE]}]"
	if len(taken) != 1 || !strings.HasSuffix(fmt.Sprint(taken), want) {
		t.Fatalf("Oscar has %v", taken)
	}
	ledger, err := s.App.Store.Orders(storage.OrderFilter{WithPractice: true})
	if err != nil || len(ledger) != 1 {
		t.Fatalf("the ledger has %v, %v", ledger, err)
	}
	if order := ledger[0]; order.State != core.Placed || order.Number != taken[0].Number || order.Total.String() != "135.00 EUR" {
		t.Errorf("the ledger has %+v", order)
	}
	if kinds := s.Kinds(); kinds != "change disclosure consequential" {
		t.Errorf("the cards were: %s", kinds)
	}
	if told := s.Gate.Whereabouts(); !strings.Contains(told, "tools are on its front page") {
		t.Errorf("on the confirmation page the model is told: %s", told)
	}
	if file := s.OnDisk("Heidestrasse"); file != "" {
		t.Errorf("the person's street is in %s", file)
	}
}
