package guide

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// listText matches what follows a verb of adding, up to the end of its sentence.
	listText = regexp.MustCompile(`\b(?:add|put|get (?:me|us)|buy|order|purchase|need|want|like)\b:?((?:[^.!?;]|\.\d)+)`)
	listMark = regexp.MustCompile(`,\s|\n|\b(?:and|plus)\b`)
	// listFiller matches the words around a product in a list, and notProduct a part that says something else.
	listFiller = regexp.MustCompile(`\b(?:to|in|into) (?:my|the) (?:cart|basket|trolley|bag)\b:?|^[\s*-]*(?:also |then )?(?:add|put|buy|order)\b`)
	notProduct = regexp.MustCompile(`^(?:$|\d+$|(?:in|size|please|thanks?|cheers|could|would|can you|but|with|for|then|it|them|that|have|check|pay|do|don't|so|as|i|my|under|at|send|ship|tell|not|if)\b|(?:one|some)$)`)
)

// listed gives the products that the words seem to name one after another, as in "a flask and two mugs".
func listed(words string) (products []string) {
	for _, sentence := range listText.FindAllStringSubmatch(words, -1) {
		for _, part := range listMark.Split(sentence[1], -1) {
			if product := strings.Trim(listFiller.ReplaceAllString(part, ""), " \t*-"); !notProduct.MatchString(product) {
				products = append(products, product)
			}
		}
	}
	return products
}

// listIsAdded reports whether at least as many products have been added as the task seems to name.
func (g *Guide) listIsAdded() bool {
	return len(added(g.calls)) >= max(1, len(g.products()))
}

// nextListed gives the first listed product that has been neither added nor searched for by itself, or "".
// A small model searches for all at once, adds the one that is found, and takes the others not to exist.
func (g *Guide) nextListed() string {
	products, searched := g.products(), map[string]bool{}
	for _, c := range g.calls {
		about := slices.DeleteFunc(slices.Clone(products), func(product string) bool {
			lastWord := product[strings.LastIndex(product, " ")+1:]
			return !strings.Contains(strings.ToLower(c.input), strings.TrimSuffix(lastWord, "s"))
		})
		if c.role() == searches && len(about) == 1 {
			searched[about[0]] = true
		}
	}
	for _, product := range products[min(len(added(g.calls)), len(products)):] {
		if !searched[product] {
			return product
		}
	}
	return ""
}

// products gives those that the task lists. A later message, such as an answer, is no list.
func (g *Guide) products() []string { return listed(strings.ToLower(g.said[0])) }
