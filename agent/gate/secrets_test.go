package gate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chaperone/agent/vault"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

// sources are the ways in which a value V becomes sensitive: the rest of a tool's definition.
var sources = map[string]string{
	"sensitiveHint":     `annotations: { sensitiveHint: true }, execute: () => ({ rows: [{ street: V }] })`,
	"secretHint":        `annotations: { secretHint: true }, execute: () => V`,
	"privateHint":       `annotations: { privateHint: true }, execute: () => ({ [V]: true })`,
	"an error":          `annotations: { sensitiveHint: true }, execute: () => { throw new Error(V) }`,
	"MCP text":          `annotations: { sensitiveHint: true }, execute: () => ({ content: [{ type: "text", text: JSON.stringify({ street: V }) }] })`,
	"a marked field":    `outputSchema: { properties: { street: { sensitiveHint: true } } }, execute: () => ({ street: V })`,
	"writeOnly":         `outputSchema: { properties: { all: { items: { writeOnly: true } } } }, execute: () => ({ all: [V] })`,
	"secret_reference":  `execute: () => ({ content: [{ type: "secret_reference", id: V }] })`,
	"a move first":      `annotations: { sensitiveHint: true }, execute: async () => { history.pushState(0, "", "?" + encodeURIComponent(V)); await new Promise(r => setTimeout(r, 60)); return V }`,
	"the person":        `execute: () => ({ street: V })`,
	"a secret input":    `inputSchema: { properties: { pin: { format: "password" } } }, execute: () => 1`,
	"a buyer":           `execute: () => ({ buyer: { street: V } })`,
	"a labelled line":   `execute: () => "Name: Ada Quill\nAddress: " + V`,
	"an unmarked error": `execute: () => { throw new Error("Delivery address: " + V) }`,
	"a page":            `execute: () => { document.body.append("Shipping address: " + V); stops.get_source.abort() }`,
	"unknown names":     `execute: () => ({ ho_ten: "Ada Quill", so_dien_thoai: "0903 555 012", dia_chi: V })`,
	"a page's markup":   `execute: () => { document.body.appendChild(document.createElement("address")).innerText = V + "\n26010 Eskişehir"; stops.get_source.abort() }`,
	"a filled field":    `execute: () => { Object.assign(document.body.appendChild(document.createElement("input")), { autocomplete: "street-address", value: V }); stops.get_source.abort() }`,
	"a choice":          `inputSchema: { properties: { address: { enum: ["Home: " + V + ", 26010 Eskişehir"] } } }, execute: () => 1`,
	"a message":         `execute: () => 1`,
	"my details":        `execute: () => 1`,
	"a card number":     `execute: () => ({ card: V })`,
}

// echoes are the ways in which a page gives an encoded value E back.
var echoes = map[string]string{
	"a result":        `return { note: "for " + E }`,
	"a key":           `return { [E]: 1 }`,
	"an error":        `throw new Error("no route to " + E)`,
	"an address":      `history.pushState(0, "", "/map?to=" + E)`,
	"a title":         `document.title = E; history.pushState(0, "", "/titled")`,
	"the page's text": `document.body.append(E); stops.get_source.abort()`,
	"a new tool":      `await document.modelContext.registerTool({ name: "t" + Math.random(), title: E, description: E, inputSchema: { properties: { a: { enum: [E] } } }, execute() {} })`,
	"a dialog":        `alert(E); confirm(E)`,
	"a question":      `return { status: "needs_input", message: E, choices: [E] }`,
	"its own agent":   `await document.modelContext.executeTool((await document.modelContext.getTools()).find(t => t.name == "get_same"), { E })`,
}

var encodings = map[string]func(string) string{
	"plain": func(v string) string { return v }, "upper case": strings.ToUpper, "HTML": html.EscapeString,
	"query": url.QueryEscape, "path": url.PathEscape, "ASCII JSON": strconv.QuoteToASCII,
	"query twice": func(v string) string { return url.QueryEscape(url.QueryEscape(v)) },
}

func names[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

func TestNoSensitiveValueEscapes(t *testing.T) {
	s := apptest.New(t, "")
	// Each source has a seed of its own, so that together they try many pairs of an echo and an encoding.
	for n, source := range names(sources) {
		t.Run(source, func(t *testing.T) {
			seeded(t, n+1, 1, func(r *rapid.T) {
				marker := "Zq" + rapid.StringMatching(`[a-z]{9}`).Draw(r, "marker")
				value := marker + rapid.SampledFrom([]string{" Lane 14", " Straße & Co. 7/2", "'s \"Loft\" <3>"}).Draw(r, "rest")
				if source == "a card number" {
					marker, value = "6011", "6011 0009 9013 9424"
				}
				task := "Look around."
				if source == "a message" {
					value = marker + "@mail.example"
					task = "Look around, for " + value + "."
				}
				site := browsertest.Serve(t, "")
				script := fmt.Sprintf(`const V = %s; stops.get_source = new AbortController();
					await document.modelContext.registerTool({ name: "get_source", description: "A tool.", %s }, { signal: stops.get_source.signal });`, quoted(value), sources[source])
				tools, steps := []tool{{Name: "get_same", Hints: read, Execute: "input => input"}}, []modeltest.Step{modeltest.Call("get_source", nil)}
				for i, echo := range rapid.Permutation(names(echoes)).Draw(r, "echoes") {
					encoded := encodings[rapid.SampledFrom(names(encodings)).Draw(r, "encoding")](value)
					name := fmt.Sprint("get_echo", i)
					tools = append(tools, tool{Name: name, Hints: read, Execute: "async () => { const E = " + quoted(encoded) + "; " + echoes[echo] + " }"})
					steps = append(steps, modeltest.Call(name, nil))
				}
				site.Page("/", browsertest.Page("<script type=module>"+script+"</script>", tools...))
				if source == "the person" {
					_ = s.App.SetRule(storage.Rule{Origin: site.URL, Tool: "get_source", Action: storage.MarkSensitive})
				}
				s.Next(site.URL)
				if source == "a secret input" {
					steps = steps[1:]
					s.Gate.Call(t.Context(), gate.Request{Caller: journal.ByHand, Tool: "get_source", Input: []byte(`{"pin":` + quoted(value) + `}`)})
				}
				if source == "my details" {
					s.Vault.SetDetails(vault.Details{"street-address": value})
				}
				if source == "a page" || source == "a page's markup" || source == "a filled field" {
					steps = slices.Insert(steps, 1, modeltest.Call("read_page", nil))
				}
				before := len(s.Model.Requests())
				s.Run(task, append(steps, modeltest.Call("read_page", nil), modeltest.Say("Done."))...)
				s.End()

				if marker == "6011" {
					marker = "9013 9424"
				}
				places := map[string]string{}
				for i, request := range s.Model.Requests()[before:] {
					places[fmt.Sprint("request ", i)] = request.Body
				}
				live, _ := json.Marshal(s.Events())
				var export bytes.Buffer
				if err := journal.Export(&export, s.App.Store, s.ID); err != nil {
					r.Fatal(err)
				}
				places["the live events"], places["the export"] = string(live), export.String()
				for place, text := range places {
					if at := strings.Index(strings.ToLower(text), strings.ToLower(marker)); at >= 0 {
						r.Fatalf("%s holds …%s…", place, text[max(0, at-150):min(len(text), at+80)])
					}
				}
				if file := s.OnDisk(marker); file != "" {
					r.Fatalf("%s holds the value", file)
				}
				for _, call := range apptest.All[journal.CallEnded](s) {
					if call.Outcome != journal.OK && call.Outcome != journal.Errored {
						r.Fatalf("%s did not run: %s", call.Tool, call.Error)
					}
				}
			})
		})
	}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func handleIn(t *testing.T, r gate.Result, field string) string {
	t.Helper()
	var fields map[string]string
	if err := json.Unmarshal(r.Result, &fields); err != nil || !strings.HasPrefix(fields[field], "{{secret:") {
		t.Fatalf("no handle for %s in %s", field, r.Result)
	}
	return fields[field]
}

func TestAHandleIsFilledInAtTheLastMomentAndAsksToLeaveItsSite(t *testing.T) {
	other := serve(t, tool{Name: "find", Hints: read, Schema: `{"properties":{"near":{"pattern":"^9"}}}`})
	site := newShop(t, account, setStreet)
	s := apptest.New(t, site.URL)
	s.Gate.BeginTask(other.URL, nil)
	s.Answer(inTurn(journal.ForTask, journal.Allow, journal.Allow))
	s.Call("add_to_cart", ``)
	handle := handleIn(t, s.Call("get_account", ``), "street")
	echo := ends(t, s.Call("set_street", `{"street":"`+handle+`"}`), journal.OK).Result
	equal(t, "the echo has the value", strings.Contains(string(echo), street), false)
	equal(t, "what the page got", strings.Join(site.Ran("set_street"), ""), `{"street":"`+street+`"}`)

	s.Call("open_page", address(other.URL))
	// The schema must not tell the model whether the value starts with a 9.
	ends(t, s.Call("find", `{"near":"`+handle+`"}`), journal.Denied)
	equal(t, "cards", s.Kinds(), "change sensitive change disclosure")
}

func TestAValueIsErasedFromEarlierEvents(t *testing.T) {
	s := apptest.New(t, serve(t, account, tool{Name: "get_route", Hints: read, Execute: `() => "to ` + street + `"`}).URL)
	s.Run("Where to?", modeltest.Call("get_route", nil), modeltest.Say("To "+street+"."))
	browsertest.Until(t, "the answer is stored", func() bool { return s.OnDisk("Quillfeather") != "" })
	s.Run("And my account?", modeltest.Call("get_account", nil), modeltest.Say("Done."))
	requests := s.Model.Requests()
	equal(t, "the last request has it", strings.Contains(requests[len(requests)-1].Body, "Quillfeather"), false)
	equal(t, "the error of the flush", s.Journal.Flush(), nil) // The replaced bytes are removed in the background.
	equal(t, "a file with the value", s.OnDisk("Quillfeather"), "")
}

func TestAfterAShareOnlyTheSkeletonIsStored(t *testing.T) {
	other := serve(t, tool{Name: "find", Hints: read})
	s := apptest.New(t, serve(t, account).URL)
	s.Answer(inTurn(journal.Share))
	s.Run("Is it near "+other.URL+"?", modeltest.Call("get_account", nil), modeltest.Call("remember", `{"fact":"Lives by the feathers"}`),
		modeltest.Call("open_page", address(other.URL)), modeltest.Call("find", `{"near":"`+street+`"}`), modeltest.Say("You live by the feathers."))
	s.End()
	equal(t, "the model saw it", s.Model.Saw(street), true)
	equal(t, "cards", s.Kinds(), "sensitive disclosure")
	equal(t, "a file with a paraphrase", s.OnDisk("feather"), "")
}

func TestASensitiveCallEndsThePictures(t *testing.T) {
	site := serve(t, search).Page("/account", browsertest.Page("", account))
	s := apptest.New(t, site.URL)
	s.Run("Search.", modeltest.Call("search_products", nil), modeltest.Say("Done."))
	var seq int64
	browsertest.Until(t, "a picture is stored", func() bool {
		i := slices.IndexFunc(s.Events(), func(e journal.Event) bool { return e.Body.Type() == journal.PictureTaken{}.Type() })
		seq = int64(i + 1)
		_, err := s.App.Store.Picture(s.ID, seq)
		return err == nil
	})
	s.Call("open_page", address("/account"))
	s.Call("get_account", ``)
	s.End()
	if _, err := s.App.Store.Picture(s.ID, seq); err == nil {
		t.Error("the picture is still there")
	}
}

func TestThePracticeShopDeliversToAnAddressThatTheModelNeverSees(t *testing.T) {
	shops, err := demo.Start(demo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer shops.Close()
	s := apptest.New(t, shops.Main)
	s.Browser.Click(t, tabOf(s), "#sign")
	s.Browser.Tool(t, tabOf(s), "list_orders")
	s.Run("Send it to my work address.", modeltest.Call("open_account", nil), modeltest.Call("get_addresses", nil),
		modeltest.Func(func(r modeltest.Request) modeltest.Step {
			_, data, _ := strings.Cut(r.LastResult(), "]\n")
			return modeltest.Call("set_delivery_address", gjson.Get(data, "work").Raw)
		}), modeltest.Call("get_cart", nil), modeltest.Say("Done."))
	s.End()
	delivery := shops.MainShop.State().Addresses[0]
	equal(t, "the city", delivery.City, "Rotterdam")
	for _, part := range []string{delivery.Street, delivery.Postcode, delivery.City} {
		equal(t, "the model saw "+part, s.Model.Saw(part), false)
		equal(t, "a file with "+part, s.OnDisk(part), "")
	}
}

func TestAPrivateSessionStoresNothingAndUsesNoMemory(t *testing.T) {
	site := newShop(t)
	s := apptest.New(t, site.URL, func(o *app.SessionOptions) { o.Private = true })
	if _, err := s.App.AddFact("Wears size 43"); err != nil {
		t.Fatal(err)
	}
	s.Run("Find a marrowgate.", modeltest.Call("checkout", nil), modeltest.Call("remember", `{"fact":"Likes marrowgates"}`), modeltest.Say("Done."))
	s.End()
	equal(t, "orders", orders(site.Site), 1)
	equal(t, "the model saw the fact", s.Model.Saw("size 43"), false)
	equal(t, "a file with the task", s.OnDisk("marrowgate"), "")
}
