package agent

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"github.com/tidwall/pretty"

	"chaperone/agent/model"
)

const (
	// The model is warned, and then stopped, after this many calls in a row that it had made before with the same result.
	warnAfterRepeats   = 2
	giveUpAfterRepeats = 5
	// maxIdleSteps is how many replies in a row may bring no new result and make no new change.
	maxIdleSteps = 15
	// maxSameChange is how often the same change counts as progress. A cart that only grows gives a new result each time.
	maxSameChange = 10
	// longWait is how long a call must take to be one that waited for the person, as at a code or a captcha.
	longWait = 20 * time.Second
)

// An attempt is a call and what came of it.
type attempt struct {
	model.Call
	// told is what the model is told.
	told string
	// ok is set if it ran and the page reported no failure, and changes if it may have changed the cart.
	ok, changes bool
	// waited is set if the person was waited for.
	waited bool
	// plainResult is the result of a change that worked, if Chaperone has nothing to add to it.
	plainResult json.RawMessage
}

// loopDetector notices a task that makes no progress. A task may be as long as it likes while it does.
type loopDetector struct {
	// calls counts each call with its input, results has each result, and pairs each call with its result.
	calls          map[string]int
	results, pairs map[string]bool
	// last is the latest call if it worked. One that did not has left nothing to undo.
	last string
	// repeats counts calls and idleSteps replies, both in a row.
	repeats, idleSteps int
}

func newLoopDetector() *loopDetector {
	return &loopDetector{calls: map[string]int{}, results: map[string]bool{}, pairs: map[string]bool{}}
}

// timesAndIDs matches times and generated ids, which make the same result look new.
var timesAndIDs = regexp.MustCompile(`\d\d:\d\d:\d\d[.\d]*|\d{10,}|[0-9a-f]{8}-[0-9a-f-]{27}`)

// beginStep gives an error once too many replies have brought nothing.
func (d *loopDetector) beginStep() error {
	if d.idleSteps >= maxIdleSteps {
		return fmt.Errorf("%w: the last %d steps brought nothing new; reword the task, or try a larger model", ErrGaveUp, maxIdleSteps)
	}
	d.idleSteps++
	return nil
}

// check gives what the model is told, and an error once the task should end.
func (d *loopDetector) check(a attempt) (string, error) {
	if a.waited {
		d.repeats, d.idleSteps, d.last = 0, 0, ""
		return a.told, nil
	}
	call := a.Name + "\x00" + string(pretty.Ugly([]byte(a.Arguments)))
	result := fmt.Sprintf("%x", sha256.Sum256([]byte(timesAndIDs.ReplaceAllString(a.told, ""))))
	d.calls[call]++
	newChange := a.changes && d.calls[call] == 1
	newResult := !d.results[result] && (!a.changes || d.calls[call] <= maxSameChange)
	if a.ok && (newChange || newResult) {
		d.idleSteps = 0
	}
	if d.pairs[call+result] {
		d.repeats++
	} else {
		d.repeats = 0
	}
	again := a.ok && call == d.last && a.Name != readMore
	d.results[result], d.pairs[call+result], d.last = true, true, ""
	if a.ok {
		d.last = call
	}
	switch {
	case d.repeats >= giveUpAfterRepeats:
		return a.told, fmt.Errorf("%w: the model went in circles, calling %s again and again; reword the task, or try a larger model", ErrGaveUp, a.Name)
	case d.repeats >= warnAfterRepeats:
		return "You have made this call before, with the same result. Do something else, or answer the user.\n" + a.told, nil
	case again && d.repeats == 0: // such as a second add to the cart, whose result is new each time
		return "This repeats your last call. If once was enough, undo it or tell the user.\n" + a.told, nil
	}
	return a.told, nil
}
