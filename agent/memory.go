package agent

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/model"
	"chaperone/agent/vault"
)

// maxMemoryBytes bounds the facts in a request. The newest come first.
const maxMemoryBytes = 8 << 10

// memory is what the agent knows of the person's remembered facts.
type memory struct {
	// facts are those that the last request was made with.
	facts []string

	mu sync.Mutex
	// forgotten has the facts that have yet to leave the conversation.
	forgotten []string
}

// Forget takes a fact out of the conversation before the next request, wherever the person or the model said it.
func (a *Agent) Forget(fact string) {
	a.memory.mu.Lock()
	defer a.memory.mu.Unlock()
	a.memory.forgotten = append(a.memory.forgotten, fact)
}

// readMemory makes the system prompt for the next request. It reads the facts each time, because another process may
// have forgotten one. They are not journalled, so forgetting one leaves no copy there.
func (a *Agent) readMemory() (err error) {
	var facts []string
	if a.cfg.Facts != nil {
		if facts, err = a.cfg.Facts(); err != nil {
			return fmt.Errorf("the memory cannot be read: %w", err)
		}
	}
	for _, fact := range a.memory.goneSince(facts) {
		a.talk.erase(vault.NewEraser(fact))
	}
	a.system = systemPrompt + "\nToday is " + time.Now().Format("Monday, 2006-01-02.") + detailsLine(a.cfg.Vault.DetailNames()) + a.factLines(facts)
	return nil
}

// goneSince notes the facts as they are now, and gives those that were forgotten since it was last called.
func (m *memory) goneSince(now []string) (gone []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	gone = slices.DeleteFunc(append(m.facts, m.forgotten...), func(fact string) bool { return slices.Contains(now, fact) })
	m.facts, m.forgotten = slices.Clone(now), nil
	return gone
}

func (c *conversation) erase(eraser vault.Eraser) {
	erase := func(text string) string { return journal.EraseBeforeData(text, eraser) }
	for i, m := range c.messages {
		if m.Role == model.Assistant {
			c.messages[i] = m.Scrubbed(eraser.Text)
		} else {
			c.messages[i].Text = erase(m.Text)
		}
	}
	for i, m := range c.fresh {
		c.fresh[i].Text = erase(m.Text)
	}
}

// detailsLine tells the model the handles of the person's details, and never their values.
func detailsLine(names []string) string {
	if len(names) == 0 {
		return ""
	}
	handles := make([]string, len(names))
	for i, name := range names {
		handles[i] = vault.DetailHandle(name)
	}
	return "\nWhere a tool needs the user's own details, do not ask for them. Use these: " + strings.Join(handles, " ")
}

// factLines seals the facts, since one from an earlier version may hold an address.
func (a *Agent) factLines(facts []string) string {
	from := len(facts)
	for size := 0; from > 0 && size+len(facts[from-1]) <= maxMemoryBytes; from-- {
		size += len(facts[from-1])
	}
	if from == len(facts) {
		return ""
	}
	return "\nKnown about the user:\n- " + a.sealed(strings.Join(facts[from:], "\n- "))
}

// sealed gives the person's words with handles in place of their contact data. An eval's prompts are a test's own
// data, whose expected calls must see them as they are written.
func (a *Agent) sealed(text string) string {
	if a.cfg.Caller == journal.ByEval {
		return text
	}
	return a.cfg.Vault.SealMessage(text)
}
