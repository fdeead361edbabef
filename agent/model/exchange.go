package model

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/sjson"
)

const (
	// longestReply ends a request that keep-alives or an endless reply would hold open for ever.
	longestReply = 20 * time.Minute
	// afterFinish is how long a finished reply waits for its token counts.
	afterFinish = 3 * time.Second
	// noticeableSilence is how long the server may send nothing before the person is told.
	noticeableSilence = 20 * time.Second
	maxReply          = 64 << 20
	maxErrorBody      = 64 << 10
)

var (
	errSilent  = errors.New("silent")
	errEndless = errors.New("endless")
)

func newHTTPClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 8 * time.Second}).DialContext,
			TLSHandshakeTimeout: 10 * time.Second,
			IdleConnTimeout:     90 * time.Second,
			ForceAttemptHTTP2:   true,
		},
		// The key and the conversation go only to the server that the person named.
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			first := via[0]
			if len(via) > 3 || next.Method != first.Method || next.URL.Host != first.URL.Host || next.URL.Scheme != first.URL.Scheme {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
}

// exchange is one request. go-openai writes it, and the exchange, as the library's HTTP client, sends it with the fields
// that the library has no place for and with time limits. The answer's body stays here, and is read only once.
type exchange struct {
	client  *Client
	quirks  quirk
	silence time.Duration
	// onSilence, which may be nil, is called on another goroutine after each noticeableSilence.
	onSilence func()
	// replySchema is set when the tools are listed as text.
	replySchema json.RawMessage
	// query is added to the address's own.
	query string
	// fields replace those in the body that go-openai wrote.
	fields map[string]any
	// body and events are set once a 200 has arrived. The caller must then call close.
	body   *timedBody
	events *eventReader
	// llamaCpp is set when the reply had the timings that only llama-server adds.
	llamaCpp bool
}

// api gives the library's client for this exchange. Only chat goes to an Azure deployment's own address.
func (x *exchange) api(chat bool) *openai.Client {
	at := x.client.address
	if !chat {
		at = at.withAzureV1()
	}
	if x.quirks.has(underV1) {
		at.path = "/v1"
	}
	config := openai.DefaultConfig(x.client.config.Key)
	config.BaseURL = at.String()
	config.HTTPClient = doer(func(request *http.Request) (*http.Response, error) {
		request.URL.RawQuery, request.URL.User = strings.Trim(at.query+"&"+x.query, "&"), at.user
		return x.do(request)
	})
	return openai.NewClientWithConfig(config)
}

type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(request *http.Request) (*http.Response, error) { return d(request) }

func (x *exchange) do(request *http.Request) (*http.Response, error) {
	if err := x.amend(request); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(request.Context())
	body := &timedBody{ctx: ctx, cancel: cancel, silence: x.silence,
		notice: time.AfterFunc(noticeableSilence, func() {
			if x.onSilence != nil {
				x.onSilence()
			}
		}),
		idle:     time.AfterFunc(x.silence, func() { cancel(errSilent) }),
		deadline: time.AfterFunc(longestReply, func() { cancel(errEndless) })}
	response, err := x.client.http.Do(request.WithContext(ctx))
	if err != nil {
		defer body.stop()
		return nil, body.cause(err)
	}
	x.client.reached.Store(true)
	body.ReadCloser = response.Body
	if response.StatusCode >= http.StatusMultipleChoices {
		defer func() { _ = body.Close() }()
		text, _ := io.ReadAll(io.LimitReader(body, maxErrorBody)) // The status says enough without it.
		return nil, &refusal{status: response.StatusCode, body: string(text),
			wait: retryAfter(response.Header, time.Now()), location: response.Header.Get("Location")}
	}
	x.body, x.events = body, &eventReader{lines: bufio.NewReader(body)}
	response.Body = http.NoBody
	return response, nil
}

func (x *exchange) close() {
	if x.body != nil {
		_ = x.body.Close() // All that was wanted of it has been read.
	}
}

// amend puts the key in the header that the provider wants, and x.fields in the body.
func (x *exchange) amend(request *http.Request) error {
	switch key := x.client.config.Key; {
	case key == "":
	case x.client.address.azure:
		request.Header.Del("Authorization")
		request.Header.Set(openai.AzureAPIKeyHeader, key)
	case request.URL.Host == "api.anthropic.com" && request.Method == http.MethodGet:
		// Its list of models is not part of the compatible API.
		request.Header.Del("Authorization")
		request.Header.Set("X-Api-Key", key)
		request.Header.Set("Anthropic-Version", openai.AnthropicAPIVersion)
	}
	if x.fields == nil {
		return nil
	}
	body, err := io.ReadAll(request.Body)
	for name, value := range x.fields {
		if err == nil {
			body, err = sjson.SetRawBytes(body, name, marshal(value))
		}
	}
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return err
}

// retryAfter reads the wait that a refusal asks for, and gives 0 when it names none.
func retryAfter(header http.Header, now time.Time) time.Duration {
	for _, form := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(form.name), 64); err == nil && n > 0 {
			return time.Duration(min(n, 1e9) * float64(form.unit))
		}
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	if err != nil {
		return 0
	}
	if theirs, err := http.ParseTime(header.Get("Date")); err == nil {
		now = theirs // The two clocks may differ.
	}
	return max(date.Sub(now), 0)
}

// timedBody fails a reply that goes silent or never ends.
type timedBody struct {
	io.ReadCloser
	ctx     context.Context
	cancel  context.CancelCauseFunc
	silence time.Duration
	size    int
	// notice tells the person of a silence, idle ends the request after a longer one, and deadline ends it in any case.
	notice, idle, deadline *time.Timer
}

func (b *timedBody) Read(p []byte) (int, error) {
	b.idle.Reset(b.silence)
	b.notice.Reset(noticeableSilence)
	n, err := b.ReadCloser.Read(p)
	b.size += n
	if b.size > maxReply {
		return n, errEndless
	}
	return n, b.cause(err)
}

// cause replaces the error of a cancelled request with the reason for cancelling it.
func (b *timedBody) cause(err error) error {
	if err != nil && b.ctx.Err() != nil {
		return context.Cause(b.ctx)
	}
	return err
}

func (b *timedBody) Close() error {
	defer b.stop()
	return b.ReadCloser.Close()
}

func (b *timedBody) stop() {
	b.notice.Stop()
	b.idle.Stop()
	b.deadline.Stop()
	b.cancel(nil)
}
