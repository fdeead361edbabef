package pages

import (
	"context"
	"slices"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/site"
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

// WantPicture has a picture taken for a call, once the session is quiet.
func (p *Pages) WantPicture(call string) {
	p.update(func() { p.camera.due, p.camera.since, p.camera.call = true, time.Now(), call })
	wake(p.pictureDue)
}

// EndPictures deletes the session's pictures, and takes no more.
func (p *Pages) EndPictures() {
	var already bool
	p.update(func() { already, p.camera.ended = p.camera.ended, true })
	if !already {
		p.cfg.Journal.EndPictures()
	}
}

func (p *Pages) pictureWhenIdle() {
	tooEarly := locked(p, func() bool {
		return p.camera.due && (time.Since(p.camera.since) < pictureDelay/2 || p.activity.callsInPage > 0)
	})
	if tooEarly {
		wake(p.pictureDue)
		return
	}
	p.TakePicture()
}

// TakePicture stores the picture that is due after a call now, without waiting for a quiet moment.
func (p *Pages) TakePicture() {
	var before camera
	p.update(func() { before, p.camera.due = p.camera, false })
	if !before.due || !p.mayPicture() {
		return
	}
	ctx, cancel := context.WithTimeout(p.life, pictureTimeout)
	defer cancel()
	jpeg, err := p.Browser().Picture(ctx, p.Tab())
	p.Sync()
	if err == nil && !p.showsContactData(ctx) && p.mayPicture() {
		p.cfg.Journal.AppendPicture(journal.PictureTaken{Call: before.call}, jpeg)
	}
}

// showsContactData reports whether the page has private data in its text or in a field, or does not say.
func (p *Pages) showsContactData(ctx context.Context) bool {
	text, err := p.Browser().VisibleText(ctx, p.Tab())
	if err != nil {
		return true
	}
	markup, origin, err := p.readMarkup(ctx)
	return err != nil || p.cfg.Vault.ShowsPrivate(origin, text, markup)
}

// mayPicture is false wherever the page may show a sensitive value, which cannot be scrubbed from a picture.
func (p *Pages) mayPicture() bool {
	if j := p.cfg.Journal; j.Private() || j.Reduced() {
		return false
	}
	return locked(p, func() bool {
		private := slices.ContainsFunc(p.current.Tools, func(t *Tool) bool { return t.Sensitive || len(t.SecretInputs) > 0 })
		wanted := p.current.URL != "" && (p.cfg.PictureAllSites || site.Loopback(p.current.Origin))
		return wanted && !private && !p.camera.ended && !p.activity.recordingSuspended()
	})
}
