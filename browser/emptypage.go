package browser

import (
	"context"
	"errors"
)

// CheckWebMCP returns ErrSetup unless the browser has both things that Chaperone needs: WebMCP in its pages, and the
// protocol's WebMCP domain. The domain also answers when the feature is off, so a page is looked at too.
func (b *Browser) CheckWebMCP(ctx context.Context) error {
	present, err := b.onEmptyPage(ctx, "http://chaperone.localhost/", "hasWebMCP")
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil && (!present.Bool() || b.lacksDomain) {
		return errNoWebMCP
	}
	return err
}

// onEmptyPage calls a function of worldScript in a temporary tab. The tab has the address url, but we serve its page,
// so the site is not contacted.
func (b *Browser) onEmptyPage(ctx context.Context, url, function string, args ...any) (result value, err error) {
	id, err := b.openTab(ctx, false)
	if err != nil {
		return value{}, err
	}
	defer func() { err = errors.Join(err, b.closeTab(context.WithoutCancel(ctx), id)) }()
	_ = b.withTab(id, func(t *tab) { t.servesEmptyPages = true }) // a tab that has closed fails the next step
	if err := b.Navigate(ctx, id, url); err != nil {
		return value{}, err
	}
	d, err := b.topDocument(id)
	if err != nil {
		return value{}, err
	}
	return b.awaitInWorld(ctx, d, function, args...)
}
