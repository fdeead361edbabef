package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/term"

	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/vault"
	"chaperone/app"
)

const (
	maxAnswerBytes = 1 << 20
	// typeAheadDelay keeps a key that was meant for something else from answering a card.
	typeAheadDelay = 800 * time.Millisecond
)

// console connects a session to the terminal: it prints a session's events, and reads the answers to its prompts.
// It may serve several sessions at once.
type console struct {
	prompt.Desk
	p *program
	// listen starts reading at the first prompt, so a command that asks nothing leaves its input alone.
	listen func()

	mu      sync.Mutex
	printer printer
	// prompts wait for an answer. Only the first is shown, and shownAt is when it was printed.
	prompts  []journal.Body
	shownAt  time.Time
	prompted *sync.Cond
}

func (p *program) newConsole() *console {
	c := &console{p: p, printer: newPrinter(p.out)}
	c.prompted = sync.NewCond(&c.mu)
	c.listen = sync.OnceFunc(func() { go c.read() })
	return c
}

// attend gives the options of a session that the console shows and answers.
func (c *console) attend(mode journal.Mode, title string) app.SessionOptions {
	o := app.SessionOptions{Mode: mode, Title: title, Asker: c, OnEvent: c.show}
	if !c.p.json && isTerminal(c.p.out) {
		o.OnText = func(delta string) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.printer.stream(delta)
		}
	}
	return o
}

// reveal shows the values behind handles, but only on a terminal: other output may be a log.
func (c *console) reveal(v *vault.Vault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if isTerminal(c.p.out) {
		c.printer.vault = v
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// promptID gives the id of the card or question that an event opens or answers, and "" for any other event.
func promptID(body journal.Body) (id string, opens bool) {
	switch e := body.(type) {
	case journal.ApprovalAsked:
		return e.ID, true
	case journal.QuestionAsked:
		return e.ID, true
	case journal.ApprovalAnswered:
		return e.ID, false
	case journal.QuestionAnswered:
		return e.ID, false
	}
	return "", false
}

func (c *console) show(event journal.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	id, opens := promptID(event.Body)
	waits := opens && slices.Contains(c.Waiting(), id)
	if waits {
		c.listen()
	}
	if c.p.json {
		_ = c.p.printJSON(event)
		return
	}
	c.printer.event(event)
	if opens && !waits { // It has been answered already, as by auto-approval.
		c.printer.prompt(event.Body, false)
		return
	}
	at := slices.IndexFunc(c.prompts, func(prompt journal.Body) bool {
		other, _ := promptID(prompt)
		return other == id
	})
	if opens {
		at, c.prompts = len(c.prompts), append(c.prompts, event.Body)
	} else if at >= 0 {
		c.prompts = slices.Delete(c.prompts, at, at+1)
	}
	if at == 0 && len(c.prompts) > 0 {
		c.printer.prompt(c.prompts[0], true)
		c.shownAt = time.Now()
		c.prompted.Broadcast()
	}
}

func (c *console) read() {
	defer c.Close()
	lines := bufio.NewScanner(c.p.in)
	lines.Buffer(nil, maxAnswerBytes)
	for lines.Scan() {
		if c.p.json {
			c.answerJSON(lines.Bytes())
		} else {
			c.answerTyped(lines.Text())
		}
	}
}

// answerJSON denies the oldest prompt if the line is no answer at all, since whoever wrote it is waiting.
func (c *console) answerJSON(line []byte) {
	var reply struct{ ID, Answer any }
	err := json.Unmarshal(line, &reply)
	id, named := reply.ID.(string)
	answer, isText := reply.Answer.(string)
	if !isText && reply.Answer != nil {
		text, _ := json.Marshal(reply.Answer)
		answer = string(text)
	}
	if waiting := c.Waiting(); err == nil && named {
		c.Answer(id, answer, journal.InTerminal)
	} else if len(line) > 0 && len(waiting) > 0 {
		c.p.warn(`an answer is one line such as {"id": "…", "answer": "allow"}; this one counts as no`)
		c.Answer(waiting[0], "", journal.InTerminal)
	}
}

// answerTyped gives a line to the prompt that is shown. From a pipe it waits for one; on a terminal, a line that
// was typed before the prompt could be read is dropped.
func (c *console) answerTyped(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	typed := isTerminal(c.p.in)
	for {
		if len(c.prompts) > 0 {
			id, _ := promptID(c.prompts[0])
			if typed && time.Since(c.shownAt) < typeAheadDelay {
				_, _ = io.WriteString(c.p.out, "That came before you could have read this. Answer again: ")
				return
			}
			if c.Answer(id, meaning(c.prompts[0], line), journal.InTerminal) {
				return
			}
		}
		if typed {
			return
		}
		c.prompted.Wait()
	}
}
