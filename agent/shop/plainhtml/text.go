package plainhtml

import (
	"cmp"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"

	"golang.org/x/net/html"
)

// text gives what the person reads in an element, on one line. A long text is cut.
func text(n *node) string { return textWithout(n, func(*node) bool { return false }) }

// ownText leaves out the blocks inside an element.
func ownText(n *node) string {
	return textWithout(n, func(inner *node) bool { return !isInline(inner) })
}

// ownTextWithoutControls also leaves out the links and buttons inside it.
func ownTextWithoutControls(n *node) string {
	return textWithout(n, func(inner *node) bool { return !isInline(inner) || isPressable(inner) })
}

func textWithout(root *node, skip func(*node) bool) string {
	var b strings.Builder
	var write func(*node)
	write = func(parent *node) {
		for n := range parent.ChildNodes() {
			switch {
			case b.Len() > core.MaxSentence:
				return
			case n.Type == html.TextNode && strings.TrimSpace(n.Data) == "":
				b.WriteByte(' ')
			case n.Type == html.TextNode:
				b.WriteString(n.Data)
			case n.Type != html.ElementNode || isMarkedHidden(n) || skip(n):
			case isInline(n):
				write(n)
			default:
				b.WriteByte(' ')
				write(n)
				b.WriteByte(' ')
			}
		}
	}
	if root != nil {
		write(root)
	}
	return core.Clip(money.Tidy(b.String()), core.MaxSentence)
}

// caption gives what a button or a link says. One with only an icon says it in an attribute.
func caption(n *node) string {
	said := text(n)
	if isTag(n, "input") {
		said = cmp.Or(attr(n, "alt"), attr(n, "value"))
	}
	if fold(said) != "" {
		return said
	}
	if picture := first(elements(n), tagged("img")); picture != nil {
		said = attr(picture, "alt")
	}
	return cmp.Or(tooltip(n), said)
}

// tooltip also looks where Bootstrap moves a title to.
func tooltip(n *node) string {
	return cmp.Or(attr(n, "aria-label"), attr(n, "title"), attr(n, "data-bs-original-title"), attr(n, "data-original-title"))
}

// markupNames gives an element's id, classes, name and itemprop, folded. They often tell what it is for.
func markupNames(n *node) string {
	var names []string
	for _, a := range n.Attr {
		if a.Key == "id" || a.Key == "class" || a.Key == "name" || a.Key == "itemprop" {
			names = append(names, a.Val)
		}
	}
	return foldName(strings.Join(names, " "))
}
