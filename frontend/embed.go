//go:build desktop || dev || bindings

// Package frontend holds the built window. It knows nothing of Go's side, and is left out of the
// windowless build, which therefore needs no npm.
package frontend

import "embed"

// Files has the output of `npm run build`, under dist.
//
//go:embed all:dist
var Files embed.FS
