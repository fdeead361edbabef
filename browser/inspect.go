package browser

import (
	"reflect"
	"strings"
)

// inspect asks the page for what the protocol leaves out about a form, or
// about a tool whose registration was not seen, and then publishes it. If the
// page cannot tell, the tool stays unseen.
func (b *Browser) inspect(r *registration, node int64) {
	d := r.document
	finish := func(facts value, err error) {
		if !r.current() || r.published != nil {
			return
		}
		if err == nil {
			r.draft.applyFacts(facts)
		}
		b.publish(r)
	}
	if node == 0 {
		b.inWorld(d, finish, "describe", r.draft.Name)
		return
	}
	b.enterWorld(d, func(err error) {
		if err != nil {
			finish(value{}, err)
			return
		}
		b.send(d.session, "DOM.resolveNode", object{"backendNodeId": node, "executionContextId": d.world.context}, func(found value, err error) {
			if err != nil {
				finish(value{}, err)
				return
			}
			id := found.Get("object.objectId").Str
			b.inWorld(d, finish, "describe", r.draft.Name, element(id))
			b.send(d.session, "Runtime.releaseObject", object{"objectId": id}, nil)
		})
	})
}

// applyFacts adds to a tool's definition what worldScript found out about it.
func (t *Tool) applyFacts(facts value) {
	t.Title = facts.Get("title").Str
	if schema := schemaIn(facts.Get("inputSchema")); schema != nil {
		t.InputSchema = schema
	}
	if form := facts.Get("form"); form.IsObject() {
		t.Unseen = false
		t.Form = &Form{AutoSubmit: form.Get("autoSubmit").Bool(), Method: form.Get("method").Str, Action: form.Get("action").Str}
		for _, name := range form.Get("secret").Array() {
			t.Form.Secret = append(t.Form.Secret, name.Str)
		}
	}
}

// formReported handles worldScript's reports of changes to a form, which Chromium does not announce.
func (b *Browser) formReported(d *document, message value) {
	r := d.registrations[message.Get("name").Str]
	if r == nil || r.draft.Form == nil {
		return
	}
	if message.Get("submitted").Bool() {
		b.formSubmitted(r)
		return
	}
	before := r.draft
	r.draft.applyFacts(message)
	if r.published == nil || !reflect.DeepEqual(before, r.draft) {
		b.publish(r)
	}
}

// adoptTools turns the WebMCP domain on. Of the tools that are there already,
// Chromium announces only those of the session's top frame; the other frames are asked.
func (b *Browser) adoptTools(s *session) {
	t := s.tab
	t.pendingToolLists++
	b.send(s, "WebMCP.enable", nil, func(_ value, err error) {
		t.pendingToolLists--
		if err != nil && strings.Contains(err.Error(), "wasn't found") {
			b.lacksDomain = true
		}
		for f := range t.top.all {
			if d := f.document; d.session == s && d.context != 0 && f.parent != nil && f.parent.document.session == s {
				t.pendingToolLists++
				b.inWorld(d, func(listed value, _ error) {
					t.pendingToolLists--
					b.adoptListed(d, listed)
				}, "list")
			}
		}
	})
}

func (b *Browser) adoptListed(d *document, listed value) {
	for _, facts := range listed.Array() {
		draft := Tool{Name: facts.Get("name").Str, Description: facts.Get("description").Str, Hints: hintsIn(facts), Unseen: true}
		if d.gone || d.registrations[draft.Name] != nil {
			continue
		}
		draft.Hints.ReadOnly = facts.Get("readOnly").Bool()
		draft.applyFacts(facts)
		if r := b.register(d, draft, toolAddress{name: draft.Name}); r != nil {
			b.publish(r)
		}
	}
}
