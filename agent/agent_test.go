package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/agent"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

type tool = browsertest.Tool

const read = "readOnlyHint: true"

var (
	search = tool{Name: "search", Hints: read, Execute: `input => ({ found: input.q, at: new Date().toISOString() })`}
	add    = tool{Name: "add_to_cart"}
	done   = modeltest.Say("Done.")
)

func stage(t *testing.T, tools ...tool) (*apptest.Stage, *browsertest.Site) {
	site := browsertest.Serve(t, browsertest.Page("", tools...))
	return apptest.New(t, site.URL), site
}

func last(s *apptest.Stage) modeltest.Request { return s.Model.Requests()[len(s.Model.Requests())-1] }

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.2000s", part, text)
		}
	}
}

func ending(s *apptest.Stage) journal.Ending {
	ended := apptest.All[journal.TaskEnded](s)
	return ended[len(ended)-1].Ending
}

func TestOurOwnPromptAndToolsAreSmallAndEachRequestExtendsTheLast(t *testing.T) {
	s, _ := stage(t, search)
	s.Run("Find a tent.", modeltest.Call("search", `{"q":"tent"}`), done)
	s.Run("And a stove.", done)
	requests := s.Model.Requests()
	own := len(gjson.Get(requests[0].Body, "messages.0").Raw)
	for _, function := range gjson.Get(requests[0].Body, "tools").Array()[1:] {
		own += len(function.Raw)
	}
	if t.Logf("our own prompt and tools take %d bytes", own); own > 2500 {
		t.Error("that is over 2,500")
	}
	for i, r := range requests[1:] {
		before := requests[i].Body
		if !strings.HasPrefix(gjson.Get(r.Body, "messages").Raw, strings.TrimSuffix(gjson.Get(before, "messages").Raw, "]")) ||
			gjson.Get(r.Body, "tools").Raw != gjson.Get(before, "tools").Raw {
			t.Errorf("request %d does not extend the one before", i+2)
		}
	}
}

func TestTheModelIsToldHowTheToolsChanged(t *testing.T) {
	s, _ := stage(t, tool{Name: "review.open", Hints: read, Execute: `async () => { ` + search.Script() + ` stops["review.open"].abort() }`})
	s.Run("Open it.", modeltest.Call("review_open", nil), done)
	holds(t, last(s).LastResult(), "New tools: search", "Tools gone: review_open")
}

func TestATaskThatGoesInCirclesIsGivenUp(t *testing.T) {
	s, site := stage(t, search)
	for i := range 20 {
		s.Model.Add(modeltest.Call("search", fmt.Sprintf(`{"q":%d}`, i%2)))
	}
	if err := s.Agent.Run(t.Context(), agent.Task{Text: "Search."}); !errors.Is(err, agent.ErrGaveUp) || len(site.Ran("search")) > 8 {
		t.Fatalf("%v after %d calls", err, len(site.Ran("search")))
	}
	holds(t, last(s).LastResult(), "made this call before")
}

func TestARepeatedChangeIsPointedOut(t *testing.T) {
	s, _ := stage(t, tool{Name: "add_to_cart", Execute: `() => ({ inCart: globalThis.n = (globalThis.n ?? 0) + 1 })`})
	s.Run("Add one.", modeltest.Call("add_to_cart", nil), modeltest.Call("add_to_cart", nil), done)
	holds(t, last(s).LastResult(), "repeats your last call", `"inCart":2`)
}

func TestALongResultComesInParts(t *testing.T) {
	s, _ := stage(t, tool{Name: "get_all", Hints: read, Execute: `() => "ö".repeat(15000) + "END"`})
	s.Run("Read.", modeltest.Call("get_all", nil), modeltest.Call("read_more", nil), modeltest.Call("read_more", nil), done)
	requests := s.Model.Requests()
	if slices.Contains(requests[0].ToolNames(), "read_more") || !slices.Contains(requests[1].ToolNames(), "read_more") {
		t.Error("read_more is to be offered once it is needed")
	}
	holds(t, last(s).LastResult(), "[data from", "END")
	if n := strings.Count(fmt.Sprint(last(s).Messages), "ö"); n != 15000 {
		t.Errorf("%d of 15000 characters arrived", n)
	}
}

func TestAnyOfManyToolsCanBeFound(t *testing.T) {
	var tools []tool
	for i := range 200 {
		tools = append(tools, tool{Name: fmt.Sprint("get_item_", i), Hints: read, Description: "Look an item up."})
	}
	s, site := stage(t, append(tools, tool{Name: "zip", Hints: read, Description: "Look up a postcode."})...)
	s.Run("Where?", modeltest.Call("find_tools", `{"query":"look up postcodes"}`), modeltest.Call("zip", nil), done)
	requests := s.Model.Requests()
	holds(t, requests[1].LastResult(), "call: zip")
	if slices.Contains(requests[0].ToolNames(), "zip") || !slices.Contains(requests[1].ToolNames(), "zip") || len(site.Ran("zip")) != 1 {
		t.Error("zip is to be offered after the search, and to run")
	}
}

func TestAFullContextIsShortenedAndTheTaskKept(t *testing.T) {
	s, site := stage(t, tool{Name: "get_page", Hints: read, Execute: `input => "page " + input.n + " lorem".repeat(1500)`})
	var steps []modeltest.Step
	for i := range 30 {
		steps = append(steps, modeltest.Call("get_page", fmt.Sprintf(`{"n":%d}`, i)))
	}
	s.Run("Read it all, for Marrowgate.", append(steps, modeltest.Overflow(), modeltest.Overflow(), done)...)
	requests := s.Model.Requests()
	for _, r := range requests {
		if len(r.Body) > 220<<10 {
			t.Errorf("a request has %d bytes", len(r.Body))
		}
	}
	if len(last(s).Body) > len(requests[30].Body)/3 || len(site.Ran("get_page")) != 30 {
		t.Errorf("%d bytes became %d", len(requests[30].Body), len(last(s).Body))
	}
	holds(t, last(s).Body, "Marrowgate", "page 29 lorem")

	for range 30 {
		s.Model.Add(modeltest.Overflow())
	}
	if err := s.Agent.Run(t.Context(), agent.Task{Text: "More."}); err == nil || !strings.Contains(err.Error(), "context") {
		t.Errorf("a model that takes nothing gives %v", err)
	}
}

func TestAFailedTaskResumesWithoutRepeatingACall(t *testing.T) {
	s, site := stage(t, add)
	s.Model.Add(modeltest.Call("add_to_cart", nil), modeltest.Fail(400, "the model is on holiday"), done)
	if err := s.Agent.Run(t.Context(), agent.Task{Text: "Add it."}); err == nil || ending(s) != journal.Failed {
		t.Fatal(err)
	}
	if err := s.Agent.Resume(t.Context()); err != nil || len(site.Ran("add_to_cart")) != 1 || ending(s) != journal.Done {
		t.Fatal(err, site.Ran("add_to_cart"))
	}
	if s.Agent.Resume(t.Context()) == nil {
		t.Error("a task that is done was resumed")
	}
}

func TestAfterStopNothingIsSentAndTheSessionGoesOn(t *testing.T) {
	s, site := stage(t, add, search)
	ctx, stop := context.WithCancel(t.Context())
	s.Answer(func(prompt.Prompt) string { stop(); return "allow" })
	s.Model.Add(modeltest.Calls(modeltest.Use{Name: "add_to_cart"}, modeltest.Use{Name: "search"}))
	if err := s.Agent.Run(ctx, agent.Task{Text: "Add it."}); !errors.Is(err, context.Canceled) || ending(s) != journal.Stopped {
		t.Fatal(err)
	}
	if ran := append(site.Ran("add_to_cart"), site.Ran("search")...); len(ran) > 0 {
		t.Errorf("sent: %v", ran)
	}
	s.Run("Never mind.", done) // the scripted server refuses a call that has no answer
}

func TestAnInstructionVoidsTheStepThatWasPlannedWithoutIt(t *testing.T) {
	s, site := stage(t, add, search)
	s.Answer(func(prompt.Prompt) string { s.Agent.Instruct("Only in green."); return "allow" })
	s.Run("Add it.", modeltest.Calls(modeltest.Use{Name: "add_to_cart"}, modeltest.Use{Name: "search"}),
		modeltest.Func(func(modeltest.Request) modeltest.Step { s.Agent.Instruct("Make that blue."); return modeltest.Hang() }), done)
	holds(t, last(s).Body, "Only in green.", "Make that blue.", "Not run")
	if len(site.Ran("search")) > 0 || s.Agent.Instruct("Too late.") {
		t.Error("the planned call ran, or an ended task took an instruction")
	}
}

func TestTakingOverPausesTheTask(t *testing.T) {
	s, _ := stage(t, search)
	s.Model.Add(modeltest.Func(func(modeltest.Request) modeltest.Step { s.Agent.Pause(); return modeltest.Call("search", nil) }), done)
	ended := make(chan error)
	go func() { ended <- s.Agent.Run(t.Context(), agent.Task{Text: "Search."}) }()
	browsertest.Until(t, "the task is paused", func() bool { return len(apptest.All[journal.TaskPaused](s)) > 0 })
	s.Agent.Unpause()
	if err := <-ended; err != nil || len(apptest.All[journal.CallSent](s)) > 0 {
		t.Fatal(err, apptest.All[journal.CallSent](s))
	}
	holds(t, last(s).Body, "may have changed")
}

func TestAStoredSessionIsContinued(t *testing.T) {
	s, site := stage(t, search, tool{Name: "get_account", Hints: "sensitiveHint: true", Execute: `() => ({ id: crypto.randomUUID() })`})
	s.Run("Find a tent.", modeltest.Call("search", `{"q":"Ridge"}`), modeltest.Call("get_account", nil), modeltest.Say("The Ridge is good."))
	id, first := s.ID, last(s).LastResult()
	s.Next(site.URL, func(o *app.SessionOptions) { o.Continue = id })
	s.Run("Buy it.", modeltest.Call("get_account", nil), done)
	holds(t, last(s).Body, "Find a tent.", `found\":\"Ridge`, "The Ridge is good.")
	if last(s).LastResult() == first {
		t.Errorf("a new value got the old handle: %s", first)
	}
	s.End()
	events, err := journal.Load(s.App.Store, id)
	if err != nil || events[len(events)-1].Seq != int64(len(events)) {
		t.Errorf("%d events, %v", len(events), err)
	}
}

func TestMemoryReachesLaterTasksUntilItIsForgotten(t *testing.T) {
	s, site := stage(t, search)
	s.Run("Hello.", modeltest.Call("remember", `{"fact":"Wears Marrowgate boots"}`), done)
	s.Next(site.URL)
	s.Run("Boots?", modeltest.Say("Known: Wears Marrowgate boots."))
	holds(t, last(s).System, "Wears Marrowgate boots")

	facts, _ := s.App.Store.Facts()
	if err := s.App.ForgetFact(facts[0].ID); err != nil {
		t.Fatal(err)
	}
	s.Run("And now?", done)
	if file := s.OnDisk("Marrowgate"); file != "" || strings.Contains(last(s).System, "Marrowgate") {
		t.Errorf("the fact is still in %q or in %s", file, last(s).System)
	}
}

func TestASecretInputIsNeitherOfferedNorRecorded(t *testing.T) {
	s, _ := stage(t, tool{Name: "unlock", Schema: `{"type":"object","properties":{"user":{"type":"string"},"pin":{"type":"string","writeOnly":true}},"required":["pin"]}`})
	s.Run("Unlock.", modeltest.Call("unlock", `{"user":"me"}`), modeltest.Call("unlock", `{"pin":"zq-77-marker"}`), done)
	live, _ := json.Marshal(s.Events())
	if schema := string(last(s).Tools[0].Schema); strings.Contains(schema, "pin") || strings.Contains(string(live), "marker") {
		t.Errorf("offered %s, recorded %s", schema, live)
	}
	for _, call := range apptest.All[journal.CallEnded](s) {
		if call.Outcome != journal.OK {
			t.Error(call.Error)
		}
	}
}
