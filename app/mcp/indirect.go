package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"chaperone/agent/core"
	"chaperone/agent/journal"
)

// Some clients list a server's tools once and ignore list_changed. They reach a page's tools through these two.
const (
	listTools = "list_tools"
	callTool  = "call_tool"
)

var indirectTools = []tool{
	{
		Name: listTools, Description: "List the current page's tools.",
		InputSchema: []byte(`{"type":"object","properties":{}}`), Annotations: hints[core.Read],
	},
	{
		Name: callTool, Description: "Call a tool that list_tools gave.",
		InputSchema: []byte(`{"type":"object","properties":{"name":{"type":"string"},"input":{"type":"object"}},"required":["name"]}`),
	},
}

// listPageTools gives the page's tools as tools/list has them, after a line that says where the browser is.
func (s *Server) listPageTools(ctx context.Context) (told string, failed bool, err error) {
	g := s.session.Gate
	if err := g.Refresh(ctx); err != nil {
		return "", true, err
	}
	list, err := journal.Marshal(listed(s.offered()))
	return g.Whereabouts() + "\n[data from the page]\n" + string(list), false, err
}

// unwrapCall reads the arguments of call_tool. It refuses any other field, because a tool's input that is written
// beside its name would be dropped, and the tool would run without it.
func unwrapCall(arguments json.RawMessage) (name string, input json.RawMessage, err error) {
	var call struct {
		Name  string
		Input json.RawMessage
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&call) != nil || call.Name == "" || call.Name == callTool || call.Name == listTools {
		return "", nil, errors.New(`call_tool takes {"name": "a tool from list_tools", "input": {…}}`)
	}
	// Some clients send a nested object as a text that holds its JSON.
	var encoded string
	if json.Unmarshal(call.Input, &encoded) == nil {
		return call.Name, []byte(encoded), nil
	}
	return call.Name, call.Input, nil
}
