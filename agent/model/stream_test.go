package model

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// assemble gives the reply that one request makes of a body, which arrives a byte at a time.
func assemble(t *testing.T, q quirk, body string) (Reply, error) {
	client := clientOn(Config{BaseURL: "http://model.test/v1", Key: testKey, Model: "m"}, func(*http.Request) (*http.Response, error) {
		return respond(http.StatusOK, iotest.OneByteReader(strings.NewReader(body))), nil
	})
	reply, err := client.try(t.Context(), shoppingRequest(), q, longestSilence, Progress{}.withDefaults())
	if err != nil {
		return Reply{}, client.explain(err)
	}
	return reply, nil
}

// The habits of servers, as bits.
const (
	noIDs = 1 << iota
	noIndex
	indexZero
	repeatsID
	repeatsName
	comments
)

// streamOf writes calls in fragments of size characters, and gives the offset at which the finish is whole.
func streamOf(calls []Call, size int, habits uint8) (body string, finished int) {
	var out strings.Builder
	for i, call := range calls {
		for n, piece := range slices.Collect(slices.Chunk([]rune(call.Arguments), size)) {
			function := map[string]any{"arguments": string(piece)}
			fragment := map[string]any{"function": function, "index": i}
			if n == 0 || habits&repeatsName != 0 {
				function["name"] = call.Name
			}
			if habits&noIDs == 0 && (n == 0 || habits&repeatsID != 0) {
				fragment["id"] = fmt.Sprint("call_", i)
			}
			if habits&indexZero != 0 {
				fragment["index"] = 0
			}
			if habits&noIndex != 0 {
				delete(fragment, "index")
			}
			if habits&comments != 0 {
				out.WriteString(": waiting\r\n\r\n")
			}
			fmt.Fprintf(&out, "data: {\"choices\":[{\"delta\":{\"tool_calls\":[%s]}}]}\n\n", marshal(fragment))
		}
	}
	out.WriteString(`data: {"choices":[{"delta":{},"finish_reason":"stop"}]}`)
	return out.String() + "\n\ndata: [DONE]\n\n", out.Len()
}

// However a server splits and labels calls, they come out as they went in, and none comes out of a stream that was cut.
func FuzzCallsSurviveAnySplit(f *testing.F) {
	for habits := range uint8(2 * comments) {
		f.Add(`a "tent" {}`, "}{ £", habits%5*4, habits, uint16(habits)*37)
	}
	f.Fuzz(func(t *testing.T, first, second string, size, habits uint8, cut uint16) {
		input := func(query string) string { return string(marshal(map[string]string{"query": query})) }
		want := []Call{{Name: "get_cart", Arguments: "{}"}, {Name: "get_cart", Arguments: "{}"},
			{Name: "search", Arguments: input(first)}, {Name: "search", Arguments: input(second)}}
		body, finished := streamOf(want, int(size)+1, habits)
		reply, err := assemble(t, 0, body)
		if err != nil || !slices.EqualFunc(reply.Message.Calls, want, func(a, b Call) bool { return a.Name == b.Name && a.Arguments == b.Arguments }) {
			t.Fatalf("got %+v, %v from\n%s", reply.Message.Calls, err, body)
		}
		short := body[:int(cut)%finished]
		if reply, err := assemble(t, 0, short); err == nil {
			t.Fatalf("got %+v from a cut stream:\n%s", reply, short)
		}
	})
}

// Any bytes give either a line to show, or a reply that can be sent back.
func FuzzAnyBody(f *testing.F) {
	stream, _ := streamOf([]Call{{Name: "search", Arguments: `{"query":"tent"}`}}, 9, 0)
	f.Add(stream, false)
	f.Add(`{"choices":[{"message":{"content":"Hi","reasoning_details":[{"type":"reasoning.text","text":"a"}]},"finish_reason":"stop"}]}`, false)
	f.Add("data: {\"error\":{\"message\":\"bad "+testKey+"\"}}\n\n", false)
	f.Add(`data: {"type":"response.completed","response":{"output":[{"type":"reasoning","encrypted_content":"A"},{"type":"function_call","name":"a"}]}}`, true)
	f.Fuzz(func(t *testing.T, body string, responses bool) {
		var q quirk
		if responses {
			q = wantsResponses
		}
		reply, err := assemble(t, q, body)
		if err != nil {
			if text := err.Error(); strings.ContainsAny(text, "\n\x1b") || strings.Contains(text, testKey) || !utf8.ValidString(text) || len(text) > 1000 {
				t.Fatalf("the error is not fit to show: %q", text)
			}
			return
		}
		if slices.ContainsFunc(reply.Message.Calls, func(c Call) bool { return c.ID == "" || c.Name == "" || c.Arguments == "" }) {
			t.Fatalf("a call is not complete: %+v", reply.Message.Calls)
		}
		var sent []byte
		_, _ = clientOn(Config{BaseURL: "http://model.test/v1", Key: testKey, Model: "m"}, func(r *http.Request) (*http.Response, error) {
			sent, _ = io.ReadAll(r.Body)
			return nil, io.EOF
		}).try(t.Context(), Request{Messages: []Message{reply.Message.Scrubbed(strings.ToUpper)}}, q, longestSilence, Progress{}.withDefaults())
		if !json.Valid(sent) {
			t.Fatalf("the reply went back as %s", sent)
		}
	})
}
