package plainhtml

import (
	"cmp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/shop"
)

// option is one of a product's options, with its controls: a list or a text field, or else one control for each choice.
type option struct {
	shop.Option
	controls []*node
}

// isChoiceGroup reports whether an element is a set of choices that is drawn without form fields, such as swatches.
func isChoiceGroup(n *node) bool {
	role := attr(n, "role")
	return (role == "radiogroup" || role == "listbox") && !isTag(n, "select") && !holdsAny(n, isBox) && showsAny(n, isDrawnChoice)
}

func isDrawnChoice(n *node) bool { return attr(n, "role") == "radio" || attr(n, "role") == "option" }

func takesText(n *node) bool { return isField(n) && !isBox(n) && !isTag(n, "select") }

// readOptions turns the fields that the person sees into options.
func (p *productPage) readOptions(fields []*node) {
	for _, group := range groupFields(fields) {
		o := p.readOption(group)
		switch isFile := inputType(group[0]) == "file"; {
		case isFile && !o.Optional:
			p.obstacle = "It needs a file." + leaveToPerson
		// A required option is kept even with no choices, since they may come once an earlier option is chosen.
		case !isFile && (len(o.Choices) > 0 || takesText(group[0]) || !o.Optional):
			p.options = append(p.options, o)
		}
	}
	for i := range p.options {
		o := &p.options[i]
		if slices.ContainsFunc(p.Options, func(earlier shop.Option) bool { return fold(earlier.Label) == fold(o.Label) }) {
			o.Label += " (" + o.Field + ")"
		}
		p.Options = append(p.Options, o.Option)
	}
	if p.hasUnreadChoices(fields) {
		p.obstacle = "The page offers choices that cannot be read, or takes a file." + leaveToPerson
	}
}

// hasUnreadChoices finds what would leave an option to its default: choices that are drawn by plain elements, and an
// upload that only a script serves.
func (p *productPage) hasUnreadChoices(fields []*node) bool {
	return showsAny(p.area, func(n *node) bool {
		if isButton(n) && strings.Contains(markupNames(n), "upload") && isRequired(n) {
			return true
		}
		if !choosingNames.inNamesOf(n) || first(visible(n), func(link *node) bool { return p.target(link) != nil }) != nil || p.target(n) != nil {
			return false
		}
		return !slices.ContainsFunc(fields, func(field *node) bool {
			return contains(n.Parent, field) || contains(field, n) || contains(field.Parent, n)
		})
	})
}

// groupFields puts the boxes of one name together.
func groupFields(fields []*node) [][]*node {
	var groups [][]*node
	for _, field := range fields {
		i := slices.IndexFunc(groups, func(group []*node) bool {
			return isBox(field) && isBox(group[0]) && attr(field, "name") != "" && attr(field, "name") == attr(group[0], "name")
		})
		if i < 0 {
			groups = append(groups, []*node{field})
		} else {
			groups[i] = append(groups[i], field)
		}
	}
	return groups
}

func (d *document) readOption(group []*node) option {
	field := group[0]
	o := option{controls: group}
	o.Field = cmp.Or(attr(field, "name"), attr(field, "id"))
	switch {
	case isChoiceGroup(field):
		o.Label, o.controls = d.fieldLabel(field), allThatFit(visible(field), isDrawnChoice)
		for _, control := range o.controls {
			label := cmp.Or(tooltip(control), text(control))
			o.Choices = append(o.Choices, newChoice(label, label, isDisabled(control)))
		}
	case isTag(field, "select"):
		o.Label, o.Multiple = d.fieldLabel(field), hasAttr(field, "multiple")
		for i, entry := range allThatFit(elements(field), tagged("option")) {
			label, value := text(entry), optionValue(entry)
			if isPrompt := value == "" || i == 0 && (promptWords.inText(label) || fold(label) == ""); isPrompt {
				o.Optional = value == "" && optionalWords.inText(label+" "+o.Label)
			} else {
				o.Choices = append(o.Choices, newChoice(label, value, isDisabled(entry)))
			}
		}
	case inputType(field) == "checkbox" && len(group) == 1:
		box := newChoice(cmp.Or(d.boxLabel(field), o.Field), boxValue(field), isDisabled(field))
		o.Label, o.Optional = box.Label, true // Also a required box, or it would be ticked unasked.
		box.Label = "Yes"
		o.Choices = []shop.Choice{box, {Label: "No"}}
	case isBox(field):
		o.Label = textBefore(commonAncestor(field, group[len(group)-1]), group)
		o.Multiple = inputType(field) == "checkbox"
		o.Optional = o.Multiple && !isRequired(field)
		for _, box := range group {
			o.Choices = append(o.Choices, newChoice(cmp.Or(d.boxLabel(box), boxValue(box)), boxValue(box), isDisabled(box)))
		}
	default:
		o.Label, o.Optional = d.fieldLabel(field), !isRequired(field) && strings.Join(valuesOf(field), "") == ""
	}
	// A label may go on to name the current choice, as "Size: M" does.
	label, _, _ := strings.Cut(o.Label, ":")
	o.Label = core.Clip(cmp.Or(strings.Trim(label, " *"), o.Field, "Option"), core.MaxName)
	o.Field = cmp.Or(o.Field, o.Label)
	return o
}

func isRequired(field *node) bool {
	return hasAttr(field, "required") || attr(field, "aria-required") == "true" ||
		first(selfAndAncestors(field, 4), func(n *node) bool { return slices.Contains(strings.Fields(attr(n, "class")), "required") }) != nil
}

// valuesFor gives the state of the option's controls that stands for the choices. It fails if one is not on offer.
// Every box is named, so that one which the shop has ticked does not stay ticked unasked.
func (o option) valuesFor(chosen []shop.Choice) (fieldValues, bool) {
	var values []string
	for _, wanted := range chosen {
		i := slices.IndexFunc(o.Choices, func(c shop.Choice) bool { return fold(c.Label) == fold(wanted.Label) && c.Value == wanted.Value })
		if i < 0 {
			i = slices.IndexFunc(o.Choices, func(c shop.Choice) bool { return strings.EqualFold(c.Label, wanted.Label) })
		}
		switch {
		case takesText(o.controls[0]):
			values = append(values, wanted.Value)
		case i < 0 || o.Choices[i].SoldOut:
			return nil, false
		default:
			values = append(values, o.Choices[i].Value)
		}
	}
	field := o.controls[0]
	if !isBox(field) && !isDrawnChoice(field) {
		if len(values) == 0 && !o.Multiple {
			values = []string{""}
		}
		return fieldValues{field: values}, true
	}
	given := fieldValues{}
	for i, control := range o.controls {
		given[control] = nil
		if slices.Contains(values, o.Choices[i].Value) {
			given[control] = []string{o.Choices[i].Value}
		}
	}
	return given, true
}
