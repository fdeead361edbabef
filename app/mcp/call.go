package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chaperone/agent/gate"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
)

const (
	// maxResultBytes leaves room around a value of 1 MiB.
	maxResultBytes = 1<<20 + 64<<10
	progressEvery  = 5 * time.Second
	// From this version of the protocol on, a result names its type.
	typedResults = "2026-07-28"
)

// callResult stands in for the SDK's type, which encodes its text three times over.
type callResult struct {
	sdk.ResultBase
	Content    [1]text `json:"content"`
	IsError    bool    `json:"isError,omitempty"`
	ResultType string  `json:"resultType,omitempty"`
}

type text struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func (s *Server) call(ctx context.Context, request *sdk.CallToolRequest) (sdk.Result, error) {
	defer showProgress(ctx, request)()
	select {
	case <-s.ready:
	case <-s.done:
		return nil, context.Canceled
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	told, failed, err := s.answer(ctx, request.Params.Name, request.Params.Arguments)
	if err != nil {
		return nil, err
	}
	result := &callResult{Content: [1]text{{"text", withinLimit(told)}}, IsError: failed}
	if client := request.Session.InitializeParams(); client != nil && client.ProtocolVersion >= typedResults {
		result.ResultType = "complete"
	}
	return result, nil
}

// answer gives the text of a tool's result, and reports whether the call failed. An error is one of the protocol.
func (s *Server) answer(ctx context.Context, name string, input json.RawMessage) (told string, failed bool, err error) {
	switch name {
	case listTools:
		return s.listPageTools(ctx)
	case callTool:
		if name, input, err = unwrapCall(input); err != nil {
			return "Invalid, not sent: " + err.Error(), true, nil
		}
	}
	known := gateName(s.offered(), name)
	if known == "" && builtin.Has(name) {
		return "", true, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool %q", name)}
	}
	// An unknown name goes to the gate too, so that the log shows what the client tried.
	told, failed = s.passToGate(ctx, cmp.Or(known, name), input)
	return told, failed, nil
}

func (s *Server) passToGate(ctx context.Context, tool string, input json.RawMessage) (told string, failed bool) {
	if string(input) == "null" {
		input = nil
	}
	g := s.session.Gate
	page, tools := g.Page(), g.Tools()
	r := g.Call(ctx, gate.Request{Caller: journal.ByMCP, Tool: tool, Input: input})
	if tool != builtin.OpenPage && g.Page().URL != page.URL {
		r.Notes = append(r.Notes, g.Whereabouts())
	}
	if now := g.Tools(); !slices.Equal(now, tools) || tool == builtin.OpenPage && r.Outcome == journal.OK {
		r.Notes = append(r.Notes, fmt.Sprintf("Tools on this page: %d. %s shows them.", len(now), listTools))
	}
	if r.Outcome == journal.Denied {
		// The person speaks to the client, not to Chaperone, and may have changed their mind by the next call.
		g.NoteUserText("")
	}
	return g.Tell(r), r.Outcome != journal.OK || r.BrokeSchema
}

// withinLimit cuts a long result. The notice comes first, because everything after a page's mark counts as the page's text.
func withinLimit(told string) string {
	if len(told) <= maxResultBytes {
		return told
	}
	return fmt.Sprintf("This result has %d bytes, and is cut after 1 MiB. Ask for less.\n%s", len(told), strings.ToValidUTF8(told[:1<<20], ""))
}

// showProgress keeps a client that asked for progress from giving up on a call that waits for the person.
func showProgress(ctx context.Context, request *sdk.CallToolRequest) (stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for waited := progressEvery; ; waited += progressEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(progressEvery):
				_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{
					ProgressToken: token, Progress: waited.Seconds(), Message: "Waiting for the page or the user",
				})
			}
		}
	}()
	return stop
}
