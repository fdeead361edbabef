package plainhtml

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"

	"golang.org/x/net/html"
)

type node = html.Node

// hiddenMark is the attribute of an element that the person cannot see, or that a reader has set aside.
const hiddenMark = "data-chaperone-hidden"

func attr(n *node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func has(n *node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func is(n *node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func tagged(tags ...string) func(*node) bool {
	return func(n *node) bool { return is(n, tags...) }
}

func isHeading(n *node) bool { return is(n, "h1", "h2", "h3", "h4", "h5", "h6") }

// isInline reports whether an element's text runs on with its neighbours' text.
func isInline(n *node) bool {
	return is(n, "a", "abbr", "b", "bdi", "data", "del", "em", "font", "i", "ins", "mark", "s", "small", "span", "strike", "strong", "sub", "sup", "u")
}

func hide(n *node) { n.Attr = append(n.Attr, html.Attribute{Key: hiddenMark}) }

func isMarkedHidden(n *node) bool { return has(n, hiddenMark) }

func isSeen(n *node) bool { return n != nil && closest(n, isMarkedHidden) == nil }

// elements yields all the elements below root, in the document's order.
func elements(root *node) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for n := range root.Descendants() {
			if n.Type == html.ElementNode && !yield(n) {
				return
			}
		}
	}
}

// seen yields the elements below root that are not hidden. An element that the caller hides is not entered.
func seen(root *node) iter.Seq[*node] {
	return func(yield func(*node) bool) { yieldSeen(root, yield) }
}

func yieldSeen(parent *node, yield func(*node) bool) bool {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode || isMarkedHidden(n) {
			continue
		}
		if !yield(n) || !isMarkedHidden(n) && !yieldSeen(n, yield) {
			return false
		}
	}
	return true
}

func first(nodes iter.Seq[*node], fits func(*node) bool) *node {
	for n := range nodes {
		if fits(n) {
			return n
		}
	}
	return nil
}

func every(nodes iter.Seq[*node], fits func(*node) bool) []*node {
	var found []*node
	for n := range nodes {
		if fits(n) {
			found = append(found, n)
		}
	}
	return found
}

// upFrom yields n and its ancestors, at most that many.
func upFrom(n *node, most int) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for at, count := n, 0; at != nil && count < most && yield(at); count++ {
			at = at.Parent
		}
	}
}

// closest gives n or its nearest ancestor that fits, or nil.
func closest(n *node, fits func(*node) bool) *node {
	for n != nil && !fits(n) {
		n = n.Parent
	}
	return n
}

func contains(outer, inner *node) bool {
	return closest(inner, func(n *node) bool { return n == outer }) != nil
}

func commonAncestor(a, b *node) *node {
	return closest(a, func(n *node) bool { return contains(n, b) })
}

// text gives what the person reads in an element, on one line. A long text is cut.
func text(n *node) string { return textWithout(n, func(*node) bool { return false }) }

// ownText leaves out the blocks inside an element.
func ownText(n *node) string {
	return textWithout(n, func(inner *node) bool { return !isInline(inner) })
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
	if is(n, "input") {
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

// hints gives the names that the page's author gave to an element, folded.
func hints(n *node) string {
	var names []string
	for _, a := range n.Attr {
		if a.Key == "id" || a.Key == "class" || a.Key == "name" || a.Key == "itemprop" {
			names = append(names, a.Val)
		}
	}
	return foldName(strings.Join(names, " "))
}
