package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
	"github.com/tidwall/gjson"
)

// cappedPipe is chromedp's pipe with a limit on the messages that it reads. One that is over the limit is dropped as it
// comes in, so that a page cannot fill our memory, and a short one takes its place.
type cappedPipe struct {
	*chromedp.PipeConn
	source *bufio.Reader
	limit  int
}

func newCappedPipe(in io.ReadCloser, out io.WriteCloser, limit int) *cappedPipe {
	return &cappedPipe{PipeConn: chromedp.NewPipeConn(in, out), source: bufio.NewReaderSize(in, 128<<10), limit: limit}
}

// Read decodes the next message where it lies in the buffer.
func (c *cappedPipe) Read(_ context.Context, message *cdproto.Message) error {
	text, err := c.next()
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(text[:len(text)-1], message, chromedp.DefaultUnmarshalOptions)
}

// next gives the next message with the zero byte that ends it. It is valid until the next call.
func (c *cappedPipe) next() ([]byte, error) {
	part, err := c.source.ReadSlice(0)
	var message []byte
	for errors.Is(err, bufio.ErrBufferFull) {
		if len(message) <= c.limit {
			message = append(message, part...)
		}
		part, err = c.source.ReadSlice(0)
	}
	switch {
	case err != nil:
		return nil, err
	case message == nil:
		return part, nil
	case len(message) > c.limit:
		return append(oversizeError(gjson.ParseBytes(message[:min(len(message), 1024)])), 0), nil
	}
	return append(message, part...), nil
}

// oversizeError makes a short error message from the first bytes of an oversized one, so that its caller stops waiting.
func oversizeError(head value) []byte {
	message := object{"method": head.Get("method").Str, "params": object{
		"invocationId": head.Get("params.invocationId").Str,
		"requestId":    head.Get("params.requestId").Str,
		"oversize":     true,
	}}
	if id := head.Get("id"); id.Exists() {
		message = object{"id": id.Int(), "error": object{"message": "the page's answer is too large to read"}}
	}
	encoded, _ := json.Marshal(message) // strings and numbers always encode
	return encoded
}
