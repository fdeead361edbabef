package plainhtml

import (
	"iter"
	"slices"

	"golang.org/x/net/html"
)

type node = html.Node

// hiddenMark is the attribute of an element that the person cannot see, or that is no part of what is being read.
const hiddenMark = "data-chaperone-hidden"

func attr(n *node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasAttr(n *node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func isTag(n *node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func tagged(tags ...string) func(*node) bool {
	return func(n *node) bool { return isTag(n, tags...) }
}

func isHeading(n *node) bool { return isTag(n, "h1", "h2", "h3", "h4", "h5", "h6") }

// isInline reports whether an element's text runs on with its neighbours' text.
func isInline(n *node) bool {
	return isTag(n, "a", "abbr", "b", "bdi", "data", "del", "em", "font", "i", "ins", "mark", "s", "small", "span", "strike", "strong", "sub", "sup", "u")
}

func hide(n *node) { n.Attr = append(n.Attr, html.Attribute{Key: hiddenMark}) }

func isMarkedHidden(n *node) bool { return hasAttr(n, hiddenMark) }

func isVisible(n *node) bool { return n != nil && !isWithin(n, isMarkedHidden) }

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

// visible yields the elements below root that are not hidden. An element that the caller hides is not entered.
func visible(root *node) iter.Seq[*node] {
	return func(yield func(*node) bool) { yieldVisible(root, yield) }
}

func yieldVisible(parent *node, yield func(*node) bool) bool {
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode || isMarkedHidden(n) {
			continue
		}
		if !yield(n) || !isMarkedHidden(n) && !yieldVisible(n, yield) {
			return false
		}
	}
	return true
}

// showsAny reports whether a visible element below root fits, and holdsAny whether any does, hidden or not.
func showsAny(root *node, fits func(*node) bool) bool { return first(visible(root), fits) != nil }

func holdsAny(root *node, fits func(*node) bool) bool { return first(elements(root), fits) != nil }

// isWithin reports whether n or one of its ancestors fits.
func isWithin(n *node, fits func(*node) bool) bool { return closest(n, fits) != nil }

func first(nodes iter.Seq[*node], fits func(*node) bool) *node {
	for n := range nodes {
		if fits(n) {
			return n
		}
	}
	return nil
}

func allThatFit(nodes iter.Seq[*node], fits func(*node) bool) []*node {
	var found []*node
	for n := range nodes {
		if fits(n) {
			found = append(found, n)
		}
	}
	return found
}

// selfAndAncestors yields n and its ancestors, at most that many.
func selfAndAncestors(n *node, most int) iter.Seq[*node] {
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
