package agent

import (
	"fmt"
	"hash/maphash"
	"regexp"

	"chaperone/agent/model"
)

// The model is warned, and then stopped, after this many calls in a row that brought nothing new.
const (
	warnAfter   = 2
	giveUpAfter = 5
)

// circles notices a model that repeats calls and gets the same results.
type circles struct {
	seen    map[uint64]bool
	repeats int
	last    model.Call
}

var (
	seed = maphash.MakeSeed()
	// fleeting matches times and generated ids, which make the same result look new.
	fleeting = regexp.MustCompile(`\d\d:\d\d:\d\d[.\d]*|\d{10,}|[0-9a-f]{8}-[0-9a-f-]{27}`)
)

// check gives what the model is told, and an error once the task should end.
func (c *circles) check(call model.Call, told string) (string, error) {
	key := maphash.String(seed, call.Name+"\x00"+call.Arguments+"\x00"+fleeting.ReplaceAllString(told, ""))
	if c.repeats++; !c.seen[key] {
		c.repeats = 0
	}
	if c.seen == nil {
		c.seen = map[uint64]bool{}
	}
	c.seen[key] = true
	again := call.Name == c.last.Name && call.Arguments == c.last.Arguments && call.Name != readMore
	c.last = call
	switch {
	case c.repeats >= giveUpAfter:
		return told, fmt.Errorf("%w: the model went in circles, calling %s again and again; reword the task, or try a larger model", ErrGaveUp, call.Name)
	case c.repeats >= warnAfter:
		return "You have made this call before, with the same result. Do something else, or answer the user.\n" + told, nil
	case again && c.repeats == 0: // such as a second add to the cart, whose result is new each time
		return "This repeats your last call. If once was enough, undo it or tell the user.\n" + told, nil
	}
	return told, nil
}
