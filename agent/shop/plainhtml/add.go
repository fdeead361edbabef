package plainhtml

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chaperone/agent/shop"
)

func (p *platform) Add(ctx context.Context, item shop.Item) error {
	page, _ := item.Product.Data.(*productPage)
	if pages, ok := item.Product.Data.(variantPages); ok {
		page, item.Chosen = pages[item.Variant.ID], nil
		if len(page.Options) > 0 {
			return fmt.Errorf("nothing was added: this variant has options of its own, so add it by its id %s", page.ID)
		}
	}
	if page.obstacle != "" {
		return errors.New(cmp.Or(item.Product.Note, page.obstacle))
	}
	before := p.lastCart.Cart
	p.expectsLines, p.addedFrom = true, page.address
	if err := p.addOnce(ctx, page, item); err != nil {
		return err
	}
	if page.quantity != nil || item.Quantity == 1 {
		return nil
	}
	return p.raiseQuantity(ctx, page, item, before)
}

// addOnce sends a plain form as it stands. Any other is left to the shop's scripts in the frame, since they may send it
// elsewhere, or fill in a hidden field from the options.
func (p *platform) addOnce(ctx context.Context, page *productPage, item shop.Item) error {
	request, plainErr := page.plainRequest(item)
	if errors.Is(plainErr, errMayOrder) {
		return plainErr
	}
	form := page.formOf(page.button)
	namesAddress := form == nil || attr(form, "action") != "" || hasAttr(page.button, "formaction")
	typesText := slices.ContainsFunc(item.Chosen, func(c shop.Chosen) bool { return len(c.Option.Choices) == 0 })
	isPlain := namesAddress && len(page.options) == 0 || !page.hasScripts && !typesText
	if isPlain && plainErr == nil {
		return p.send(ctx, request)
	}
	err := p.addInFrame(ctx, page.address.String(), item)
	if errors.Is(err, errNoFrame) && p.refusesFrames {
		if plainErr == nil {
			return p.send(ctx, request)
		}
		if !errors.Is(plainErr, errNeedsScript) {
			return plainErr
		}
	}
	return err
}

// plainRequest gives the request that adds an item without any script.
func (p *productPage) plainRequest(item shop.Item) (shop.Request, error) {
	steps, err := p.valuesInOrder(item)
	if err != nil {
		return shop.Request{}, err
	}
	form := p.formOf(p.button)
	given := fieldValues{}
	for _, step := range steps {
		for control, values := range step {
			isSent := form != nil && p.formOf(control) == form && attr(control, "name") != ""
			if isSent {
				given[control] = values
			} else if !hasValues(control, values) {
				return shop.Request{}, errNeedsScript
			}
		}
	}
	// A form with neither an address nor the method POST would only reload the page.
	if form != nil && attr(form, "action")+attr(p.button, "formaction") == "" && !strings.EqualFold(attr(form, "method"), "post") {
		return shop.Request{}, errNeedsScript
	}
	return p.requestOnPress(p.button, given)
}

// valuesInOrder gives the values for each option in the page's order, and then those for the quantity. If an option
// lacks the wanted choice, it gives those before it with the error, since one of them may bring that choice.
func (p *productPage) valuesInOrder(item shop.Item) ([]fieldValues, error) {
	var steps []fieldValues
	unused := slices.Clone(item.Chosen)
	for _, o := range p.options {
		var choices []shop.Choice
		unused = slices.DeleteFunc(unused, func(c shop.Chosen) bool {
			fits := c.Option.Field == o.Field || c.Option.Label == o.Label
			if fits {
				choices = append(choices, c.Choice)
			}
			return fits
		})
		given, ok := o.valuesFor(choices)
		if !ok || len(choices) == 0 && !o.Optional {
			return steps, fmt.Errorf("nothing was added: with these options, the choices for %s are %s", o.Label, o.listChoices())
		}
		steps = append(steps, given)
	}
	if len(unused) > 0 {
		return steps, fmt.Errorf("nothing was added: the page does not show the option %s", unused[0].Option.Label)
	}
	if p.quantity == nil {
		return steps, nil
	}
	given, err := quantityValue(p.quantity, item.Quantity)
	return append(steps, given), err
}

func (o option) listChoices() string {
	var labels []string
	for _, choice := range o.Choices {
		if !choice.SoldOut {
			labels = append(labels, choice.Label)
		}
	}
	return cmp.Or(strings.Join(labels, ", "), "none")
}

// addInFrame sets one control at a time and reads the page again, since a choice may redraw the form. It presses the
// button only when the page holds all that was asked for.
func (p *platform) addInFrame(ctx context.Context, address string, item shop.Item) error {
	defer p.closeFrame(ctx)
	d, err := p.open(ctx, address)
	// A choice may reset an earlier one, so each option may need setting twice.
	mostRounds := 2*len(item.Product.Options) + len(item.Chosen) + 4
	for range mostRounds {
		if err != nil {
			return err
		}
		page, readErr := d.productPage()
		if readErr != nil || page.obstacle != "" {
			return errors.New("nothing was added: with these options the page has no button that plainly adds it." + leaveToPerson)
		}
		steps, stepsErr := page.valuesInOrder(item)
		if control, values := nextToSet(steps); control != nil {
			d, err = p.set(ctx, control, values)
			continue
		}
		if stepsErr != nil {
			return stepsErr
		}
		return p.awaitChange(ctx, p.press(ctx, d, page.button))
	}
	return errors.New("nothing was added: the page does not keep the options as they are set." + leaveToPerson)
}

// raiseQuantity follows the adding of one piece from a page that has no field for the quantity. As the person would,
// it sets the quantity in the cart, or else adds again. If the cart refuses, the one piece is taken out again.
func (p *platform) raiseQuantity(ctx context.Context, page *productPage, item shop.Item, before shop.Cart) error {
	const mostRepeats = 20
	after, err := p.Cart(ctx)
	line := changedLine(before, after)
	if err != nil || line == nil {
		return err
	}
	if p.lastCart.rowOf(*line).field == nil && item.Quantity <= mostRepeats {
		for added := 1; added < item.Quantity && err == nil; added++ {
			err = p.addOnce(ctx, page, item)
		}
		return err
	}
	refusal := p.Update(ctx, *line, line.Quantity-1+item.Quantity)
	if refusal == nil {
		return nil
	}
	if now, err := p.Cart(ctx); err == nil && changedLine(after, now) == nil {
		return errors.Join(refusal, p.Update(ctx, *line, line.Quantity-1))
	}
	return refusal
}
