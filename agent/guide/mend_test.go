package guide

import (
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/vault/contact"
)

func heard(messages ...string) *Guide {
	var g Guide
	for _, message := range messages {
		g.NoteUserText(message)
	}
	return &g
}

func TestASizeOrCountThatTheTaskNamesIsSent(t *testing.T) {
	for _, row := range []struct{ task, tool, input, want string }{
		{"Add the boots. My size is 39.", "addToCart", `{"sku":"a"}`, `{"sku":"a","size":"39"}`},
		{"Add a hat and boots in size 39.", "addToCart", `{"sku":"a"}`, `{"sku":"a"}`},
		{"Change the pots to three.", "update_cart", `{"lines":[{"id":"a","quantity":2}]}`, `{"lines":[{"id":"a","quantity":3}]}`},
		{"Change the pots to 3 and remove the stove.", "update_cart", `{"sku":"a","quantity":0}`, `{"sku":"a","quantity":0}`},
		{"Change the boots to size 42.", "update_cart", `{"sku":"a","quantity":1}`, `{"sku":"a","quantity":1}`},
		{"Get rid of the hat and leave the rest.", "update_cart", `{"sku":"a","quantity":1}`, `{"sku":"a","quantity":0}`},
		{"Change the stove to one that burns gas.", "update_cart", `{"sku":"a","quantity":0}`, `{"sku":"a","quantity":0}`},
		{"Remove one hat.", "update_cart", `{"sku":"a","quantity":1}`, `{"sku":"a","quantity":1}`},
		{"Change the boots to 42.", "update_cart", `{"sku":"a","quantity":1}`, `{"sku":"a","quantity":1}`},
	} {
		if got := heard(row.task).Mend(named(row.tool), row.input, Known{}); got != row.want {
			t.Errorf("%s %s became %s", row.task, row.input, got)
		}
	}
}

func TestThePagesQuestionGetsTheChoiceThatThePersonNamed(t *testing.T) {
	for _, row := range []struct{ task, answer, want string }{
		{"Add a fleece.", "L", `{"sku":"a","size":"L"}`},
		{"Add a medium fleece.", "As I said.", `{"sku":"a","size":"M"}`},
		{"Add a medium fleece.", "Large after all.", `{"sku":"a","size":"L"}`},
		{"Add a medium fleece.", "Not M, but L.", `{"sku":"a","size":"XS"}`},
	} {
		g := heard(row.task)
		g.NoteCall(named("addToCart"), `{"sku":"a"}`, "Not done yet.\n"+`{"status":"needs_input","field":"size","choices":["XS","M","L"]}`, Answered)
		g.NoteUserText(row.answer)
		if got := g.Mend(named("addToCart"), `{"sku":"a","size":"XS"}`, Known{}); got != row.want {
			t.Errorf("%s %s: got %s", row.task, row.answer, got)
		}
	}
}

func TestACheckoutKeepsItsBuyerAndGetsTheTasksAddress(t *testing.T) {
	update := Tool{Name: "update_checkout", Class: core.Change, Schema: []byte(`{"properties":{"checkout":{"properties":{
		"email":{},"to":{"items":{"properties":{"street":{},"city":{}}}}}}}}`)}
	g := heard("Send it to {{secret:1}}.")
	g.NoteCall(named("get_cart"), `{}`, `{"email":"{{secret:2}}","phone":"{{secret:3}}","to":[{"street":"{{secret:4}}","city":"{{secret:5}}"}]}`, Worked)
	known := Known{Contact: map[contact.Kind]string{contact.Street: "{{secret:1}}"}}
	for input, want := range map[string]string{
		`{"checkout":{"to":[{"city":"{{secret:2}}"},{"city":"{{secret:9}}"}]}}`: `{"checkout":{"to":[{"city":"{{secret:5}}","street":"{{secret:1}}"}],"email":"{{secret:2}}"}}`,
		`{"checkout":{"email":"{{secret:my.email}}","to":[{"city":"Leeds"}]}}`:  `{"checkout":{"email":"{{secret:my.email}}","to":[{"city":"Leeds","street":"{{secret:1}}"}]}}`,
	} {
		if got := g.Mend(update, input, known); got != want {
			t.Errorf("%s became %s", input, got)
		}
	}
}

func TestReturningToAnAddedProductEndsTheSearching(t *testing.T) {
	search, add, seen := named("search_products"), named("addToCart"), func(string) bool { return true }
	g := heard("Add a flask and a mug.")
	g.NoteCall(search, `{"query":"flask"}`, "", Worked)
	g.NoteCall(add, `{"lines":[{"id":"flask"}]}`, "", Worked)
	if g.Objection(search, `{"query": "flask"}`, seen) == "" || g.allAdded {
		t.Error("a search was repeated, or the list was closed without the mug")
	}
	second := g.Mend(add, `{"lines":[{"id":"flask"},{"id":"mug"}]}`, Known{})
	if second != `{"lines":[{"id":"mug"}]}` || g.Objection(add, second, seen) != "" {
		t.Fatalf("the second addition became %s", second)
	}
	g.NoteCall(add, second, "", Worked)
	if g.Objection(search, `{"query":"flask"}`, seen) == "" || !g.allAdded {
		t.Error("the list is still open")
	}
	g.NoteUserText("Add one more mug.")
	if objection := g.Objection(add, second, seen); objection != "" {
		t.Errorf("one more was refused: %s", objection)
	}
}

func TestTheOptionsThatAShopAsksForAreTakenFromTheTask(t *testing.T) {
	add, refusal := named("addToCart"), "Color must be chosen. The options are Color: Blue, Red; Size: Large, Medium"
	for _, row := range []struct{ task, input, want, next string }{
		{"Add a blue shirt in M.", `{"product":"11"}`, `{"product":"11","options":{"Color":"Blue","Size":"Medium"}}`, "addToCart"},
		{"Add a blue shirt.", `{"product":"11"}`, `{"product":"11","options":{"Color":"Blue"}}`, ""},
		{"Add a blue and a red shirt.", `{"product":"11"}`, `{"product":"11"}`, ""},
		{"Add a blue shirt and a cap.", `{"product":"17"}`, `{"product":"17"}`, ""},
	} {
		g := heard(row.task)
		g.NoteCall(add, `{"product":"11"}`, refusal, Failed)
		if got := g.Mend(add, row.input, Known{}); got != row.want || g.toolToRepeat() != row.next {
			t.Errorf("%s: got %s, and next %q", row.task, got, g.toolToRepeat())
		}
	}
}
