package agent

import (
	"slices"
	"strings"

	"chaperone/agent/guide"
	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

const (
	// roomBytes is about 50,000 tokens. A model with less room says so, and gets less from then on.
	roomBytes = 200 << 10
	// stubBytes is what stays of an old result.
	stubBytes = 240
	shortened = "… [shortened; call again if needed]"
)

// conversation is what the model is sent. It only grows at its end until it must be shortened or scrubbed again,
// and is then shortened by half at once, so that providers' prompt caches mostly hit.
type conversation struct {
	messages []model.Message
	// fresh has the messages that are not yet in the journal.
	fresh      []journal.Message
	room       int
	scrubbedAt int
}

func newConversation() conversation {
	return conversation{room: roomBytes, fresh: []journal.Message{{Role: "system", Text: systemPrompt}}}
}

func (c *conversation) add(m model.Message) {
	c.messages = append(c.messages, m)
	if m.Role != model.Assistant {
		c.fresh = append(c.fresh, journal.Message{Role: string(m.Role), Text: m.Text})
	}
}

// say adds the user's words. Some models take only turns that alternate, so they join a message that waits.
func (c *conversation) say(text string) {
	last := len(c.messages) - 1
	if last < 0 || c.messages[last].Role != model.User {
		c.add(model.Message{Role: model.User, Text: text})
		return
	}
	c.messages[last].Text += "\n\n" + text
	c.fresh = append(c.fresh, journal.Message{Role: string(model.User), Text: text})
}

func (c *conversation) unrecorded() (fresh []journal.Message) {
	fresh, c.fresh = c.fresh, nil
	return fresh
}

// scrub takes newly known values out of the earlier messages.
func (c *conversation) scrub(v *vault.Vault) {
	if version := v.Version(); version != c.scrubbedAt {
		for i, m := range c.messages {
			c.messages[i] = m.Scrubbed(v.ForModel)
		}
		c.scrubbedAt = version
	}
}

func sizeOf(m model.Message) int {
	size := len(m.Text)
	for _, call := range m.Calls {
		size += len(call.Name) + len(call.Arguments)
	}
	return size
}

func (c *conversation) size() (size int) {
	for _, m := range c.messages {
		size += sizeOf(m)
	}
	return size
}

func (c *conversation) fit() {
	if c.size() > c.room {
		c.shortenTo(c.room / 2)
	}
}

// shrink is for a model that has refused the conversation. It reports whether that is shorter now.
func (c *conversation) shrink() bool {
	before := c.size()
	c.room = before * 3 / 4
	c.shortenTo(before / 2)
	return c.size() < before
}

// shortenTo cuts the oldest results first, then the newest, and last drops the oldest steps.
// What the user said stays.
func (c *conversation) shortenTo(target int) {
	size, newest := c.size(), 0
	for i, m := range c.messages {
		if m.Role == model.Assistant {
			newest = i
		}
	}
	cut := func(i, keep int) {
		if m := &c.messages[i]; size > target && m.Role == model.ToolResult && len(m.Text) > keep+len(shortened) {
			size -= len(m.Text)
			m.Text = m.Text[:cutAt(m.Text, keep)] + shortened
			size += len(m.Text)
		}
	}
	for i := range newest {
		cut(i, stubBytes)
	}
	for i := newest; i < len(c.messages); i++ {
		cut(i, max(4*stubBytes, len(c.messages[i].Text)-(size-target)))
	}
	dropping, at := false, -1
	c.messages = slices.DeleteFunc(c.messages, func(m model.Message) bool {
		at++
		if m.Role != model.ToolResult {
			dropping = size > target && at < newest && len(m.Calls) > 0
		}
		if dropping {
			size -= sizeOf(m)
		}
		return dropping
	})
}

// cutAt gives the last place up to most where a text can be cut without breaking a character or a handle.
func cutAt(text string, most int) int {
	if len(text) <= most {
		return len(text)
	}
	const longestHandle = 32
	from := max(0, most-longestHandle)
	if open := strings.LastIndex(text[from:most+1], "{{"); open >= 0 && from+open > 0 && !strings.Contains(text[from+open:most], "}}") {
		return from + open
	}
	for most > 0 && text[most]&0xc0 == 0x80 {
		most--
	}
	return most
}

// saidByUser gives all that the person has written in the conversation.
func (c *conversation) saidByUser() string {
	var text strings.Builder
	for _, m := range c.messages {
		if m.Role == model.User {
			text.WriteString(m.Text + "\n")
		}
	}
	return text.String()
}

// hasSeen reports whether the model can have an id from somewhere. The person's plain words, such as "tent", are no ids.
func (c *conversation) hasSeen(id string) bool {
	for _, m := range c.messages {
		if (m.Role == model.ToolResult || m.Role == model.User && strings.ContainsAny(id, "0123456789-_/")) && guide.HasWord(m.Text, id) {
			return true
		}
	}
	return false
}

func (c *conversation) hasResult() bool {
	return slices.ContainsFunc(c.messages, func(m model.Message) bool { return m.Role == model.ToolResult })
}
