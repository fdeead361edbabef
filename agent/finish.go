package agent

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/guide"
	"chaperone/agent/model"
)

const finishTool = guide.Finish

var finishFunction = model.Tool{Name: finishTool, Description: "End the task, with your answer to the user.",
	Schema: json.RawMessage(`{"type":"object","properties":{"outcome":{"type":"string","enum":["done","could_not"]},"answer":{"type":"string"}},"required":["outcome","answer"]}`)}

// ending is how a reply with no call, or with only a call of finish, ends the task.
type ending struct {
	// answer is for the person, and told for the model.
	answer, told string
	// goesOn is set when the model is sent back to work. Otherwise err is nil if the task is done.
	goesOn bool
	err    error
}

// endingOf gives nil for a reply that calls anything but finish. The model's word that it is done is not taken when the
// calls show otherwise: it gets one more try, and then the task counts as given up.
func (a *Agent) endingOf(reply model.Message) *ending {
	if len(reply.Calls) == 0 {
		return &ending{}
	}
	if len(reply.Calls) != 1 || reply.Calls[0].Name != finishTool {
		return nil
	}
	input := gjson.Parse(reply.Calls[0].Arguments)
	e := &ending{answer: strings.TrimSpace(input.Get("answer").Str), told: "The task has ended."}
	switch undone := a.guide.Undone(); {
	case input.Get("outcome").Str == "could_not":
		e.err = fmt.Errorf("%w: the model could not do it", ErrGaveUp)
	case undone == "":
	case a.sentBack || a.guide.MustFinish():
		e.err = fmt.Errorf("%w: %s", ErrGaveUp, undone)
	default:
		a.sentBack = true
		a.guide.Avoid(finishTool)
		return &ending{goesOn: true, told: "Not finished: " + undone + ". Go on with the task."}
	}
	return e
}
