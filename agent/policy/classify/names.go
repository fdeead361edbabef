package classify

import "net/url"

// Routine reports whether a tool with this name and no description is routine.
func Routine(name string) bool { return Classify(Tool{Name: name}).Routine }

// ActingPath reports whether a GET of the address may act.
func ActingPath(u *url.URL) bool { return !Address(u, "").Routine }
