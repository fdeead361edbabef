//go:build linux

package cli_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/browser/browsertest"
)

var kills = flag.Int("kills", 4, "how often TestAKillLosesNothingThatWasShown kills the program")

func TestAKillLosesNothingThatWasShown(t *testing.T) {
	m, random := newMachine(t), rand.New(rand.NewPCG(1, 2))
	var shown, unknown int
	for round := range *kills {
		site := browsertest.Serve(t, browsertest.Page("", browsertest.Tool{Name: "checkout"}))
		model := modeltest.New(t)
		m.env = append(m.env, model.Env()...)
		for i := range 40 {
			model.Add(modeltest.Call("checkout", map[string]int{"n": i}))
		}
		model.Add(modeltest.Hang())
		_ = os.Remove(m.chromium.Path + ".pid")
		p := m.start(allowing, "run", "Buy.", "--url", site.URL, "--headless", "--json")
		browser := m.chromium.PID(t)
		// One kill in four comes while the browser starts, and the others in the middle of the purchases.
		if lines := 6 + random.IntN(100); round%4 > 0 {
			browsertest.Until(t, "the task is under way", func() bool { return strings.Count(p.printed(), "\n") >= lines })
		} else {
			time.Sleep(time.Duration(random.IntN(600)) * time.Millisecond)
		}
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		_ = p.Process.Kill()
		p.status()
		browsertest.Until(t, "the browser has gone", func() bool { return !groupRuns(browser) })

		var mustLast []journal.Event
		for _, event := range p.events {
			switch event.Body.(type) {
			case journal.ApprovalAnswered, journal.CallSent:
				mustLast = append(mustLast, event)
			}
		}
		if len(mustLast) == 0 {
			m.run(0, "", "sessions", "list")
			continue
		}
		export, _ := m.run(0, "", "sessions", "export", mustLast[0].Session)
		for _, event := range mustLast {
			line, _ := json.Marshal(event)
			holds(t, export, string(line))
		}
		count := func(text string) int { return strings.Count(export, text) }
		mayHaveRun := count(`"outcome":"ok"`) + count(`"outcome":"unknown"`)
		if count(`"call.started"`) != count(`"call.ended"`) || count(`"call.sent"`) != mayHaveRun || len(site.Ran("checkout")) > mayHaveRun {
			t.Fatalf("the site had %d calls, and the journal is:\n%s", len(site.Ran("checkout")), export)
		}
		shown, unknown = shown+len(mustLast), unknown+count(`"outcome":"unknown"`)
	}
	t.Logf("%d kills: %d decisions and sent changes kept, %d calls closed as unknown", *kills, shown, unknown)
}

// groupRuns reports whether a process group has a member that is not a zombie.
func groupRuns(group int) bool {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > 2 && fields[0] != "Z" && fields[2] == fmt.Sprint(group) {
			return true
		}
	}
	return false
}
