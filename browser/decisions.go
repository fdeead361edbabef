package browser

// Decision is something that waits for a yes or a no. The first answer wins.
type Decision struct {
	browser *Browser
	tab     *tab // nil if unknown
	answer  func(allow bool)
	gone    chan struct{}
}

// Allow accepts the dialog or sends the request.
func (d *Decision) Allow() { d.decide(true) }

// Deny dismisses the dialog or fails the request.
func (d *Decision) Deny() { d.decide(false) }

// Gone is closed once the matter is settled: here, by the person in the browser, or because its tab closed.
func (d *Decision) Gone() <-chan struct{} { return d.gone }

func (d *Decision) decide(allow bool) {
	d.browser.mu.Lock()
	defer d.browser.mu.Unlock()
	d.settle(allow)
}

func (d *Decision) settle(allow bool) {
	if d.withdraw() {
		d.answer(allow)
	}
}

// withdraw closes d without an answer, and reports whether it was still open. d may be nil.
func (d *Decision) withdraw() bool {
	if d == nil || isClosed(d.gone) {
		return false
	}
	close(d.gone)
	delete(d.browser.decisions, d)
	return true
}

func (b *Browser) newDecision(t *tab, answer func(allow bool)) *Decision {
	d := &Decision{browser: b, tab: t, answer: answer, gone: make(chan struct{})}
	b.decisions[d] = struct{}{}
	return d
}

func (b *Browser) dialogOpened(s *session, event value) {
	t := s.tab
	origin := opaqueOrigin
	if f := b.frames[event.Get("frameId").Str]; f != nil {
		origin = f.document.origin
	}
	t.dialog.withdraw()
	t.dialog = b.newDecision(t, func(allow bool) {
		b.send(s, "Page.handleJavaScriptDialog", object{"accept": allow, "promptText": event.Get("defaultPrompt").Str}, nil)
	})
	b.emit(Dialog{Tab: t.id, Origin: origin, Type: event.Get("type").Str, Message: event.Get("message").Str, Decision: t.dialog})
}
