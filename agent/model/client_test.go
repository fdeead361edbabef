package model

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// bothAPIs runs a test on a fake clock for each API, with an event that holds some text and one that ends the reply.
func bothAPIs(t *testing.T, test func(t *testing.T, config Config, text, end string)) {
	for _, api := range []struct{ name, path, text, end string }{
		{"chat", "", `{"choices":[{"delta":{"content":"Hi."}}]}`, `{"choices":[{"delta":{},"finish_reason":"stop"}]}`},
		{"responses", "/responses", `{"type":"response.output_text.delta","delta":"Hi."}`,
			`{"type":"response.completed","response":{"output":[{"type":"message","content":[{"text":"Hi."}]}]}}`},
	} {
		t.Run(api.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				test(t, Config{BaseURL: "http://model.test/v1" + api.path, Key: testKey, Model: "m"}, "data: "+api.text+"\n\n", "data: "+api.end+"\n\n")
			})
		})
	}
}

// trickle answers 200 with a body that write fills. As on a real connection, reading fails once the request is cancelled.
func trickle(write func(ctx context.Context, send func(string))) network {
	return func(r *http.Request) (*http.Response, error) {
		body, w := io.Pipe()
		context.AfterFunc(r.Context(), func() { w.CloseWithError(r.Context().Err()) })
		go func() {
			write(r.Context(), func(text string) { _, _ = io.WriteString(w, text) })
			w.CloseWithError(r.Context().Err())
		}()
		return respond(http.StatusOK, body), nil
	}
}

func expect(t *testing.T, client *Client, took time.Duration, want string) {
	t.Helper()
	start := time.Now()
	if _, got := outcome(t, client, shoppingRequest()); got != want || time.Since(start) != took {
		t.Errorf("after %s:\n%s\nwant after %s:\n%s", time.Since(start), got, took, want)
	}
}

const timedOut = "the model's server timed out without a word"

func TestASilentServerTimesOut(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, _ string) {
		for _, silent := range []network{
			func(r *http.Request) (*http.Response, error) { <-r.Context().Done(); return nil, r.Context().Err() },
			trickle(func(ctx context.Context, send func(string)) { send(text); <-ctx.Done() }),
		} {
			expect(t, clientOn(config, silent), 6*time.Minute+firstWait, "wait 500ms: "+timedOut+"\nerror: "+timedOut+": "+tryLater)
		}
	})
}

func TestASilentServerIsReportedLongBeforeItTimesOut(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, end string) {
		start, notices := time.Now(), make(chan string, 2)
		slow := trickle(func(ctx context.Context, send func(string)) { sleep(ctx, time.Minute); send(text + end) })
		_, err := clientOn(config, slow).Complete(t.Context(), shoppingRequest(), Progress{
			Silent: func(notice string) { notices <- time.Since(start).String() + " " + notice },
		})
		if err != nil || len(notices) != 1 || <-notices != "20s the model at http://model.test has sent nothing for 20 seconds" {
			t.Errorf("%v, with %d more notices", err, len(notices))
		}
	})
}

func TestKeepAlivesHoldARequestOpen(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, end string) {
		queued := func(seconds int) network {
			return trickle(func(ctx context.Context, send func(string)) {
				for range seconds {
					send(": waiting\n\n")
					sleep(ctx, time.Second)
				}
				send(text + end)
			})
		}
		expect(t, clientOn(config, queued(1000)), 1000*time.Second, "text Hi.")
		expect(t, clientOn(config, queued(5000)), longestReply, "error: the model's reply did not end: "+tryLater)
	})
}

func TestAFinishedReplyIsReturnedThoughTheServerNeverCloses(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, end string) {
		start := time.Now()
		_, got := outcome(t, clientOn(config, trickle(func(ctx context.Context, send func(string)) { send(text + end); <-ctx.Done() })), shoppingRequest())
		if got != "text Hi." || time.Since(start) > 5*time.Second {
			t.Errorf("after %s: %s", time.Since(start), got)
		}
	})
}

func TestRetriesBackOffAndEnd(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, _, _ string) {
		const what, requests = "the model's server failed with status 503", 5
		bodies := map[string]int{}
		client := clientOn(config, func(r *http.Request) (*http.Response, error) {
			body, _ := io.ReadAll(r.Body)
			bodies[string(body)]++
			return respond(http.StatusServiceUnavailable, http.NoBody), nil
		})
		expect(t, client, 7500*time.Millisecond,
			"wait 500ms: "+what+"\nwait 1s: "+what+"\nwait 2s: "+what+"\nwait 4s: "+what+"\nerror: "+what+": "+tryLater)
		for _, n := range bodies {
			if n != requests {
				t.Errorf("one body was sent %d times, want the same one %d times", n, requests)
			}
		}
	})
}

func TestAServerThatIsNotThereIsASetUpFaultUntilItHasAnswered(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, end string) {
		up := []bool{false, true, false, true}
		client := clientOn(config, func(*http.Request) (*http.Response, error) {
			defer func() { up = up[1:] }()
			if !up[0] {
				return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
			}
			return respond(http.StatusOK, strings.NewReader(text+end)), nil
		})
		expect(t, client, 0, "setup: cannot reach the model's server at http://model.test/v1 (connection refused): start it, or "+checkAddress)
		expect(t, client, 0, "text Hi.")
		expect(t, client, firstWait, "wait 500ms: the connection to the model's server broke\ntext Hi.")
	})
}

func TestStopEndsAWaitOrAReplyAtOnce(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, _ string) {
		for _, slow := range []network{
			func(*http.Request) (*http.Response, error) {
				return respond(http.StatusTooManyRequests, http.NoBody, "Retry-After: 60"), nil
			},
			trickle(func(ctx context.Context, send func(string)) { send(text); <-ctx.Done() }),
		} {
			ctx, stop := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, stop)
			start, requests := time.Now(), 0
			client := clientOn(config, func(r *http.Request) (*http.Response, error) { requests++; return slow(r) })
			_, err := client.Complete(ctx, shoppingRequest(), Progress{})
			if !errors.Is(err, context.Canceled) || time.Since(start) != time.Second || requests != 1 {
				t.Errorf("after %s and %d requests: %v", time.Since(start), requests, err)
			}
		}
	})
}

func TestEveryFormOfLineEndIsRead(t *testing.T) {
	bothAPIs(t, func(t *testing.T, config Config, text, end string) {
		for _, body := range []string{
			"\ufeff" + strings.ReplaceAll(text+end, "\n", "\r\n"),
			strings.ReplaceAll(text+end, "\n\n", "\n"),
			strings.ReplaceAll(text+end, ":{", ":\ndata: {"),
			strings.TrimSpace(text + end),
		} {
			expect(t, clientOn(config, trickle(func(_ context.Context, send func(string)) { send(body) })), 0, "text Hi.")
		}
	})
}

func TestWhatPeoplePasteAsAnAddress(t *testing.T) {
	for pasted, want := range map[string]string{
		"":                                        "https://api.openai.com/v1/chat/completions",
		" https://host.test/v1/ \n":               "https://host.test/v1/chat/completions",
		"https://host.test/v1/chat/completions/":  "https://host.test/v1/chat/completions",
		"https://host.test/v1/models":             "https://host.test/v1/chat/completions",
		"https://host.test/v1/responses":          "https://host.test/v1/responses",
		"https://host.test/v1?tenant=7":           "https://host.test/v1/chat/completions?tenant=7",
		`"https://host.test/v1"`:                  "https://host.test/v1/chat/completions",
		"host.test/v1":                            "https://host.test/v1/chat/completions",
		"localhost:11434/v1":                      "http://localhost:11434/v1/chat/completions",
		"[::1]:8080/v1":                           "http://[::1]:8080/v1/chat/completions",
		"https://a.services.ai.azure.com/api/p/x": "https://a.services.ai.azure.com/openai/v1/chat/completions",
		"ftp://host.test":                         "",
		"http://":                                 "",
		"not an address":                          "",
		"llama3":                                  "",
	} {
		got := ""
		client := clientOn(Config{BaseURL: pasted, Key: testKey, Model: "m"}, func(r *http.Request) (*http.Response, error) {
			got = r.URL.String()
			return respond(http.StatusUnauthorized, http.NoBody), nil
		})
		if err := client.Check(t.Context()); got != want || !errors.Is(err, ErrSetup) {
			t.Errorf("%q went to %q (%v), want %q", pasted, got, err, want)
		}
	}
}

func TestWhatPeoplePasteAsAKey(t *testing.T) {
	for _, pasted := range []string{" " + testKey + "\r\n", `"` + testKey + `"`, "'" + testKey + "'", "Bearer " + testKey, "\ufeff" + testKey + "\u200b"} {
		if got := New(Config{Key: pasted}).config.Key; got != testKey {
			t.Errorf("%q became %q", pasted, got)
		}
	}
}
