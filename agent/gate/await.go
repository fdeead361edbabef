package gate

import (
	"context"
	"time"

	"chaperone/agent/gate/builtin"
)

// toolWait allows for a page that registers the next tool a little after a call has ended.
const toolWait = 2 * time.Second

// AwaitTool is Tool for a caller that knows its next call beforehand, and so gives the page a moment to offer it.
func (g *Gate) AwaitTool(ctx context.Context, name string) *Tool {
	g.Await(ctx, toolWait, func() bool { return builtin.Has(name) || g.Tool(name) != nil })
	return g.Tool(name)
}
