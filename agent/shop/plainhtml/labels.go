package plainhtml

import (
	"cmp"
	"regexp"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/shop"

	"golang.org/x/net/html"
)

// This file finds the words that name an option and its choices.

func (d *document) fieldLabel(field *node) string {
	return cmp.Or(d.ownLabel(field), textBefore(field, []*node{field}), attr(field, "placeholder"))
}

// boxLabel also takes the text after a box, or else the row that it stands in.
func (d *document) boxLabel(box *node) string {
	label := d.ownLabel(box)
	if next := box.NextSibling; label == "" && next != nil && next.Type == html.TextNode {
		label = strings.TrimSpace(next.Data)
	}
	return cmp.Or(label, text(first(selfAndAncestors(box, 4), tagged("tr", "li"))))
}

// textBefore gives the short text that stands before a group of fields, such as a legend or a heading.
func textBefore(holder *node, fields []*node) string {
	const longest = 80
	// The first choice's own row or label begins the group.
	start := closest(fields[0], func(n *node) bool { return n == holder || n.Parent == holder })
	if start == holder && isBox(start) {
		start = cmp.Or(closest(start, tagged("label")), start)
	}
	for n := range selfAndAncestors(start, 5) {
		for before := n.PrevSibling; before != nil; before = before.PrevSibling {
			said := text(before)
			if before.Type == html.TextNode {
				said = strings.TrimSpace(before.Data)
			}
			switch {
			case isMarkedHidden(before) || fold(said) == "":
			case isTag(before, "h1") || isField(before) || showsAny(before, isField) || len(said) > longest || len(pricesInText(before, said)) > 0:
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
		case soldOutWords.inText(said):
			choice.Label, choice.SoldOut = parts[1], true
		case len(pricesInText(nil, said)) > 0 || stockWords.inText(said):
			choice.Label, choice.Note = parts[1], said
		}
	} else if prices := pricesInText(nil, choice.Label); len(prices) == 1 && prices[0].after == "" && fold(prices[0].before) != "" {
		choice.Label, choice.Note = strings.TrimSpace(prices[0].before), choice.Label[len(prices[0].before):]
	}
	return choice
}
