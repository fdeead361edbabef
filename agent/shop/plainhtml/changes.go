package plainhtml

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"chaperone/agent/shop"
)

// This file has what adding and updating have in common.

// quantityValue keeps to the limits that a field states, as a browser would.
func quantityValue(field *node, quantity int) (fieldValues, error) {
	number := strconv.Itoa(quantity)
	if isTag(field, "select") && first(elements(field), func(n *node) bool { return isTag(n, "option") && optionValue(n) == number }) == nil {
		return nil, fmt.Errorf("the shop does not offer the quantity %d", quantity)
	}
	if least, err := strconv.Atoi(attr(field, "min")); err == nil && quantity < least {
		return nil, fmt.Errorf("the shop sells at least %d of this", least)
	}
	if most, err := strconv.Atoi(attr(field, "max")); err == nil && most > 0 && quantity > most {
		return nil, fmt.Errorf("the shop sells at most %d of this", most)
	}
	return fieldValues{field: {number}}, nil
}

// hasValues reports whether a control already has these values.
func hasValues(control *node, values []string) bool {
	if isDrawnChoice(control) {
		isChosen := attr(control, "aria-checked") == "true" || attr(control, "aria-selected") == "true"
		return isChosen == (len(values) > 0)
	}
	return slices.Equal(valuesOf(control), values)
}

// nextToSet gives the first control that does not yet hold its values, or nil. Of a set of which only one can be
// chosen, only the wanted one is ever pressed.
func nextToSet(steps []fieldValues) (*node, []string) {
	for _, step := range steps {
		for control, values := range step {
			isOneOfSet := inputType(control) == "radio" || isDrawnChoice(control)
			if !hasValues(control, values) && (!isOneOfSet || len(values) > 0) {
				return control, values
			}
		}
	}
	return nil, nil
}

// awaitChange keeps the frame for a while if the cart has not changed, since its script may still be at work.
func (p *platform) awaitChange(ctx context.Context, objection error) error {
	const looks, pause = 4, 500 * time.Millisecond
	if objection != nil || p.cart == nil {
		return objection
	}
	for range looks {
		d, err := p.fetch(ctx, shop.Request{URL: p.cart.String()})
		if err != nil {
			return err
		}
		if now, err := d.cartPage(); err != nil || changedLine(p.lastCart.Cart, now.Cart) != nil || len(now.Lines) != len(p.lastCart.Lines) {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
	return nil
}

// changedLine gives the first line that is new or has another quantity, or nil.
func changedLine(before, after shop.Cart) *shop.Line {
	for _, line := range after.Lines {
		if !slices.ContainsFunc(before.Lines, func(old shop.Line) bool { return old.ID == line.ID && old.Quantity == line.Quantity }) {
			return &line
		}
	}
	return nil
}
