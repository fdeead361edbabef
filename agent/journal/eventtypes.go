package journal

// Type implements Body.
func (SessionStarted) Type() string { return "session.started" }

// Type implements Body.
func (SessionReduced) Type() string { return "session.reduced" }

// Type implements Body.
func (SessionEnded) Type() string { return "session.ended" }

// Type implements Body.
func (TaskStarted) Type() string { return "task.started" }

// Type implements Body.
func (TaskInstructed) Type() string { return "task.instructed" }

// Type implements Body.
func (TaskPaused) Type() string { return "task.paused" }

// Type implements Body.
func (TaskResumed) Type() string { return "task.resumed" }

// Type implements Body.
func (TaskEnded) Type() string { return "task.ended" }

// Type implements Body.
func (ModelAsked) Type() string { return "model.asked" }

// Type implements Body.
func (ModelWaiting) Type() string { return "model.waiting" }

// Type implements Body.
func (ModelReplied) Type() string { return "model.replied" }

// Type implements Body.
func (PageOpened) Type() string { return "page.opened" }

// Type implements Body.
func (ToolsChanged) Type() string { return "tools.changed" }

// Type implements Body.
func (PictureTaken) Type() string { return "picture.taken" }

// Type implements Body.
func (CallStarted) Type() string { return "call.started" }

// Type implements Body.
func (CallSent) Type() string { return "call.sent" }

// Type implements Body.
func (CallWaiting) Type() string { return "call.waiting" }

// Type implements Body.
func (CallEnded) Type() string { return "call.ended" }

// Type implements Body.
func (ApprovalAsked) Type() string { return "approval.asked" }

// Type implements Body.
func (ApprovalAnswered) Type() string { return "approval.answered" }

// Type implements Body.
func (QuestionAsked) Type() string { return "question.asked" }

// Type implements Body.
func (QuestionAnswered) Type() string { return "question.answered" }

// Type implements Body.
func (StepCompared) Type() string { return "step.compared" }

// Type implements Body.
func (OrderChanged) Type() string { return "order.changed" }
