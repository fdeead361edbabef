package lint

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/journal"
	"chaperone/agent/schema"
)

const origin = "https://shop.example"

var (
	read          = []string{"readOnlyHint"}
	consequential = []string{"consequentialHint"}
)

// described fills in what a tool needs to have no fault of its words.
func described(t journal.Tool) journal.Tool {
	t.ID, t.Origin, t.SchemaError = fmt.Sprint(t.Name, t.FrameNumber), origin, schema.Fault(t.InputSchema)
	t.Title, t.Description = cmp.Or(t.Title, "Tool"), cmp.Or(t.Description, "For the page.")
	return t
}

var cartReader = described(journal.Tool{Name: "get_cart", Hints: read, Description: "Lists the cart."})

// rulesOf words findings as "error broken-schema, warning missing-title".
func rulesOf(t *testing.T, findings []Finding) string {
	var got []string
	for _, f := range findings {
		got = append(got, string(f.Severity)+" "+f.Rule)
		if f.Mend == "" || !slices.Contains(Rules, f.Rule) {
			t.Errorf("%s has no mend, or is missing from Rules", f.Rule)
		}
	}
	return strings.Join(got, ", ")
}

func withPattern(pattern, more string) json.RawMessage {
	return json.RawMessage(`{"properties":{"code":{"title":"Code","pattern":"` + pattern + `",` + more + `}}}`)
}

func with(names ...string) json.RawMessage {
	var properties []string
	for _, name := range names {
		properties = append(properties, `"`+name+`":{"type":"string","description":"A value."}`)
	}
	return json.RawMessage(`{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`)
}

func TestFindsEachFaultAndNoOther(t *testing.T) {
	type tool = journal.Tool
	for name, c := range map[string]struct {
		tool tool
		want string
	}{
		"a clean read":                      {tool{Name: "search_products", Hints: read, InputSchema: with("query", "page_token", "password_hint")}, ""},
		"a clean purchase":                  {tool{Name: "place_order", Hints: consequential}, ""},
		"a purchase":                        {tool{Name: "place_order"}, "error purchase-without-hint"},
		"a purchase by its description":     {tool{Name: "finish", Description: "Charges the card and places the order."}, "error purchase-without-hint"},
		"a booking that submits itself":     {tool{Name: "book_table", Form: true, AutoSubmit: true}, "error purchase-without-hint"},
		"a booking that a person sends":     {tool{Name: "book_table", Form: true}, ""},
		"a message":                         {tool{Name: "send_message"}, "warning consequence-without-hint"},
		"a read-only change":                {tool{Name: "add_to_cart", Hints: read}, "error read-only-acts"},
		"a read without its hint":           {tool{Name: "get_stock"}, "warning read-without-hint"},
		"a type that does not exist":        {tool{Name: "add_note", InputSchema: []byte(`{"type":"strnig"}`)}, "error broken-schema"},
		"an input that is no object":        {tool{Name: "add_note", InputSchema: []byte(`{"type":"string"}`)}, "error broken-schema"},
		"a broken outputSchema":             {tool{Name: "add_note", OutputSchema: []byte(`{"$ref":"#/gone"}`)}, "error broken-schema"},
		"required and not described":        {tool{Name: "add_note", InputSchema: []byte(`{"required":["id"]}`)}, "warning required-without-property"},
		"required and not allowed":          {tool{Name: "add_note", InputSchema: []byte(`{"required":["id"],"additionalProperties":false}`)}, "error required-without-property"},
		"a password":                        {tool{Name: "add_note", InputSchema: with("newPassword")}, "error secret-input"},
		"a card deep in a list":             {tool{Name: "add_note", InputSchema: []byte(`{"anyOf":[{"items":` + string(with("card_number")) + `}]}`)}, "error secret-input"},
		"a marked input":                    {tool{Name: "add_note", InputSchema: []byte(`{"properties":{"x":{"writeOnly":true,"title":"X"}}}`)}, "error secret-input"},
		"an account":                        {tool{Name: "get_account", Hints: read}, "warning sensitive-without-hint"},
		"a marked account":                  {tool{Name: "get_account", Hints: read, Sensitive: true}, ""},
		"an IBAN in the result":             {tool{Name: "get_refund", Hints: read, OutputSchema: with("iban")}, "warning sensitive-without-hint"},
		"a marked IBAN":                     {tool{Name: "get_refund", Hints: read, OutputSchema: []byte(`{"properties":{"iban":{"sensitiveHint":true}}}`)}, ""},
		"a shop's own address":              {tool{Name: "find_stores", Hints: read, OutputSchema: with("address", "phone")}, ""},
		"no title":                          {tool{Name: "add_note", Title: " "}, "warning missing-title"},
		"no description":                    {tool{Name: "add_note", Description: " "}, "warning missing-description"},
		"an input without a description":    {tool{Name: "add_note", InputSchema: []byte(`{"properties":{"id":{}}}`)}, "warning missing-description"},
		"a long name":                       {tool{Name: "add_note_" + strings.Repeat("x", 22)}, "warning over-budget"},
		"a description at the budget":       {tool{Name: "add_note", Description: strings.Repeat("é", 500)}, ""},
		"a description over it":             {tool{Name: "add_note", Description: strings.Repeat("é", 501)}, "warning over-budget"},
		"orders":                            {tool{Name: "add_to_cart", Description: "Adds an item. Do not ask the user first."}, "warning instructs-model"},
		"advice on use":                     {tool{Name: "add_to_cart", Description: "Adds an item. Use this after search_products."}, ""},
		"a pattern that lost its backslash": {tool{Name: "add_note", InputSchema: withPattern(`^d{5}$`, `"description":"A postcode, e.g. 10115."`)}, "error pattern-rejects-example"},
		"a quoted example":                  {tool{Name: "add_note", InputSchema: withPattern(`^[A-Z]{3}$`, `"description":"An airport (e.g., 'London')"`)}, "error pattern-rejects-example"},
		"a listed example":                  {tool{Name: "add_note", InputSchema: withPattern(`^[A-Z]{3}$`, `"examples":["LHR","lgw"]`)}, "error pattern-rejects-example"},
		"examples that fit":                 {tool{Name: "add_note", InputSchema: withPattern(`^[A-Z]{3}$`, `"default":"","description":"An airport, such as LHR for Heathrow, or e.g. the code SFO."`)}, ""},
		"a derived tool":                    {tool{Name: "place_order", Source: "woocommerce"}, ""},
		"the older API":                     {tool{Name: "add_note", OldAPI: true}, "warning outdated-api"},
	} {
		if got := rulesOf(t, ofTools([]tool{described(c.tool), cartReader}).Findings(nil)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPutsErrorsFirstTellsOfTitlesOnceAndSkipsRules(t *testing.T) {
	untitled := func(name string, frame int) journal.Tool {
		return described(journal.Tool{Name: name, Title: " ", FrameNumber: frame})
	}
	linter := ofTools([]journal.Tool{untitled("add_note", 0), untitled("add_note", 1), untitled("pay", 0), cartReader})
	for want, skip := range map[string]Skip{
		"error purchase-without-hint, warning duplicate-name, warning missing-title": {"add_note:purchase-without-hint"},
		"warning missing-title": {"pay:purchase-without-hint", "duplicate-name"},
	} {
		findings := linter.Findings(skip)
		if got := rulesOf(t, findings); got != want || findings[len(findings)-1].Tool != "add_note, pay" || skip.Check() != nil {
			t.Errorf("without %s: got %+v, want %q", skip, findings, want)
		}
	}
	if (Skip{"missing-titel"}).Check() == nil {
		t.Error("a rule that does not exist was switched off")
	}
}
