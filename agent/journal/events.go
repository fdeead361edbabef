package journal

import (
	"encoding/json"
	"time"

	"chaperone/agent/core"
)

// Format is the version of the event shapes below. It stands in each session's first event.
const Format = 2

// Body is what an event says. Its fields sit beside seq, time, session and type in one JSON object.
type Body interface {
	// Type is the event's name, such as "call.ended".
	Type() string
}

// Bodies lists a zero value of every event type, for decoding and for generating the window's types.
var Bodies = []Body{
	SessionStarted{}, SessionReduced{}, SessionEnded{},
	TaskStarted{}, TaskInstructed{}, TaskPaused{}, TaskResumed{}, TaskEnded{},
	ModelAsked{}, ModelWaiting{}, ModelReplied{},
	PageOpened{}, ToolsChanged{}, PictureTaken{},
	CallStarted{}, CallSent{}, CallWaiting{}, CallEnded{},
	ApprovalAsked{}, ApprovalAnswered{}, QuestionAsked{}, QuestionAnswered{},
	OrderChanged{}, StepCompared{},
}

// SessionStarted is every session's first event.
type SessionStarted struct {
	Format int  `json:"format"`
	Mode   Mode `json:"mode"`
	// Title names a session that has no task to be named after.
	Title string `json:"title,omitempty"`
	// Private sessions are never stored.
	Private bool `json:"private,omitempty"`
	// Updated is set in a file whose answers a replay has replaced, and says when the site gave them.
	Updated *Period `json:"updated,omitempty"`
}

// SessionReduced says that only the skeleton of the following events is stored.
type SessionReduced struct {
	Cause  Reduction `json:"cause"`
	Origin string    `json:"origin" scrub:"name"`
	Tool   string    `json:"tool" scrub:"name"`
}

// SessionEnded closes a session. One that the person continues later has events after it.
type SessionEnded struct {
	// Recovered is set when the process died and a later one closed the session.
	Recovered bool `json:"recovered,omitempty"`
}

// TaskStarted holds what the person asked for.
type TaskStarted struct {
	Text   string      `json:"text"`
	Budget *core.Money `json:"budget,omitempty"`
	Model  string      `json:"model,omitempty" scrub:"name"`
	// Labels says what its handles stood for.
	Labels []Label `json:"labels,omitempty"`
}

// TaskInstructed is a message that the person typed while the task ran.
type TaskInstructed struct {
	Text string `json:"text"`
	// Labels says what its handles stood for.
	Labels []Label `json:"labels,omitempty"`
}

// TaskPaused says that the person took the page over.
type TaskPaused struct{}

// TaskResumed says that the task goes on, after a pause or after it failed on the model.
type TaskResumed struct{}

// TaskEnded closes a task.
type TaskEnded struct {
	Ending Ending `json:"ending"`
	Error  string `json:"error,omitempty"`
	// Closing says from the ledger what was bought. It is set if the task came to a purchase.
	Closing string `json:"closing,omitempty"`
}

// ModelAsked is one request to the model. Each request extends the last, so it holds only what is new.
type ModelAsked struct {
	Messages []Message `json:"messages,omitempty"`
	// Tools has the function names on offer, when they differ from the last request's.
	Tools []string `json:"tools,omitempty"`
}

// ModelWaiting says that the request is tried again after a wait.
type ModelWaiting struct {
	Seconds float64 `json:"seconds"`
	Reason  string  `json:"reason"`
	// Silent is set when there is no new try: the request goes on, and Reason says which server has sent nothing.
	Silent bool `json:"silent,omitempty"`
}

// ModelReplied is the model's whole reply to one request.
type ModelReplied struct {
	Text         string      `json:"text,omitempty"`
	Calls        []ModelCall `json:"calls,omitempty"`
	InputTokens  int         `json:"inputTokens,omitempty"`
	OutputTokens int         `json:"outputTokens,omitempty"`
	Millis       float64     `json:"ms"`
}

// PageOpened says that the session's current tab shows another document or address, or is another tab.
type PageOpened struct {
	URL   string `json:"url"`
	Title string `json:"title,omitempty"`
	// Status is the HTTP status with which the page came, if that is an error.
	Status int `json:"status,omitempty"`
	// Call is the call that led here. Without one, the person or the page itself navigated.
	Call string `json:"call,omitempty" scrub:"keep"`
}

// ToolsChanged says how the current tab's tool list changed. Removals apply first.
type ToolsChanged struct {
	// Removed holds Tool.ID values.
	Removed []string `json:"removed,omitempty" scrub:"keep"`
	Added   []Tool   `json:"added,omitempty"`
}

// PictureTaken says that a picture of the page is stored under this event's seq.
type PictureTaken struct {
	// Call is the call after which it was taken.
	Call string `json:"call,omitempty" scrub:"keep"`
}

// CallStarted opens a call, before any check. Exactly one CallEnded with the same Call follows.
type CallStarted struct {
	Call   string `json:"call" scrub:"keep"`
	Caller Caller `json:"caller"`
	// Tool is the page's name for the tool, or one of Chaperone's own, such as "open_page".
	Tool string `json:"tool" scrub:"name"`
	// ToolID is empty for Chaperone's own tools.
	ToolID string     `json:"toolId,omitempty" scrub:"keep"`
	Title  string     `json:"title,omitempty"`
	Origin string     `json:"origin,omitempty" scrub:"name"`
	Class  core.Class `json:"class,omitempty"`
	// Input holds handles, never their values.
	Input json.RawMessage `json:"input,omitempty"`
	// Missed counts the page's own calls before this one that came too fast to be recorded.
	Missed int `json:"missed,omitempty"`
}

// CallSent says that the call passed the gate. For anything but a read it is on disk before the page gets it.
type CallSent struct {
	Call string `json:"call" scrub:"keep"`
}

// CallWaiting says that the page waits for the person.
type CallWaiting struct {
	Call   string `json:"call" scrub:"keep"`
	Reason string `json:"reason"`
	// Warning is what the person should know before they go on. A later event of the call replaces it.
	Warning string `json:"warning,omitempty"`
}

// CallEnded closes a call.
type CallEnded struct {
	Call    string  `json:"call" scrub:"keep"`
	Tool    string  `json:"tool" scrub:"name"`
	Outcome Outcome `json:"outcome"`
	// Result is the page's answer, with handles where values were kept back.
	Result json.RawMessage `json:"result,omitempty"`
	// Error says why the outcome is not ok.
	Error string `json:"error,omitempty"`
	Stack string `json:"stack,omitempty"`
	// Status is the page's own word for how it went: needs_input, refused, cancelled_by_user or error.
	Status string `json:"status,omitempty" scrub:"keep"`
	// Sealed is set when the whole result was replaced by its shape.
	Sealed bool `json:"sealed,omitempty"`
	// NeedsPerson is set when the call waited for a person who was not there.
	NeedsPerson bool `json:"needsPerson,omitempty"`
	// BrokeSchema is set when the result does not match the tool's outputSchema.
	BrokeSchema bool `json:"brokeSchema,omitempty"`
	// Millis runs from sending to the page's answer.
	Millis  float64  `json:"ms,omitempty"`
	Receipt *Receipt `json:"receipt,omitempty"`
	// Labels says what its handles stood for.
	Labels []Label `json:"labels,omitempty"`
}

// ApprovalAsked is a card. It is built from the real call, never from the model's words.
type ApprovalAsked struct {
	ID     string          `json:"id" scrub:"keep"`
	Call   string          `json:"call,omitempty" scrub:"keep"`
	Kind   Kind            `json:"kind"`
	Origin string          `json:"origin" scrub:"name"`
	Tool   string          `json:"tool" scrub:"name"`
	Title  string          `json:"title,omitempty"`
	Input  json.RawMessage `json:"input,omitempty"`
	// Answers are the only ones accepted; anything else is a deny.
	Answers []Answer      `json:"answers"`
	Preview *core.Preview `json:"preview,omitempty"`
	// Reason says in one plain sentence why the person is asked.
	Reason string `json:"reason,omitempty"`
	// Warnings are sentences to read before answering, such as that the cart changed.
	Warnings []string `json:"warnings,omitempty"`
	// Covers names, as the parts of a list, what the answer "task" allows.
	Covers []string `json:"covers,omitempty"`
	// Spends is set when the call buys, pays or books.
	Spends bool `json:"spends,omitempty"`
	// Derived is set for a tool that Chaperone derived. A yes to its purchase only opens the shop's checkout.
	Derived bool `json:"derived,omitempty"`
}

// ApprovalAnswered closes a card.
type ApprovalAnswered struct {
	ID     string   `json:"id" scrub:"keep"`
	Answer Answer   `json:"answer"`
	By     Answerer `json:"by"`
}

// QuestionAsked is a question from the model or the page, or a request to take the page over.
type QuestionAsked struct {
	ID      string   `json:"id" scrub:"keep"`
	Call    string   `json:"call,omitempty" scrub:"keep"`
	Text    string   `json:"text"`
	Choices []string `json:"choices,omitempty"`
	// Origin is set when the page asks, and empty when the model does.
	Origin string `json:"origin,omitempty" scrub:"name"`
	// HandOver is set when the person acts in the page, and answers only to say that they are done.
	HandOver bool `json:"handOver,omitempty"`
}

// QuestionAnswered closes a question.
type QuestionAnswered struct {
	ID     string   `json:"id" scrub:"keep"`
	Answer string   `json:"answer,omitempty"`
	By     Answerer `json:"by"`
}

// OrderChanged gives an order when it enters the ledger, and again whenever more is known of it.
type OrderChanged struct {
	Order core.Order `json:"order"`
}

// StepCompared is a replay's verdict on one recorded step.
type StepCompared struct {
	// Step counts from 1.
	Step int    `json:"step"`
	Tool string `json:"tool" scrub:"name"`
	// RecordedCall and Call are the call's ids in the recording and in this session.
	RecordedCall string       `json:"recordedCall,omitempty" scrub:"keep"`
	Call         string       `json:"call,omitempty" scrub:"keep"`
	Verdict      Verdict      `json:"verdict"`
	Note         string       `json:"note,omitempty"`
	Differences  []Difference `json:"differences,omitempty"`
}

// Event is one numbered entry of a session's journal, already scrubbed.
type Event struct {
	Seq     int64
	Time    time.Time
	Session string
	Body    Body
}
