package plainhtml

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/shop"

	"golang.org/x/net/html"
)

// option is one of a product's options, with its controls: a list or a text field, or else one control for each choice.
type option struct {
	shop.Option
	controls []*node
}

// isChoiceGroup reports whether an element is a set of choices that is drawn without form fields, such as swatches.
func isChoiceGroup(n *node) bool {
	role := attr(n, "role")
	return (role == "radiogroup" || role == "listbox") && !is(n, "select") && first(elements(n), isBox) == nil && first(seen(n), isDrawnChoice) != nil
}

func isDrawnChoice(n *node) bool { return attr(n, "role") == "radio" || attr(n, "role") == "option" }

func takesText(n *node) bool { return isField(n) && !isBox(n) && !is(n, "select") }

// choosingNames are what code calls a set of choices.
var choosingNames = listed(`swatch*, size picker, size selector, color picker, colour picker, color selector, colour selector, variant picker, variant selector, sizes`)

// readOptions turns the fields that the person sees into options.
func (p *productPage) readOptions(fields []*node) {
	for _, group := range groupFields(fields) {
		o := p.readOption(group)
		switch {
		case inputType(group[0]) == "file" && o.Optional:
		case inputType(group[0]) == "file":
			p.obstacle = "It needs a file." + leaveToPerson
		case len(o.Choices) == 0 && !takesText(group[0]) && !o.Optional:
			// The choices may come once an earlier option is chosen. They are matched then.
			p.options = append(p.options, o)
		case len(o.Choices) > 0 || takesText(group[0]):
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
	return first(seen(p.area), func(n *node) bool {
		if isButton(n) && strings.Contains(hints(n), "upload") && isRequired(n) {
			return true
		}
		if !choosingNames.in(hints(n)) || first(seen(n), func(link *node) bool { return p.target(link) != nil }) != nil || p.target(n) != nil {
			return false
		}
		return !slices.ContainsFunc(fields, func(field *node) bool {
			return contains(n.Parent, field) || contains(field, n) || contains(field.Parent, n)
		})
	}) != nil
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
		o.Label, o.controls = d.fieldLabel(field), every(seen(field), isDrawnChoice)
		for _, control := range o.controls {
			label := cmp.Or(tooltip(control), text(control))
			o.Choices = append(o.Choices, newChoice(label, label, isDisabled(control)))
		}
	case is(field, "select"):
		o.Label, o.Multiple = d.fieldLabel(field), has(field, "multiple")
		for i, entry := range every(elements(field), tagged("option")) {
			label, value := text(entry), optionValue(entry)
			if isPrompt := value == "" || i == 0 && (promptWords.saidBy(label) || fold(label) == ""); isPrompt {
				o.Optional = value == "" && optionalWords.saidBy(label+" "+o.Label)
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
	return has(field, "required") || attr(field, "aria-required") == "true" ||
		first(upFrom(field, 4), func(n *node) bool { return slices.Contains(strings.Fields(attr(n, "class")), "required") }) != nil
}

func (d *document) fieldLabel(field *node) string {
	return cmp.Or(d.ownLabel(field), textBefore(field, []*node{field}), attr(field, "placeholder"))
}

// boxLabel also takes the text after a box, or else the row that it stands in.
func (d *document) boxLabel(box *node) string {
	label := d.ownLabel(box)
	if next := box.NextSibling; label == "" && next != nil && next.Type == html.TextNode {
		label = strings.TrimSpace(next.Data)
	}
	return cmp.Or(label, text(first(upFrom(box, 4), tagged("tr", "li"))))
}

// textBefore gives the short text that stands before a group of fields, such as a legend or a heading.
func textBefore(holder *node, fields []*node) string {
	const longest = 80
	// The first choice's own row or label begins the group.
	start := closest(fields[0], func(n *node) bool { return n == holder || n.Parent == holder })
	if start == holder && isBox(start) {
		start = cmp.Or(closest(start, tagged("label")), start)
	}
	for n := range upFrom(start, 5) {
		for before := n.PrevSibling; before != nil; before = before.PrevSibling {
			said := text(before)
			if before.Type == html.TextNode {
				said = strings.TrimSpace(before.Data)
			}
			switch {
			case isMarkedHidden(before) || fold(said) == "":
			case is(before, "h1") || isField(before) || first(seen(before), isField) != nil || len(said) > longest || len(pricesInText(before, said)) > 0:
				return ""
			default:
				return said
			}
		}
	}
	return ""
}

// remark is the end of a choice's text, in brackets or after a dash or a plus.
var remark = regexp.MustCompile(`^(.+?)\s*(?:\(\s*([^()]+?)\s*\)|\s[-:]\s([^-]+)|\s(\+.+))$`)

// newChoice parts a choice's name from a surcharge or a remark on its stock.
func newChoice(label, value string, isDisabled bool) shop.Choice {
	choice := shop.Choice{Label: core.Clip(label, core.MaxName), Value: value, SoldOut: isDisabled}
	if parts := remark.FindStringSubmatch(choice.Label); parts != nil {
		switch said := parts[2] + parts[3] + parts[4]; {
		case soldOutWords.saidBy(said):
			choice.Label, choice.SoldOut = parts[1], true
		case len(pricesInText(nil, said)) > 0 || stockWords.saidBy(said):
			choice.Label, choice.Note = parts[1], said
		}
	} else if prices := pricesInText(nil, choice.Label); len(prices) == 1 && prices[0].after == "" && fold(prices[0].before) != "" {
		choice.Label, choice.Note = strings.TrimSpace(prices[0].before), choice.Label[len(prices[0].before):]
	}
	return choice
}

// entriesFor gives the state of the option's controls that stands for the choices. It fails if one is not on offer.
// Every box is named, so that one which the shop has ticked does not stay ticked unasked.
func (o option) entriesFor(chosen []shop.Choice) (entries, bool) {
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
		return entries{field: values}, true
	}
	given := entries{}
	for i, control := range o.controls {
		given[control] = nil
		if slices.Contains(values, o.Choices[i].Value) {
			given[control] = []string{o.Choices[i].Value}
		}
	}
	return given, true
}
