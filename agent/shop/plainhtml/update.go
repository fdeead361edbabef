package plainhtml

import (
	"context"
	"errors"
	"slices"
	"strings"

	"chaperone/agent/shop"
)

// edit is how a line is changed: values for fields, and then a press on a control. Either may be missing.
type edit struct {
	given   fieldValues
	control *node
	// form holds the fields, and may be nil.
	form *node
}

var errNoEdit = errors.New("the cart's page has no control that plainly does this. Ask the person to do it in the page")

func (p *platform) Update(ctx context.Context, line shop.Line, quantity int) error {
	page := p.lastCart
	change, err := page.editFor(line, quantity)
	if err != nil {
		return err
	}
	p.expectsLines = quantity > 0 || len(page.Lines) > 1
	request, plainErr := page.plainEdit(change)
	switch {
	case errors.Is(plainErr, errMayOrder):
		return plainErr
	case plainErr == nil && (change.control != nil || !page.hasScripts):
		return p.send(ctx, request)
	}
	err = p.updateInFrame(ctx, line, quantity)
	if errors.Is(err, errNoFrame) && p.refusesFrames && plainErr == nil {
		return p.send(ctx, request)
	}
	return err
}

func (p *platform) updateInFrame(ctx context.Context, line shop.Line, quantity int) error {
	defer p.closeFrame(ctx)
	d, err := p.open(ctx, p.cart.String())
	for range 3 { // A field, and then a button.
		if err != nil {
			return err
		}
		page, readErr := d.cartPage()
		if readErr != nil {
			return readErr
		}
		change, editErr := page.editFor(line, quantity)
		switch field, values := nextToSet([]fieldValues{change.given}); {
		case editErr != nil:
			return editErr
		case d.mayOrder(change.form, nil):
			return errMayOrder
		case change.control == nil && field != nil:
			return p.awaitChange(ctx, objectionOn(p.setAndAwaitAnswer(ctx, field, values)))
		case field != nil:
			d, err = p.set(ctx, field, values)
		case change.control != nil:
			return p.awaitChange(ctx, p.press(ctx, d, change.control))
		}
	}
	return errNoEdit
}

// rowOf gives a line's row, which is empty if the cart no longer has the line.
func (p *cartPage) rowOf(line shop.Line) row {
	if i := slices.IndexFunc(p.Lines, func(other shop.Line) bool { return other.ID == line.ID }); i >= 0 {
		return p.rows[i]
	}
	return row{}
}

// editFor finds the controls that give a line a quantity. For a removal it prefers what needs no script: the line's own
// link or button, a box that says "remove", or the quantity 0.
func (p *cartPage) editFor(line shop.Line, quantity int) (edit, error) {
	r := p.rowOf(line)
	if r.element == nil {
		return edit{}, errNoEdit
	}
	var remover *node
	if quantity == 0 {
		remover = p.removeControl(r)
	}
	if remover != nil && isBox(remover) {
		return p.withUpdateButton(r, remover, fieldValues{remover: {boxValue(remover)}}), nil
	}
	if remover != nil {
		_, err := p.requestOnPress(remover, nil)
		if takesZero := r.field != nil && attr(r.field, "min") == "0"; !errors.Is(err, errNeedsScript) || !takesZero {
			return edit{control: remover}, nil
		}
	}
	if r.field == nil || isDisabled(r.field) || hasAttr(r.field, "readonly") {
		return edit{}, errNoEdit
	}
	given, err := quantityValue(r.field, quantity)
	return p.withUpdateButton(r, r.field, given), err
}

// removeControl finds the control that removes a line. It may stand just outside of the row, but never beside another row.
func (p *cartPage) removeControl(r row) *node {
	for around := range selfAndAncestors(r.element, 3) {
		if slices.ContainsFunc(p.rows, func(other row) bool { return other != r && contains(around, other.element) }) {
			break
		}
		if control := first(visible(around), p.isRemoveControl); control != nil {
			return control
		}
	}
	return nil
}

func (d *document) isRemoveControl(n *node) bool {
	if !isPressable(n) && inputType(n) != "checkbox" {
		return false
	}
	said := fold(caption(n) + " " + tooltip(n))
	if isBox(n) {
		said = fold(d.ownLabel(n))
	}
	names := markupNames(n) + " " + foldName(attr(n, "formaction"))
	if said == "" || said == "x" {
		names += " " + foldName(attr(n, "href"))
		for icon := range elements(n) {
			names += " " + markupNames(icon)
		}
	}
	lowers := strings.Contains(names, "minus") || strings.Contains(names, "decre")
	return removeWords.inFolded(said+" "+names) && !lowers && !wholeCartWords.inFolded(names) && !otherListWords.inFolded(names) && (len(said) > 30 || !wholeCartWords.inFolded(said))
}

// withUpdateButton adds the button that says "update": the line's own, else its form's.
func (p *cartPage) withUpdateButton(r row, field *node, given fieldValues) edit {
	change := edit{given: given, form: p.formOf(field)}
	updates := func(n *node) bool {
		said := caption(n) + " " + tooltip(n)
		isNamed := fold(said) == "" && updateWords.inNamesOf(n) || updateWords.inFolded(foldName(attr(n, "src")))
		return isButton(n) && isVisible(n) && p.formOf(n) == change.form && (updateWords.inText(said) || isNamed) && !checkoutWords.inText(said)
	}
	change.control = first(visible(r.element), updates)
	if change.control == nil && change.form != nil {
		change.control = first(slices.Values(p.controls[change.form]), updates)
	}
	return change
}

// plainEdit gives the request that makes a change without any script. A form is sent without a button only if it has
// none, since the shop could take it for a press on any of them.
func (p *cartPage) plainEdit(change edit) (shop.Request, error) {
	switch {
	case change.control != nil:
		return p.requestOnPress(change.control, change.given)
	case change.form == nil || attr(change.form, "action") == "" || slices.ContainsFunc(p.controls[change.form], isSubmit):
		return shop.Request{}, errNeedsScript
	}
	return p.formRequest(change.form, nil, change.given)
}
