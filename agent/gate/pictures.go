package gate

import (
	"context"
	"slices"
	"time"

	"chaperone/agent/journal"
)

const (
	// A picture waits until no call has run for this long, so that it never slows a run of calls down.
	pictureDelay   = 250 * time.Millisecond
	pictureTimeout = 2 * time.Second
)

// camera knows whether a picture is due.
type camera struct {
	due   bool
	since time.Time
	call  string
	ended bool
}

func (g *Gate) wantPicture(call string) {
	g.update(func() { g.camera.due, g.camera.since, g.camera.call = true, time.Now(), call })
	wake(g.unpictured)
}

func (g *Gate) endPictures() {
	var already bool
	if g.update(func() { already, g.camera.ended = g.camera.ended, true }); !already {
		g.cfg.Journal.EndPictures()
	}
}

func (g *Gate) pictureWhenIdle() {
	if locked(g, func() bool { return g.camera.due && (time.Since(g.camera.since) < pictureDelay/2 || g.inFlight()) }) {
		wake(g.unpictured)
		return
	}
	g.TakePicture()
}

// inFlight reports whether the page is at work on a call. It needs the lock.
func (g *Gate) inFlight() bool { return g.wire.call != nil && g.wire.ended.IsZero() }

// TakePicture stores the picture that is due after a call now, without waiting for a quiet moment.
func (g *Gate) TakePicture() {
	var before camera
	g.update(func() { before, g.camera.due = g.camera, false })
	if !before.due || !g.mayPicture() {
		return
	}
	ctx, cancel := context.WithTimeout(g.life, pictureTimeout)
	defer cancel()
	jpeg, err := g.cfg.Browser.Picture(ctx, g.currentTab())
	if g.sync(); err == nil && g.mayPicture() {
		g.cfg.Journal.AppendPicture(journal.PictureTaken{Call: before.call}, jpeg)
	}
}

// mayPicture is false wherever the page may show a sensitive value, which cannot be scrubbed from a picture.
func (g *Gate) mayPicture() bool {
	if j := g.cfg.Journal; j.Private() || j.Reduced() {
		return false
	}
	return locked(g, func() bool {
		private := slices.ContainsFunc(g.shown.tools, func(t *Tool) bool { return t.Sensitive || len(t.SecretInputs) > 0 })
		return !g.camera.ended && !g.veiled() && !private && g.shown.page.URL != "" && (g.cfg.Pictures || Loopback(g.shown.page.Origin))
	})
}
