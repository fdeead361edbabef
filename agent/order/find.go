package order

import (
	"context"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
)

// Quote looks for what a tool would buy in all the ways there are. inInput is the amount that its call names, if any.
func (t *Tracker) Quote(ctx context.Context, origin, tool string, inInput *core.Money) Quote {
	readings := t.ReadCart(ctx, origin, tool)
	if !slices.ContainsFunc(readings, Reading.IsFinal) {
		readings = append(readings, t.readElsewhere(ctx, origin)...)
	}
	return NewQuote(readings, inInput)
}

// CanFindTotal reports whether Quote is likely to find a total. It calls no tool.
func (t *Tracker) CanFindTotal(ctx context.Context, origin string) bool {
	return len(t.shops.CartReaders(origin, "")) > 0 || len(t.readElsewhere(ctx, origin)) > 0
}

// ReadCart calls an origin's cart readers, other than the tool named except, until one states the total. What they say
// may also settle an earlier order.
func (t *Tracker) ReadCart(ctx context.Context, origin, except string) (readings []Reading) {
	for _, read := range t.shops.CartReaders(origin, except) {
		a := read(ctx)
		if a.Output == nil {
			continue
		}
		reading := Reading{Cart: cart.FromResult(a.Output), Way: FromReader, Tool: a.Tool}
		t.observeCart(a, reading.Cart)
		if !a.OK || reading.Failed {
			continue
		}
		readings = append(readings, t.shops.SealReading(a.Private, origin, reading))
		if reading.IsFinal() {
			break
		}
	}
	return readings
}

// readElsewhere gives the latest answer that stated a total, and the total in the page. Both are read, since the
// person can change the cart in the page without any call.
func (t *Tracker) readElsewhere(ctx context.Context, origin string) (readings []Reading) {
	t.mu.Lock()
	recent := slices.Clone(t.recent)
	t.mu.Unlock()
	for _, a := range slices.Backward(recent) {
		if a.Origin != origin {
			continue
		}
		if read := cart.FromResult(a.Output); read.Stated && !read.Failed {
			readings = append(readings, t.shops.SealReading(a.Private, origin, Reading{Cart: read, Way: FromLastResult, Tool: a.Tool}))
			break
		}
	}
	page := t.shops.Page(ctx, origin)
	if read := cart.FromText(page.Text); read.Stated {
		read.Rows = nil // The rest of the page is not part of the order.
		readings = append(readings, t.shops.SealReading(page.Private, origin, Reading{Cart: read, Way: FromPage}))
	}
	return readings
}
