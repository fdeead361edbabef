package model

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var (
	// ErrSetup matches errors that only a change of settings can mend: a wrong address, a server that cannot be reached,
	// a wrong key, an unknown model, or a model that cannot call tools.
	ErrSetup = errors.New("the model is not set up")
	// ErrContextFull matches a conversation that is too long for the model, whether the server said so or cut it
	// silently. A shorter one may work.
	ErrContextFull = errors.New("the model's context is full")

	errCutOff = errors.New("cut")
)

const (
	maxTries = 5
	// Rate limits are per minute, so the waits of these tries (2, 4, 8, 16 and 32 s) add up to more than one.
	rateLimitTries     = 6
	firstRateLimitWait = 2 * time.Second
	maxQuoted          = 300

	checkAddress      = "check the address in Settings or OPENAI_BASE_URL; it usually ends in /v1"
	chooseModel       = "choose a model in Settings, or set CHAPERONE_MODEL"
	chooseLargerModel = "choose a larger model, or a server that can hold a reply to a JSON schema"
	moreRoom          = "start a new session, or give the model a larger context (OLLAMA_CONTEXT_LENGTH, llama-server -c, LM Studio's context length)"
	reword            = "reword the task, or choose another model"
	tryLater          = "try again later, or choose another model"
)

// failure is an error for a person: what happened, what the provider said, and what to do.
type failure struct {
	kind               error
	what, said, advice string
	// tries is the most requests to make, the first included, and wait is how long the provider asked us to wait.
	tries int
	wait  time.Duration
	// firstWait, if set, replaces the usual first wait of a provider that names none.
	firstWait time.Duration
	refusal   *refusal
	// noToolCalling is set when listing the tools as text may help.
	noToolCalling bool
}

// cannotCall is the failure of a model that does not make proper calls.
func (c *Client) cannotCall(how string) *failure {
	return &failure{kind: ErrSetup, what: fmt.Sprintf("the model %q %s", c.config.Model, how), advice: chooseLargerModel, noToolCalling: true}
}

// setupFailure is a failure that matches ErrSetup.
func setupFailure(what, said, advice string) *failure {
	return &failure{kind: ErrSetup, what: what, said: said, advice: advice}
}

func (f *failure) Error() string {
	if f.said == "" {
		return f.what + ": " + f.advice
	}
	return f.what + " (" + f.said + "): " + f.advice
}

func (f *failure) Unwrap() error { return f.kind }

// explain turns any error of a request into a failure that is safe to show.
func (c *Client) explain(err error) *failure {
	var f *failure
	var refused *refusal
	switch {
	case errors.As(err, &f):
	case errors.As(err, &refused):
		f = c.explainRefusal(refused)
		f.said, f.wait, f.refusal = refused.message(), cmp.Or(refused.wait, refused.waitInBody()), refused
	case errors.Is(err, errSilent):
		f = &failure{what: "the model's server timed out without a word", advice: tryLater, tries: 2}
	case errors.Is(err, errEndless):
		f = &failure{what: "the model's reply did not end", advice: tryLater}
	case errors.Is(err, errCutOff):
		f = &failure{what: "the model's reply was cut off", advice: tryLater, tries: maxTries}
	default:
		f = c.explainNetwork(err)
	}
	f.what, f.said = c.safeToShow(f.what), c.safeToShow(f.said)
	return f
}

func (c *Client) explainNetwork(err error) *failure {
	var wrapped *url.Error
	if errors.As(err, &wrapped) {
		err = wrapped.Err // The wrapper repeats the address, with its query.
	}
	var op *net.OpError
	var certificate *tls.CertificateVerificationError
	switch {
	case strings.Contains(err.Error(), "invalid header field value"):
		return setupFailure("the key has characters that no key has", "", "paste it again in Settings or OPENAI_API_KEY")
	case c.reached.Load(): // The server has answered before, so the address is right.
	case errors.As(err, &op) && (op.Op == "dial" || op.Op == "proxyconnect"):
		return setupFailure("cannot reach the model's server at "+c.address.String(), op.Err.Error(), "start it, or "+checkAddress)
	case errors.As(err, &certificate), errors.Is(err, http.ErrSchemeMismatch), strings.Contains(err.Error(), "malformed HTTP"):
		return setupFailure("cannot talk to the model's server at "+c.address.String(), err.Error(), checkAddress)
	}
	return &failure{what: "the connection to the model's server broke", said: err.Error(), advice: "check the network and the server, then try again", tries: maxTries}
}

// safeToShow makes one short line of a server's text. Providers echo the key, whole or with its middle starred out.
func (c *Client) safeToShow(text string) string {
	if key := c.config.Key; key != "" {
		forms := regexp.QuoteMeta(strings.ToValidUTF8(key, "")) + "|" + regexp.QuoteMeta(url.QueryEscape(key))
		if len(key) < 8 {
			forms = `\b(?:` + forms + `)\b` // A stand-in such as "x" is also a part of ordinary words.
		}
		text = regexp.MustCompile(forms+`|[\w-]*\*{4,}[\w-]*`).ReplaceAllLiteralString(text, "[key]")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	return clipWithin(strings.Join(words, " "), maxQuoted)
}

// clipWithin shortens text to at most size bytes, at a whole character. Unlike core.Clip, it counts its mark in the
// size, because providers refuse a text that is over their limit.
func clipWithin(text string, size int) string {
	const mark = "…"
	if len(text) <= size {
		return text
	}
	end := size - len(mark)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if end <= 0 {
		return ""
	}
	return text[:end] + mark
}
