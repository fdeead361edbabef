package journal

import (
	"encoding/json"
	"time"

	"chaperone/agent/core"
)

// Tool describes one registration of a tool. A tool that changes gets a new ID.
type Tool struct {
	ID          string `json:"id" scrub:"keep"`
	Name        string `json:"name" scrub:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Origin      string `json:"origin" scrub:"name"`
	// Frame is the address of the frame that holds the tool, and empty for the top one.
	Frame string `json:"frame,omitempty"`
	// FrameNumber counts the page's frames from 1, and tells those with one address apart.
	FrameNumber int        `json:"frameNumber,omitempty"`
	Class       core.Class `json:"class"`
	ClassReason string     `json:"classReason,omitempty"`
	Sensitive   bool       `json:"sensitive"`
	// Hints names the annotations that the page set, such as "readOnlyHint".
	Hints        []string        `json:"hints,omitempty" scrub:"keep"`
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	// SchemaError says why input cannot be checked against InputSchema.
	SchemaError string `json:"schemaError,omitempty"`
	// Form is set for a declarative tool.
	Form bool `json:"form,omitempty"`
	// AutoSubmit is set for a form that is sent without the person, and SecretFields are those that only they fill in.
	AutoSubmit   bool     `json:"autoSubmit,omitempty"`
	SecretFields []string `json:"secretFields,omitempty"`
	// OldAPI is set for a tool that was registered through navigator.modelContext.
	OldAPI bool `json:"oldAPI,omitempty"`
	// Source is "page", or the name of the source from which Chaperone derived the tool.
	Source string `json:"source,omitempty" scrub:"keep"`
	// Script is the address and line of the script that registered the tool.
	Script string `json:"script,omitempty"`
}

// Receipt records the yes behind a consequential call that was sent. The page's reply is the call's result.
type Receipt struct {
	Origin string        `json:"origin" scrub:"name"`
	Shown  *core.Preview `json:"shown,omitempty"`
	By     Answerer      `json:"by"`
	At     time.Time     `json:"at"`
}

// Period is a stretch of time.
type Period struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Message is one message sent to the model.
type Message struct {
	Role string `json:"role" scrub:"keep"`
	Text string `json:"text"`
}

// ModelCall is a call as the model wrote it.
type ModelCall struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// Difference is one place where a replayed step differs from its recording. A missing side means absent.
type Difference struct {
	Path     string          `json:"path"`
	Recorded json.RawMessage `json:"recorded,omitempty"`
	Now      json.RawMessage `json:"now,omitempty"`
	// Ignored says why this does not count, such as "a time".
	Ignored string `json:"ignored,omitempty"`
}
