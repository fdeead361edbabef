//go:build desktop && linux

package desktop

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"chaperone/agent/model"
	"chaperone/agent/model/local"
	"chaperone/agent/model/modeltest"
)

// passCheck makes the call that a model's test asks for.
var passCheck = modeltest.Func(func(r modeltest.Request) modeltest.Step { return call(r.ToolNames()[0], `{}`) })

func TestTheFirstRunSetsUpAModel(t *testing.T) {
	s := newStage(t, say("I have no tools."), say("I still have none."), passCheck, say("It costs 249 EUR."), say("Ready to shop.")).withoutModel()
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

func TestADownloadStatesItsSizeShowsItsProgressAndCanBeCancelled(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(local.Default().Bytes))
		_, _ = w.Write(make([]byte, 20e6))
		<-r.Context().Done()
	}))
	t.Cleanup(mirror.Close)
	programs := t.TempDir()
	must(t, os.WriteFile(filepath.Join(programs, "llama-server"), nil, 0o700))
	s := newStage(t)
	s.env = append(s.env, "HF_ENDPOINT="+mirror.URL, "PATH="+programs+":"+os.Getenv("PATH"))
	p := s.open(launch{})
	p.press("Settings")
	p.press("Download ")
	p.see(" MB of ")
	p.audit("download")
	p.press("Cancel")
	p.see("Use your own GGUF file", "Using scripted")
	if p.eval("document.querySelector('[role=alert]') !== null").Bool() {
		t.Error("cancelling is shown as a failure")
	}
}
