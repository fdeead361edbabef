package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
	"github.com/tidwall/sjson"
)

// recording plays the browser's side of testdata/tool-id.txt. It needs a synctest bubble.
type recording struct {
	*Browser
	t        *testing.T
	parts    []string
	out      io.Writer
	commands chan cdproto.Message
	frozen   atomic.Bool
}

func playRecording(t *testing.T, limit int) *recording {
	t.Helper()
	text, err := os.ReadFile("testdata/tool-id.txt")
	if err != nil {
		t.Fatal(err)
	}
	ourIn, theirOut := io.Pipe()
	theirIn, ourOut := io.Pipe()
	r := &recording{t: t, parts: strings.Split(string(text), "\n\n"), out: theirOut, commands: make(chan cdproto.Message, 100)}
	r.Browser = connect(Options{}, nil, newCappedPipe(ourIn, ourOut, limit))
	t.Cleanup(func() { _ = r.Close() })
	go func() {
		for theirs := chromedp.NewPipeConn(theirIn, theirOut); ; {
			var command cdproto.Message
			if theirs.Read(context.Background(), &command) != nil {
				return
			}
			if command.Method != "Browser.getVersion" {
				r.commands <- command
			} else if !r.frozen.Load() {
				fmt.Fprintf(r.out, `{"id":%d,"result":{}}`+"\x00", command.ID)
			}
		}
	}()
	r.playNext()
	return r
}

// playNext plays the recording up to its next blank line.
func (r *recording) playNext() {
	r.t.Helper()
	r.play(r.parts[0])
	r.parts = r.parts[1:]
}

func (r *recording) play(lines string) {
	r.t.Helper()
	var command cdproto.Message
	for line := range strings.Lines(lines) {
		switch direction, text, _ := strings.Cut(strings.TrimSpace(line), " "); direction {
		case ">":
			method, params, _ := strings.Cut(text, " ")
			for command = <-r.commands; string(command.Method) != method; {
				command = <-r.commands
			}
			if string(command.Params) != params {
				r.t.Errorf("%s was sent with %s, want %s", method, command.Params, params)
			}
		case "<":
			if !strings.Contains(text, `"method"`) {
				text, _ = sjson.Set(text, "id", command.ID)
			}
			r.send(text)
		}
	}
	synctest.Wait()
}

func (r *recording) send(message string) { fmt.Fprint(r.out, message, "\x00") }

// answerAll gives every command an empty result from now on.
func (r *recording) answerAll() {
	go func() {
		for {
			select {
			case command := <-r.commands:
				r.send(fmt.Sprintf(`{"id":%d,"sessionId":"S","result":{}}`, command.ID))
			case <-r.t.Context().Done():
				return
			}
		}
	}()
}

func (r *recording) invoke(tool *Tool, input string) <-chan Result {
	ended := make(chan Result, 1)
	go func() { ended <- r.Invoke(r.t.Context(), tool, []byte(input), nil) }()
	return ended
}

func TestToolsAreAddressedByIDWhereTheBrowserGivesOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := playRecording(t, maxMessageBytes)
		var foreign []string
		r.Listen(func(event Event) {
			if call, ok := event.(ForeignCall); ok {
				foreign = append(foreign, call.Tool.Description)
			}
		})
		first := r.Tools("F")[0]
		if first.Hints != (Hints{Consequential: true, Sensitive: true}) || string(first.OutputSchema) != `{"type":"string"}` {
			t.Errorf("the tool is %+v", first)
		}
		ended := r.invoke(first, `{"sum":5}`)
		r.playNext()
		if got := <-ended; string(got.Output) != `"paid"` {
			t.Errorf("the call gave %+v", got)
		}

		r.playNext()
		if got := <-r.invoke(first, "{}"); got.Status != NotSent {
			t.Errorf("the replaced tool gave %+v", got)
		}
		ended = r.invoke(r.Tools("F")[0], "{}")
		r.playNext()
		if got := <-ended; got.Status != Failed || got.Error != "not today" {
			t.Errorf("the second call gave %+v", got)
		}
		if second := r.Tools("F"); len(second) > 0 {
			<-second[0].Gone()
		}
		if len(r.Tools("F")) != 0 || fmt.Sprint(foreign) != "[Pay later.]" {
			t.Errorf("the tab lists %v, and others called %v", r.Tools("F"), foreign)
		}
	})
}

// Real Chromium announces a form's tool after the load only now and then, so this test plays its messages.
func TestSettleWaitsForAFormsToolThatIsAnnouncedLate(t *testing.T) {
	const (
		hasForm  = `{"sessionId":"S","method":"Runtime.bindingCalled","params":{"name":"__chaperoneReport","payload":"{\"kind\":\"forms\",\"names\":[\"book\"]}","executionContextId":2}}`
		announce = `{"sessionId":"S","method":"WebMCP.toolsAdded","params":{"tools":[{"toolId":"form","name":"book","description":"Book.","frameId":"F","backendNodeId":7}]}}`
	)
	for name, c := range map[string]struct {
		later string
		waits time.Duration
		tools int
	}{
		"and ends when it comes":        {announce, formWait / 2, 2},
		"and gives up if it never does": {"", formWait, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := playRecording(t, maxMessageBytes)
				r.answerAll()
				time.Sleep(time.Minute) // The recording has no end of the load, so that wait has to run out.
				r.send(hasForm)
				synctest.Wait()
				began := time.Now()
				time.AfterFunc(formWait/2, func() {
					if c.later != "" {
						r.send(c.later)
					}
				})
				err := r.Settle(t.Context(), "F")
				if waited := time.Since(began); err != nil || waited != c.waits || len(r.Tools("F")) != c.tools {
					t.Errorf("Settle gave %v after %s, with the tools %v", err, waited, r.Tools("F"))
				}
			})
		})
	}
}

func TestAFrozenBrowserEndsItsCallsAndIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := playRecording(t, maxMessageBytes)
		r.mu.Lock()
		r.version = "Chrome/160"
		r.mu.Unlock()
		ended := r.invoke(r.Tools("F")[0], "{}")
		time.Sleep(time.Hour)
		if len(ended) > 0 {
			t.Fatalf("a call in a browser that still answers gave %+v", <-ended)
		}
		r.frozen.Store(true)
		<-r.Done()
		if got := <-ended; got.Status != Interrupted {
			t.Errorf("the call gave %+v", got)
		}
		if err := r.Settle(t.Context(), "F"); !errors.Is(err, ErrClosed) {
			t.Errorf("Settle gave %v", err)
		}
	})
}

func TestAMessagePastTheLimitEndsItsCallAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := playRecording(t, 1<<20)
		ended := r.invoke(r.Tools("F")[0], "{}")
		r.play(`> WebMCP.invokeTool {"frameId":"F","input":{},"toolId":"first"}
< {"result":{"invocationId":"I"}}
< {"method":"WebMCP.toolResponded","params":{"invocationId":"I","status":"Completed","output":"` + strings.Repeat("x", 3<<20) + `"},"sessionId":"S"}`)
		if got := <-ended; got.Status != Interrupted || !strings.Contains(got.Error, "over the limit") || len(r.Tools("F")) != 1 {
			t.Errorf("the call gave %.200v, and the tab lists %v", got, r.Tools("F"))
		}
	})
}
