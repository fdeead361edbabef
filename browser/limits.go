package browser

import (
	"strings"
	"time"
)

// Limits on size, each far above real use. docs/pages.md says what happens past them.
const (
	MaxInputBytes  = 8 << 20  // one call's input
	MaxInputDepth  = 200      // its nesting; Chromium stops reading at 300 and never answers
	MaxResultBytes = 16 << 20 // one call's result
	MaxTools       = 5000     // in one tab
	MaxToolBytes   = 32 << 20 // the names, descriptions and schemas of one tab's tools
	MaxPageBytes   = 1 << 20  // the text of one page
	MaxBodyBytes   = 64 << 10 // how much of a held request's body is shown

	maxMessageBytes = 48 << 20 // one protocol message
	maxBacklogBytes = 16 << 20 // events that the listeners have yet to take
	maxTitleBytes   = 4 << 10
	maxOpen         = 1000 // undecided requests; also unanswered calls by others
)

// Limits on waiting, each with the state that it limits. A call itself has no time limit.
const (
	startWait  = time.Minute
	closeWait  = 5 * time.Second
	freezeWait = 30 * time.Second // the browser answers nothing
	answerWait = 45 * time.Second // a page does not answer one command
	cancelWait = 1500 * time.Millisecond

	requestWait    = 2 * time.Second  // a navigation that a page asked for has not begun
	commitWait     = 30 * time.Second // a navigation has begun and no document has come
	loadWait       = 5 * time.Second  // a document has come and is still loading
	formAnswerWait = time.Second / 2  // a form's page has loaded, and Chromium's answer, which can come just after, has not
	frameWait      = 2 * time.Second  // a frame is loading in a page that has loaded
	registerWait   = 10 * time.Second // a page is registering tools, or said that it will
	toolsWait      = 3 * time.Second  // a page has loaded and has no tools
	formWait       = 2 * time.Second  // a page has a tool form that Chromium has not announced
	removalWait    = 2 * time.Second  // a page has removed a tool, and is too busy to say whether it comes back
	reactionWait   = time.Second      // a page has yet to run what a call left queued

	reregisterDelay    = 50 * time.Millisecond // a removed tool may come back as the same
	bannerDelay        = 100 * time.Millisecond
	dialogPollInterval = 300 * time.Millisecond
	flushDelay         = time.Second
	closeRetryInterval = time.Second
)

// clip cuts text to at most limit bytes of valid UTF-8.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = strings.Clone(text[:limit])
	}
	return strings.ToValidUTF8(text, "")
}
