package mcp

import (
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
	out io.Writer
	// held has the results by their tokens.
	held sync.Map
}

func (s *stdio) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	s.Connection, err = (&sdk.IOTransport{Reader: io.NopCloser(s.in), Writer: (*splicer)(s)}).Connect(ctx)
	return s, err
}

func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok && len(response.Result) > largeResult {
		token := `"` + rand.Text() + `"`
		s.held.Store(token, []byte(response.Result))
		message = &jsonrpc.Response{ID: response.ID, Result: []byte(token)}
	}
	return s.Connection.Write(ctx, message)
}

// splicer gets the SDK's lines one at a time, and puts each large result back in the place of its token.
type splicer stdio

func (s *splicer) Write(line []byte) (int, error) {
	whole := line
	for token, result := range s.held.Range {
		if mark := []byte(token.(string)); bytes.Contains(line, mark) {
			whole = bytes.Replace(whole, mark, result.([]byte), 1)
			s.held.Delete(token)
		}
	}
	_, err := s.out.Write(whole)
	return len(line), err
}

func (*splicer) Close() error { return nil }
