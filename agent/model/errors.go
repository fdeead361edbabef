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
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

var (
	// ErrSetup matches errors that only a change of settings can mend: a wrong address, a server that cannot be reached,
	// a wrong key, an unknown model, or a model that cannot call tools.
	ErrSetup = errors.New("the model is not set up")
	// ErrContextFull matches a conversation that is too long for the model, whether the server said so or cut it
	// silently. A shorter one may work.
	ErrContextFull = errors.New("the model's context is full")

	errCut = errors.New("cut")
)

const (
	maxTries  = 5
	maxQuoted = 300

	checkAddress = "check the address in Settings or OPENAI_BASE_URL; it usually ends in /v1"
	chooseModel  = "choose a model in Settings, or set CHAPERONE_MODEL"
	chooseCaller = "choose a model that supports tool calls, or switch them on in its server (llama-server --jinja, vllm --enable-auto-tool-choice)"
	moreRoom     = "start a new session, or give the model a larger context (OLLAMA_CONTEXT_LENGTH, llama-server -c, LM Studio's context length)"
	reword       = "reword the task, or choose another model"
	tryLater     = "try again later, or choose another model"
)

// failure is an error for a person: what happened, what the provider said, and what to do.
type failure struct {
	kind               error
	what, said, advice string
	// tries is how many requests the fault is worth in all, and wait how long the provider asked us to hold off.
	tries   int
	wait    time.Duration
	refusal *refusal
}

func setup(what, said, advice string) *failure {
	return &failure{kind: ErrSetup, what: what, said: said, advice: advice}
}

func (f *failure) Error() string {
	if f.said == "" {
		return f.what + ": " + f.advice
	}
	return f.what + " (" + f.said + "): " + f.advice
}

func (f *failure) Unwrap() error { return f.kind }

// refusal is a provider's answer that is not a reply. Its status is 200 if it came inside a stream.
type refusal struct {
	status   int
	body     string
	wait     time.Duration
	location string
	// empty is set for a 200 that held neither a completion nor an error.
	empty bool
}

func (r *refusal) Error() string { return http.StatusText(r.status) }

// says looks for any of the lower-case phrases in the whole body, since a gateway nests the upstream's words.
func (r *refusal) says(phrases ...string) bool {
	body := strings.ToLower(r.body)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(body, phrase) })
}

// message finds the provider's own words in any of the shapes in use.
func (r *refusal) message() string {
	if body := strings.TrimSpace(r.body); !gjson.Valid(body) {
		if strings.HasPrefix(body, "<") {
			return "it sent a web page"
		}
		return body
	}
	for _, path := range []string{"error.metadata.raw", "error.message", "0.error.message", "message", "detail", "error"} {
		if found := gjson.Get(r.body, path).String(); found != "" {
			return found
		}
	}
	return r.body
}

// waitInBody reads the wait that Gemini asks for, which is in no header.
func (r *refusal) waitInBody() time.Duration {
	wait, _ := time.ParseDuration(gjson.Get(r.body, "@dig:retryDelay|0").Str)
	return max(wait, 0)
}

// explain turns any error of a request into a failure that is safe to show.
func (c *Client) explain(err error) *failure {
	var f *failure
	var refused *refusal
	switch {
	case errors.As(err, &f):
	case errors.As(err, &refused):
		f = refused.explain(c.config, c.address)
		f.said, f.wait, f.refusal = refused.message(), cmp.Or(refused.wait, refused.waitInBody()), refused
	case errors.Is(err, errSilent):
		f = &failure{what: "the model's server timed out without a word", advice: tryLater, tries: 2}
	case errors.Is(err, errEndless):
		f = &failure{what: "the model's reply did not end", advice: tryLater}
	case errors.Is(err, errCut):
		f = &failure{what: "the model's reply was cut off", advice: tryLater, tries: maxTries}
	default:
		f = c.explainNetwork(err)
	}
	f.what, f.said = c.presentable(f.what), c.presentable(f.said)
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
		return setup("the key has characters that no key has", "", "paste it again in Settings or OPENAI_API_KEY")
	case c.reached.Load():
	case errors.As(err, &op) && (op.Op == "dial" || op.Op == "proxyconnect"):
		return setup("cannot reach the model's server at "+c.address.String(), op.Err.Error(), "start it, or "+checkAddress)
	case errors.As(err, &certificate), errors.Is(err, http.ErrSchemeMismatch), strings.Contains(err.Error(), "malformed HTTP"):
		return setup("cannot talk to the model's server at "+c.address.String(), err.Error(), checkAddress)
	}
	return &failure{what: "the connection to the model's server broke", said: err.Error(), advice: "check the network and the server, then try again", tries: maxTries}
}

func (r *refusal) explain(config Config, at address) *failure {
	limited := r.status == http.StatusTooManyRequests
	switch {
	case r.status/100 == 3:
		target, _, _ := strings.Cut(r.location, "?")
		return setup("the model's address leads on to "+target, "", checkAddress)
	case r.status == http.StatusUnauthorized, !limited && r.says("invalid_api_key", "api key not valid", "valid api key", "api_key_invalid", "incorrect api key"):
		if config.Key == "" {
			return setup("the model's server wants a key", "", "enter one in Settings, or set OPENAI_API_KEY")
		}
		return setup("the model's server refused the key", "", "check the key in Settings or OPENAI_API_KEY")
	case r.status == http.StatusPaymentRequired, r.says("insufficient_quota", "credit balance is too low"):
		return &failure{what: "the account at the model's provider is out of credit", advice: "add credit, or choose another model"}
	case r.status == http.StatusRequestEntityTooLarge, !limited && r.says("context length", "context_length", "context size", "context_size",
		"context window", "prompt is too long", "input is too long", "too many tokens", "maximum number of tokens", "too large for model",
		"maximum model length", "maximum prompt length", "reduce the length", "no user query found"), r.says("request too large"):
		return &failure{kind: ErrContextFull, what: "the conversation does not fit the model's context", advice: moreRoom}
	case limited:
		return &failure{what: "the model's provider is limiting requests", advice: tryLater, tries: maxTries}
	case r.says("content_filter", "content_policy_violation"):
		return &failure{what: "the provider's content filter stopped the request", advice: reword}
	case r.says("requires more system memory", "insufficient system resources"):
		return setup(fmt.Sprintf("the model %q does not fit in memory", config.Model), "", "choose a smaller model, or close other programs")
	case r.says("not support tool", "support tool use", "not support function", "tools is not supported", "tools are not supported",
		"tool calling is not supported", "tool use is not supported", "function calling is not", "enable-auto-tool-choice", "--jinja"):
		return setup(fmt.Sprintf("the model %q cannot call tools here", config.Model), "", chooseCaller)
	case r.status < 500 && r.says("model", "deployment") && r.says("not found", "not_found", "notfound", "not exist", "invalid model",
		"invalid_model", "unknown model", "no such model", "not a valid model", "no models loaded"):
		return setup(fmt.Sprintf("the server has no model %q", config.Model), "", chooseModel)
	case r.status == http.StatusForbidden:
		return setup("the model's server denied access", "", "check that the key may use this model")
	case r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed, r.says("unexpected endpoint"):
		return setup("no model answers at "+at.String(), "", checkAddress)
	case r.empty:
		return &failure{what: "the answer from " + at.String() + " holds no completion", advice: checkAddress}
	case r.status == http.StatusOK:
		return &failure{what: "the model's server reported an error", advice: tryLater}
	case r.status >= 500 && r.status != http.StatusNotImplemented, r.status == http.StatusRequestTimeout, r.status == http.StatusConflict:
		return &failure{what: fmt.Sprintf("the model's server failed with status %d", r.status), advice: tryLater, tries: maxTries}
	}
	return &failure{what: fmt.Sprintf("the model's server refused the request with status %d", r.status), advice: "start a new session, or choose another model"}
}

// presentable makes one short line of a server's text. Providers echo the key, whole or with its middle starred out.
func (c *Client) presentable(text string) string {
	if key := c.config.Key; key != "" {
		forms := regexp.QuoteMeta(strings.ToValidUTF8(key, "")) + "|" + regexp.QuoteMeta(url.QueryEscape(key))
		if len(key) < 8 {
			forms = `\b(?:` + forms + `)\b` // A stand-in such as "x" is also a part of ordinary words.
		}
		text = regexp.MustCompile(forms+`|[\w-]*\*{4,}[\w-]*`).ReplaceAllLiteralString(text, "[key]")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	return clip(strings.Join(words, " "), maxQuoted)
}

// clip shortens text to at most size bytes, at a whole character.
func clip(text string, size int) string {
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
