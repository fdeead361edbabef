package mcp

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const largeResult = 4 << 10

// stdio is the SDK's transport with a short cut. The SDK scans each encoded result again as it frames it, which for a
// large one takes longer than the call did. So it frames a token, and the result takes the token's place on the way out.
type stdio struct {
	sdk.Connection
	in  io.Reader
	out *bufio.Writer
	// A token is a JSON string of mark, which no client or page can guess, and a name. held has the results by name.
	mark []byte
	held sync.Map
}

func newStdio(in io.Reader, out io.Writer) *stdio {
	return &stdio{in: in, out: bufio.NewWriterSize(out, 128<<10), mark: []byte(`"` + rand.Text())}
}

func (s *stdio) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	s.Connection, err = (&sdk.IOTransport{Reader: io.NopCloser(s.in), Writer: (*splicer)(s)}).Connect(ctx)
	return s, err
}

func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok && len(response.Result) > largeResult {
		name := rand.Text()
		s.held.Store(name, []byte(response.Result))
		message = &jsonrpc.Response{ID: response.ID, Result: []byte(string(s.mark) + name + `"`)}
	}
	return s.Connection.Write(ctx, message)
}

// splicer gets the SDK's lines one at a time, and puts each large result back in the place of its token.
type splicer stdio

func (s *splicer) Write(line []byte) (int, error) {
	rest := line
	for { // The answer to a batch of requests can have several tokens.
		before, after, found := bytes.Cut(rest, s.mark)
		_, _ = s.out.Write(before) // Flush reports a failure.
		if !found {
			return len(line), s.out.Flush()
		}
		var name []byte
		name, rest, _ = bytes.Cut(after, []byte(`"`))
		result, _ := s.held.LoadAndDelete(string(name))
		_, _ = s.out.Write(result.([]byte))
	}
}

func (*splicer) Close() error { return nil }
