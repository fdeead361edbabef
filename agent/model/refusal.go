package model

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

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

// effectiveStatus gives the status that an error inside a 200 stream would have had, had it come sooner.
func (r *refusal) effectiveStatus() int {
	if r.status != http.StatusOK || r.empty {
		return r.status
	}
	for _, path := range []string{"error.code", "error.status", "code"} {
		if code := int(gjson.Get(r.body, path).Int()); code >= 400 && code < 600 {
			return code
		}
	}
	switch {
	case r.says("rate limit", "rate_limit", "rate-limit", "too many requests"):
		return http.StatusTooManyRequests
	case r.says("overloaded", "unavailable"):
		return http.StatusServiceUnavailable
	case r.says("server_error"):
		return http.StatusInternalServerError
	}
	return r.status
}

func (c *Client) explainRefusal(r *refusal) *failure {
	config, at, status := c.config, c.address, r.effectiveStatus()
	// OpenRouter answers 402 with a wait while other requests have reserved the credit.
	limited := status == http.StatusTooManyRequests || status == http.StatusPaymentRequired && r.wait > 0
	switch {
	case status/100 == 3:
		target, _, _ := strings.Cut(r.location, "?")
		return setupFailure("the model's address leads on to "+target, "", checkAddress)
	case status == http.StatusUnauthorized, !limited && r.says("invalid_api_key", "api key not valid", "valid api key", "api_key_invalid", "incorrect api key"):
		if config.Key == "" {
			return setupFailure("the model's server wants a key", "", "enter one in Settings, or set OPENAI_API_KEY")
		}
		return setupFailure("the model's server refused the key", "", "check the key in Settings or OPENAI_API_KEY")
	case status == http.StatusPaymentRequired && !limited, r.says("insufficient_quota", "credit balance is too low"):
		return &failure{what: "the account at the model's provider is out of credit", advice: "add credit, or choose another model"}
	case status == http.StatusRequestEntityTooLarge, !limited && r.says("context length", "context_length", "context size", "context_size",
		"context window", "prompt is too long", "input is too long", "too many tokens", "maximum number of tokens", "too large for model",
		"maximum model length", "maximum prompt length", "reduce the length", "no user query found"), r.says("request too large"):
		return &failure{kind: ErrContextFull, what: "the conversation does not fit the model's context", advice: moreRoom}
	case limited:
		return &failure{what: "the model's provider is limiting requests", advice: tryLater, tries: rateLimitTries, firstWait: firstRateLimitWait}
	case r.says("content_filter", "content_policy_violation"):
		return &failure{what: "the provider's content filter stopped the request", advice: reword}
	case r.says("requires more system memory", "insufficient system resources"):
		return setupFailure(fmt.Sprintf("the model %q does not fit in memory", config.Model), "", "choose a smaller model, or close other programs")
	case r.says("not support tool", "support tool use", "not support function", "tools is not supported", "tools are not supported",
		"tool calling is not supported", "tool use is not supported", "function calling is not", "enable-auto-tool-choice", "--jinja"):
		return c.cannotCall("cannot call tools here")
	case status < 500 && r.says("model", "deployment") && r.says("not found", "not_found", "notfound", "not exist", "invalid model",
		"invalid_model", "unknown model", "no such model", "not a valid model", "no models loaded"):
		return setupFailure(fmt.Sprintf("the server has no model %q", config.Model), "", chooseModel)
	case status == http.StatusForbidden:
		return setupFailure("the model's server denied access", "", "check that the key may use this model")
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, r.says("unexpected endpoint"):
		return setupFailure("no model answers at "+at.String(), "", checkAddress)
	case r.empty:
		return &failure{what: "the answer from " + at.String() + " holds no completion", advice: checkAddress}
	case status == http.StatusOK:
		return &failure{what: "the model's server reported an error", advice: tryLater}
	case status >= 500 && status != http.StatusNotImplemented, status == http.StatusRequestTimeout, status == http.StatusConflict:
		return &failure{what: fmt.Sprintf("the model's server failed with status %d", status), advice: tryLater, tries: maxTries}
	}
	return &failure{what: fmt.Sprintf("the model's server refused the request with status %d", status), advice: "start a new session, or choose another model"}
}
