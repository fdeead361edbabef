package agent

import (
	"fmt"
	"testing"

	"chaperone/agent/model"
)

func TestATaskIsLimitedByLackOfProgress(t *testing.T) {
	numbered := func(name string, i int) model.Call { return model.Call{Name: name, Arguments: fmt.Sprint(i)} }
	for name, row := range map[string]struct {
		step func(i int) attempt
		want int
	}{
		"new changes with the same answer": {func(i int) attempt { return attempt{Call: numbered("add", i), told: "ok", ok: true, changes: true} }, MaxSteps},
		"new results of the same read":     {func(i int) attempt { return attempt{told: fmt.Sprint("page ", i), ok: true} }, MaxSteps},
		"waiting for the person":           {func(int) attempt { return attempt{told: "Not yet.", ok: true, waited: true} }, MaxSteps},
		"the same call and result":         {func(int) attempt { return attempt{told: "None.", ok: true} }, giveUpAfterRepeats},
		"new searches that find nothing":   {func(i int) attempt { return attempt{Call: numbered("search", i), told: "None.", ok: true} }, maxIdleSteps + 1},
		"new failures": {func(i int) attempt {
			return attempt{Call: numbered("add", i), told: fmt.Sprint("No ", i), changes: true}
		}, maxIdleSteps},
		"a cart that only grows": {func(i int) attempt { return attempt{told: fmt.Sprint(i, " in the cart"), ok: true, changes: true} }, maxSameChange + maxIdleSteps},
	} {
		loops, steps := newLoopDetector(), 0
		for ; steps < MaxSteps && loops.beginStep() == nil; steps++ {
			if _, err := loops.check(row.step(steps)); err != nil {
				break
			}
		}
		if steps != row.want {
			t.Errorf("%s: ended after %d steps, want %d", name, steps, row.want)
		}
	}
}

func TestOnlyACallThatWorkedTwiceIsToBeUndone(t *testing.T) {
	add := model.Call{Name: "add"}
	for _, worked := range [][2]bool{{true, true}, {false, true}, {true, false}} {
		loops := newLoopDetector()
		_, _ = loops.check(attempt{Call: add, told: "First.", ok: worked[0]})
		told, _ := loops.check(attempt{Call: add, told: "Second.", ok: worked[1]})
		if warned := told != "Second."; warned != (worked[0] && worked[1]) {
			t.Errorf("after calls that worked %v, the model is told %q", worked, told)
		}
	}
}
