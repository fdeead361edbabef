package plainhtml

import (
	"context"
	"errors"
	"net/http"

	"chaperone/agent/shop"
)

// pageReader reads one kind of page, part of which a script may draw.
type pageReader[T any] struct {
	read func(*document) (T, error)
	// isComplete reports whether a script has nothing to add to a result.
	isComplete func(T) bool
	// isPatient reads an incomplete page again for some seconds. Without it, only a page that cannot be read is.
	isPatient bool
}

// from fetches a page and reads it. If that is not enough, and the page has scripts, it reads it again in the frame.
func (r pageReader[T]) from(ctx context.Context, t *tab, request shop.Request) (T, error) {
	const mostLooks = 10
	var result T
	d, err := t.fetch(ctx, request)
	if err != nil {
		return result, err
	}
	result, err = r.read(d)
	cannotReopen := request.Method == http.MethodPost && d.address.String() == request.URL
	if err == nil && r.isComplete(result) || !d.hasScripts || cannotReopen {
		return result, err
	}
	defer t.closeFrame(ctx)
	d, frameErr := t.open(ctx, d.address.String())
	for look := 1; frameErr == nil; look++ {
		result, err = r.read(d)
		if err == nil && (!r.isPatient || r.isComplete(result)) || errors.Is(err, errNoProduct) || look == mostLooks {
			return result, err
		}
		d, frameErr = t.inFrame(ctx, "lookAgain")
	}
	if errors.Is(frameErr, errNoFrame) {
		return result, err
	}
	return result, frameErr
}
