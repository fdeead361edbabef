package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
)

// Config says which model to use. Azure, and the need for Responses, are worked out from the address and the
// provider's errors. With a key and no address, the address is OpenAI's.
type Config struct {
	BaseURL string
	Key     string
	Model   string
	// ToolsAsText skips the server's own tool calling. It is for what an earlier Check has found: see Client.ToolsAsText.
	ToolsAsText bool
}

// Client talks to one model, and remembers what its provider turned out to need. It is safe for concurrent use.
type Client struct {
	config  Config
	address address
	// unusable is set when the address is missing or malformed.
	unusable *failure
	http     *http.Client
	quirks   atomic.Uint32
	// reached is set once the server has answered. From then on, losing it is an outage and not a wrong address.
	reached atomic.Bool
}

const (
	firstWait   = 500 * time.Millisecond
	longestWait = 2 * time.Minute
	// longestSilence is how long the server may send nothing, on the first try.
	longestSilence = 2 * time.Minute
)

// New makes a client without touching the network. A bad Config shows in the first request, as ErrSetup.
func New(config Config) *Client {
	config.BaseURL, config.Key, config.Model = trimPasted(config.BaseURL), strings.TrimPrefix(trimPasted(config.Key), "Bearer "), trimPasted(config.Model)
	if config.BaseURL == "" && config.Key != "" {
		config.BaseURL = openAIURL
	}
	c := &Client{config: config, http: newHTTPClient()}
	var ok bool
	c.address, ok = parseAddress(config.BaseURL)
	switch {
	case config.BaseURL == "":
		c.unusable = setupFailure("no model is set up", "", "choose one in Settings, or set OPENAI_BASE_URL and CHAPERONE_MODEL")
	case !ok:
		c.unusable = setupFailure("the model's address is not a web address", "", "write it like https://host/v1, in Settings or OPENAI_BASE_URL")
	}
	c.quirks.Store(uint32(knownQuirks(c.address, config.Model)))
	if config.ToolsAsText {
		c.quirks.Or(uint32(toolsAsText))
	}
	return c
}

// ToolsAsText reports whether the client lists tools as text, having found the server's own tool calling missing or broken.
func (c *Client) ToolsAsText() bool { return quirk(c.quirks.Load()).has(toolsAsText) }

// trimPasted takes off the quotes, spaces and invisible marks that come along when a value is pasted.
func trimPasted(value string) string {
	return strings.TrimFunc(value, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) })
}

// Complete asks for the conversation's next message, in one streamed request when all goes well.
// It tries again after a temporary fault, and rewrites a request whose form the provider refuses.
// A reply that was cut, filtered or ended in an error is never returned, so none of its calls can run.
//
// An error is ctx's own, or one line that says what to do and never holds the key.
func (c *Client) Complete(ctx context.Context, request Request, progress Progress) (Reply, error) {
	if c.unusable != nil {
		return Reply{}, c.unusable
	}
	if c.config.Model == "" {
		return Reply{}, setupFailure("no model is named", "", chooseModel)
	}
	progress = progress.withDefaults()
	quirks, silence := quirk(c.quirks.Load()), longestSilence
	for tries := 1; ; {
		reply, err := c.try(ctx, request, quirks, silence, progress)
		if ctx.Err() != nil {
			return Reply{}, ctx.Err()
		}
		if err == nil {
			// Only what led to an answer is remembered: a wrong guess must not spoil later requests.
			c.quirks.Or(uint32(quirks))
			return reply, nil
		}
		f := c.explain(err)
		if next := quirks.adapt(f, c.address, request); next != quirks {
			if f.noToolCalling && f.refusal == nil {
				progress.Wait(0, "the model cannot use its server's tool calling, so the tools are listed as text")
			}
			quirks = next
			continue
		}
		if tries >= f.tries {
			return Reply{}, f
		}
		wait := cmp.Or(f.wait, cmp.Or(f.firstWait, firstWait)<<(tries-1))
		if wait > longestWait {
			f.advice = fmt.Sprintf("try again in %s, or choose another model", wait.Round(time.Second))
			return Reply{}, f
		}
		if errors.Is(err, errSilent) {
			silence *= 2 // A model on a slow computer may only be reading a long prompt.
		}
		progress.Wait(wait, f.what)
		sleep(ctx, wait)
		if ctx.Err() != nil {
			return Reply{}, ctx.Err()
		}
		tries++
	}
}

// try makes one request and checks its reply.
func (c *Client) try(ctx context.Context, request Request, quirks quirk, silence time.Duration, progress Progress) (Reply, error) {
	ask, source := (*exchange).chat, c.address.String()+" "+c.config.Model
	if quirks.responses() {
		ask, source = (*exchange).respond, source+" responses"
	}
	x := &exchange{client: c, quirks: quirks, silence: silence, onSilence: func() {
		progress.Silent(fmt.Sprintf("the model at %s has sent nothing for %.0f seconds", c.address.origin, noticeableSilence.Seconds()))
	}}
	defer x.close()
	asText := quirks.has(toolsAsText)
	if asText {
		source += " text"
	}
	sent, onText := quirks.fit(request, source), progress.Text
	withTools := sent
	heldToSchema := asText && len(sent.Tools) > 0
	if heldToSchema {
		x.replySchema, onText = replySchema(sent), func(string) {} // The JSON is not for the person.
	}
	if asText {
		sent = withToolsAsText(sent)
	}
	reply, err := ask(x, ctx, sent, onText)
	if err != nil {
		return Reply{}, err
	}
	if heldToSchema {
		reply.Message, reply.HeldToSchema = readTextReply(reply.Message, withTools), true
		if reply.Message.Text != "" {
			progress.Text(reply.Message.Text)
		}
	}
	reply.Message.Role, reply.Message.source = Assistant, source
	reply.Message.prompt = measure(request, reply.InputTokens)
	completeCalls(reply.Message.Calls, request.Messages)
	if !asText && x.dropsTools(ctx, request, reply.Message) {
		return Reply{}, c.cannotCall("never sees the tools, because its chat template has no place for them")
	}
	return reply, c.checkReply(request, reply.Message)
}

// withDefaults gives a Progress whose functions can all be called.
func (p Progress) withDefaults() Progress {
	if p.Text == nil {
		p.Text = func(string) {}
	}
	if p.Wait == nil {
		p.Wait = func(time.Duration, string) {}
	}
	if p.Silent == nil {
		p.Silent = func(string) {}
	}
	return p
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
