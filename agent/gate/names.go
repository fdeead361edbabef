package gate

import (
	"chaperone/agent/gate/builtin"
	"chaperone/agent/gate/prompt"
)

// Aliases.
type (
	Asker  = prompt.Asker
	Prompt = prompt.Prompt
	Reply  = prompt.Reply
	Desk   = prompt.Desk
)

// Aliases.
const (
	OpenPage, ReadPage, AskUser, HandOver, Remember, PastOrders = builtin.OpenPage, builtin.ReadPage, builtin.AskUser, builtin.HandOver, builtin.Remember, builtin.PastOrders
	MaxFact, NoInput                                            = builtin.MaxFact, builtin.NoInput
)

// Aliases.
var (
	OwnTools, TextInput, IsOwn = builtin.All, builtin.TextInput, builtin.Has
)
