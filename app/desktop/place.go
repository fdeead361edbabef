package desktop

import "chaperone/browser"

// The window's sizes, in pixels.
const (
	minWidth    = 380
	minHeight   = 420
	narrowWidth = 420
	wideWidth   = 1180
	tallest     = 900
	// frame leaves room for a title bar and a panel.
	frame = 80
	// A browser narrower than this is better off overlapping the window.
	minBrowserWidth = 600
)

const placeSetting = "window.place"

type size struct{ width, height int }

// place is where the person keeps the window. It has a width for each kind of view.
type place struct {
	X, Y, Height int
	Narrow, Wide int
}

// firstPlace is at the screen's left edge, so that the tabs stay under the pointer when the window widens.
var firstPlace = place{Height: tallest, Narrow: narrowWidth, Wide: wideWidth}

// on gives the window's bounds on a screen, which may be smaller than the one that it was last on.
func (p place) on(screen size, wide bool) browser.Bounds {
	width := p.Narrow
	if wide {
		width = max(p.Wide, p.Narrow)
	}
	width = max(min(width, screen.width), minWidth)
	height := max(min(p.Height, screen.height-frame), minHeight)
	return browser.Bounds{X: within(p.X, width, screen.width), Y: within(p.Y, height, screen.height), Width: width, Height: height}
}

// within keeps a span on its screen. Wails reports a position on the whole desktop but takes one on the current screen.
func within(start, length, screen int) int {
	return max(min(start%max(screen, 1), screen-length), 0)
}

// movedTo takes over what the person changed since the window was put at from. The shift that only made room for
// the wide views is not theirs.
func (p place) movedTo(from, now browser.Bounds, wide bool) place {
	if now.X != from.X || now.Y != from.Y {
		p.X, p.Y = now.X, now.Y
	}
	if now.Height != from.Height {
		p.Height = now.Height
	}
	switch {
	case now.Width == from.Width:
	case wide:
		p.Wide = now.Width
	default:
		p.Narrow = now.Width
	}
	return p
}

// beside gives the larger free side of the narrow window, or nil if a browser would not fit there.
func (p place) beside(screen size) *browser.Bounds {
	own := p.on(screen, false)
	room := browser.Bounds{X: own.X + own.Width, Y: own.Y, Width: screen.width - own.X - own.Width, Height: own.Height + frame/2}
	if own.X > room.Width {
		room.X, room.Width = 0, own.X
	}
	if room.Width < minBrowserWidth {
		return nil
	}
	return &room
}
