package browser

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"
)

// cappedPipe passes on the pipe's messages, each of which ends in a zero byte.
// One that is over the limit is dropped as it comes in, so that a page cannot
// fill our memory, and a short one takes its place.
type cappedPipe struct {
	io.Closer
	source *bufio.Reader
	limit  int
	rest   []byte
}

func capPipe(pipe io.ReadCloser, limit int) *cappedPipe {
	return &cappedPipe{Closer: pipe, source: bufio.NewReaderSize(pipe, 256<<10), limit: limit}
}

func (c *cappedPipe) Read(into []byte) (n int, err error) {
	if len(c.rest) == 0 {
		if c.rest, err = c.next(); err != nil {
			return 0, err
		}
	}
	n = copy(into, c.rest)
	c.rest = c.rest[n:]
	return n, nil
}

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
