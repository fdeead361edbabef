package core

// Class is how much a tool can do.
type Class string

// The classes.
const (
	Read          Class = "read"
	Change        Class = "change"
	Consequential Class = "consequential"
)
