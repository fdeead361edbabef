//go:build desktop && linux

package desktop

import (
	"testing"

	"chaperone/agent/model"
	"chaperone/agent/model/modeltest"
)

// passCheck makes the call that a model's test asks for.
var passCheck = modeltest.Func(func(r modeltest.Request) modeltest.Step { return call(r.ToolNames()[0], `{}`) })

func TestTheFirstRunSetsUpAModel(t *testing.T) {
	s := newStage(t, say("I have no tools."), passCheck, say("Ready to shop.")).withoutModel()
	p := s.open(launch{URL: s.shops.Main, LocalServers: []model.Preset{{Name: "Ollama", BaseURL: s.shops.Main + "/v1"}}})
	p.see("Hand over the shopping.", "Check again")
	p.audit("welcome")
	p.press("Look for it")
	p.see("None of them runs")

	p.press("Set up")
	p.choose("Provider", "Another")
	p.fill("Address", s.model.URL)
	p.fill("API key", modeltest.Key)
	p.press("List models")
	p.see("Type a name")
	p.choose("Model", modeltest.Model)
	p.press("Test and use")
	p.see("did not call the test tool")
	p.audit("model-refused")
	p.press("Test and use")

	p.see("Northpine (practice) is open", "no keyring")
	p.say("Hello")
	p.see("Ready to shop.")
	p.press("Settings")
	p.see("Using scripted")
	p.audit("settings")
	if s.stores(modeltest.Key) {
		t.Error("the key is in the database")
	}
}

func TestAMissingBrowserIsExplained(t *testing.T) {
	s := newStage(t)
	s.env = append(s.env, "CHAPERONE_BROWSER=no-such-browser")
	p := s.open(launch{URL: s.shops.Main})
	p.see("no-such-browser", "Try again")
	p.audit("no-browser")
}
