package journal

// Mode is what a session was started for.
type Mode string

// The modes.
const (
	ModeTask   Mode = "task"
	ModeCall   Mode = "call"
	ModeWatch  Mode = "watch"
	ModeReplay Mode = "replay"
	ModeEval   Mode = "eval"
	ModeMCP    Mode = "mcp"
)

// IsPractice reports whether the orders of such a session are never money spent.
func (m Mode) IsPractice() bool { return m == ModeReplay || m == ModeEval }

// Reduction is why a session is stored as a skeleton.
type Reduction string

// The person shared a sensitive result with the model, or marked a tool that the session used.
const (
	ReducedByShare Reduction = "share"
	ReducedByMark  Reduction = "mark"
)

// Ending is how a task ended.
type Ending string

// The endings. A task that failed on the model can be resumed.
const (
	Done    Ending = "done"
	Stopped Ending = "stopped"
	GaveUp  Ending = "gave_up"
	Failed  Ending = "failed"
)

// Caller is who made a call.
type Caller string

// The callers. ByGate reads the cart for a card; ByPage is the page's own agent or another client of the browser.
const (
	ByModel  Caller = "model"
	ByHand   Caller = "hand"
	ByReplay Caller = "replay"
	ByEval   Caller = "eval"
	ByMCP    Caller = "mcp"
	ByGate   Caller = "gate"
	ByPage   Caller = "page"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes. Unknown means that a change was sent and may have happened.
const (
	OK        Outcome = "ok"
	Errored   Outcome = "error"
	Invalid   Outcome = "invalid"
	Denied    Outcome = "denied"
	Cancelled Outcome = "cancelled"
	Unknown   Outcome = "unknown"
)

// Kind is what a card asks about.
type Kind string

// The kinds.
const (
	KindChange        Kind = "change"
	KindConsequential Kind = "consequential"
	KindSensitive     Kind = "sensitive"
	KindSite          Kind = "site"
	KindDisclosure    Kind = "disclosure"
	KindRequest       Kind = "request"
	KindMemory        Kind = "memory"
	KindDialog        Kind = "dialog"
)

// Answer is a reply to a card.
type Answer string

// The answers.
const (
	Allow   Answer = "allow"
	ForTask Answer = "task"
	Always  Answer = "always"
	Share   Answer = "share"
	Deny    Answer = "deny"
)

// Answerer is who closed a card or a question.
type Answerer string

// The answerers. Nobody means that there was no one to ask; Withdrawn, that the call was stopped or its tool went away.
const (
	InWindow    Answerer = "window"
	InTerminal  Answerer = "terminal"
	AutoApprove Answerer = "auto-approve"
	Nobody      Answerer = "nobody"
	Withdrawn   Answerer = "withdrawn"
)

// Verdict is how a replayed step compares with its recording.
type Verdict string

// The verdicts. Skipped steps were refused in the recording; Blocked ones could not run now.
const (
	Same      Verdict = "same"
	Different Verdict = "different"
	Skipped   Verdict = "skipped"
	Blocked   Verdict = "blocked"
)
