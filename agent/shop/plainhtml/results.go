package plainhtml

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/shop"
)

// A tile is one product in a list: a link with its name, and a price near it.
type tile struct {
	element *node
	name    string
	address *url.URL
	// isTitled says that the markup marks the link as a product's, by a heading, a class or a picture.
	isTitled bool
}

// tiles finds the products that a part of a page lists, at most that many.
func (d *document) tiles(part *node, most int) []tile {
	const reach = 7
	var found []tile
	tried := map[*node]bool{}
	for _, price := range pricesIn(part) {
		for around := range selfAndAncestors(price.element, reach) {
			if tried[around] || isTag(around, "main", "body") {
				break
			}
			candidates := d.namedLinks(around)
			if len(candidates) == 0 {
				continue
			}
			// A link such as "plus shipping" is nearer to the price than the product's own.
			if !candidates[0].isTitled {
				if wider := d.titledLinkAround(around); wider != nil {
					candidates = []tile{*wider}
				}
			}
			tried[around] = true
			isNew := !slices.ContainsFunc(found, func(t tile) bool { return *t.address == *candidates[0].address })
			if len(candidates) == 1 && isNew {
				found = append(found, candidates[0])
			}
			break
		}
		if len(found) == most {
			break
		}
	}
	return found
}

// titledLinkAround looks a little further out for a product's link, but not as far as another product's prices.
func (d *document) titledLinkAround(n *node) *tile {
	for around := range selfAndAncestors(n.Parent, 4) {
		if isTag(around, "main", "body", "table", "tbody", "ul", "ol") || len(pricesIn(around)) > len(pricesIn(n))+1 {
			return nil
		}
		if links := d.namedLinks(around); len(links) > 0 && links[0].isTitled {
			if len(links) > 1 {
				return nil
			}
			return &links[0]
		}
	}
	return nil
}

// namedLinks gives the links in an element that could name a product, one for each address. It gives only those that
// are marked most plainly as a product's, and stops early in a long list.
func (d *document) namedLinks(element *node) []tile {
	const mostLinks = 24
	var links []*node
	if isTag(element, "a") {
		links = append(links, element)
	}
	for n := range visible(element) {
		if isTag(n, "a") {
			links = append(links, n)
		}
		if len(links) > mostLinks {
			break
		}
	}
	var best []tile
	mostSigns := 0
	for _, link := range links {
		to, name := d.target(link), linkName(link)
		if to == nil || name == "" {
			continue
		}
		hasPicture := slices.ContainsFunc(links, func(other *node) bool {
			return attr(other, "href") == attr(link, "href") && holdsAny(other, tagged("img"))
		})
		isTitle := first(selfAndAncestors(link, 3), isTitleElement) != nil || showsAny(link, isTitleElement)
		signs := countTrue(isTitle, hasPicture)
		if signs < mostSigns || !onlyReads(to) {
			continue
		}
		if signs > mostSigns {
			best, mostSigns = nil, signs
		}
		if !slices.ContainsFunc(best, func(t tile) bool { return *t.address == *to }) {
			best = append(best, tile{element, name, to, signs > 0})
		}
	}
	return best
}

func isTitleElement(n *node) bool { return isHeading(n) || titleNames.inNamesOf(n) }

// linkName gives the product's name that a link shows, or "" if it shows something else.
func linkName(link *node) string {
	title := cmp.Or(first(visible(link), isHeading), first(visible(link), isTitleElement), link)
	name := text(title)
	if prices := pricesInText(title, name); len(prices) > 0 {
		name = strings.TrimSpace(prices[0].before)
	}
	if shortened, isCut := strings.CutSuffix(name, "..."); isCut && strings.HasPrefix(attr(link, "title"), strings.TrimSpace(shortened)) {
		name = attr(link, "title")
	}
	isAction := addWords.inText(name) || len(name) < 25 && (otherListWords.inText(name) || removeWords.inText(name)) || namesCart(name)
	if isAction || fold(name) == "" || isButton(link) {
		return ""
	}
	return core.Clip(name, core.MaxName)
}

// results reads the page that a search led to. A shop may answer a single hit with that product's own page.
func (d *document) results(query string) []shop.Product {
	const most = 30
	d.hideSurroundings(sideNames)
	heading := d.mainHeading()
	var products []shop.Product
	for _, t := range d.tilesUnder(heading, most) {
		if contains(t.element, heading) && !t.isTitled {
			continue
		}
		product := shop.Product{ID: productID(t.address, query), Name: t.name}
		product.Price, product.RegularPrice = priceOf(t.element)
		_, product.SoldOut = stockIn(t.element)
		if product.Price != nil || t.isTitled {
			products = append(products, product)
		}
	}
	if len(products) == most || searchWords.inText(text(heading)) {
		return products
	}
	if page, err := d.productPage(); err == nil && (page.button != nil || page.isDeclared) {
		page.ID, page.Options = productID(d.address, query), nil
		return []shop.Product{page.Product}
	}
	return products
}

// tilesUnder gives the tiles that are nearest to a page's heading, which may be nil. Those further out are in columns
// beside the content. It gives none if the page says that nothing was found, since it may go on to suggest others.
func (d *document) tilesUnder(heading *node, most int) []tile {
	for around := cmp.Or(heading, d.root); around != nil; around = around.Parent {
		tiles := slices.DeleteFunc(d.tiles(around, most), func(t tile) bool { return !contains(around, t.element) })
		for n := range visible(around) {
			if len(tiles) > 0 && n == tiles[0].element {
				break
			}
			if noResultsWords.inText(ownText(n)) {
				return nil
			}
		}
		if len(tiles) > 0 {
			return tiles
		}
	}
	return nil
}

// productID is a product's address without the origin, and without the search that a shop may repeat in its links.
func productID(address *url.URL, query string) string {
	short := *address
	short.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), func(pair string) bool {
		name, value, _ := strings.Cut(pair, "=")
		value, _ = url.QueryUnescape(value)
		return query != "" && value == query && searchWords.inFolded(foldName(name))
	}), "&")
	return short.RequestURI()
}
