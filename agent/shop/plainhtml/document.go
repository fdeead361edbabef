package plainhtml

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"

	"golang.org/x/net/html"
)

// document is a parsed page. Reading it hides the parts that are in the way, so each document serves one purpose only.
type document struct {
	root          *node
	address, base *url.URL
	// charset is the encoding in which the page's forms are sent. It is empty for UTF-8.
	charset string

	byID map[string]*node
	// labels gives the label element for a control's id.
	labels map[string]*node
	// controls gives a form's fields and buttons, the hidden ones too. formBefore is for forms in tables: see indexForms.
	controls   map[*node][]*node
	formBefore map[*node]*node
	// structured holds the page's JSON-LD.
	structured []string
	hasScripts bool
}

// parse reads HTML as a server sent it, or as the frame's script wrote it out.
func parse(address, source string) (*document, error) {
	at, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, fmt.Errorf("the shop's page cannot be read: %w", err)
	}
	d := &document{root: root, address: at, base: at, byID: map[string]*node{}, labels: map[string]*node{}}
	isLaidOut := hasAttr(first(elements(root), tagged("html")), layoutMark)
	for n := range elements(root) {
		d.index(n)
		if isNeverText(n) || !isLaidOut && looksHidden(n) {
			hide(n)
		}
	}
	d.indexForms()
	for n := range visible(root) {
		joinCents(n)
	}
	return d, nil
}

func (d *document) index(n *node) {
	if id := attr(n, "id"); id != "" && d.byID[id] == nil {
		d.byID[id] = n
	}
	switch {
	case isTag(n, "label") && attr(n, "for") != "":
		d.labels[attr(n, "for")] = cmp.Or(d.labels[attr(n, "for")], n)
	case isTag(n, "base") && hasAttr(n, "href"):
		d.base = cmp.Or(d.resolve(attr(n, "href")), d.base)
	case isTag(n, "script") && attr(n, "type") == "application/ld+json" && n.FirstChild != nil:
		d.structured = append(d.structured, n.FirstChild.Data)
	case isTag(n, "script"):
		d.hasScripts = true
	}
}

func isNeverText(n *node) bool {
	isIcon := isTag(n, "i", "span") && strings.Contains(attr(n, "class"), "material-")
	return isIcon || isTag(n, "head", "script", "style", "template", "noscript", "svg", "iframe") || isTag(n, "input") && inputType(n) == "hidden"
}

var (
	hidingStyle = regexp.MustCompile(`(?i)display: *none|visibility: *hidden|(?:left|top): *-\d{4}`)
	// shownWhenWide is a class that undoes "d-none" or "hidden" on a desktop's screen.
	shownWhenWide = regexp.MustCompile(`\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|inline|table|grid)`)
)

// looksHidden judges from the markup alone, for a page that no browser has laid out.
func looksHidden(n *node) bool {
	classes := strings.Fields(attr(n, "class"))
	byClass := slices.Contains(classes, "hidden") || slices.Contains(classes, "d-none") || slices.Contains(classes, "no-display")
	return hasAttr(n, "hidden") || hasAttr(n, "style") && hidingStyle.MatchString(attr(n, "style")) ||
		byClass && !shownWhenWide.MatchString(attr(n, "class"))
}

// resolve gives the address that a reference means. It gives nil if that is on another origin, or is no page.
func (d *document) resolve(reference string) *url.URL {
	reference = strings.TrimSpace(reference)
	to, err := d.base.Parse(reference)
	if err != nil || strings.HasPrefix(reference, "#") || to.Scheme != d.address.Scheme || to.Host != d.address.Host || to.User != nil {
		return nil
	}
	to.Fragment = ""
	return to
}

var addressInHandler = regexp.MustCompile(`(?:location(?:\.href)? *= *|[lL]ocation\w*(?:\.assign)?\()['"]([^'"]+)['"]`)

// target gives the page that a link leads to, or a button that does nothing but go to one.
func (d *document) target(n *node) *url.URL {
	if found := addressInHandler.FindStringSubmatch(attr(n, "onclick")); found != nil {
		return d.resolve(found[1])
	}
	if isTag(n, "a") && attr(n, "href") != "" && !hasAttr(n, "data-method") && !hasAttr(n, "data-turbo-method") {
		return d.resolve(attr(n, "href"))
	}
	return nil
}

// onlyReads reports whether an address can be opened without changing anything.
func onlyReads(address *url.URL) bool {
	return address != nil && classify.Address(address, "").Class == core.Read
}

// mainHeading gives the heading that names the page, and not one that holds the shop's logo. It may be nil.
func (d *document) mainHeading() *node {
	headings := allThatFit(visible(d.root), func(n *node) bool { return isTag(n, "h1") && text(n) != "" })
	own := first(slices.Values(headings), func(n *node) bool {
		return !holdsAny(n, tagged("a")) && !isWithin(n, isSurrounding)
	})
	if own == nil && len(headings) > 0 {
		return headings[len(headings)-1]
	}
	return own
}

// isSurrounding reports whether an element is one of those around every page of a site.
func isSurrounding(n *node) bool {
	if isTag(n, "header", "footer") {
		return !isWithin(n, tagged("main", "article", "section", "form", "li"))
	}
	role, id := attr(n, "role"), attr(n, "id")
	return isTag(n, "nav") || role == "banner" || role == "contentinfo" || role == "navigation" || id == "header" || id == "footer"
}

// hideSurroundings hides the site's header, footer and menus, its suggestions of other products, and the parts that
// have one of the given names. It spares whatever holds the page's own content.
func (d *document) hideSurroundings(names phrases) {
	heading, main := d.mainHeading(), first(visible(d.root), tagged("main"))
	names = slices.Concat(surroundingNames, suggestionNames, names)
	for n := range visible(d.root) {
		// The content's own wrapper may be named after the column beside it.
		isPart := isSurrounding(n) || isTag(n, "div", "section", "aside", "ul", "form") && names.inNamesOf(n) && !contentNames.inNamesOf(n)
		if isPart && !contains(n, heading) && !contains(n, main) {
			hide(n)
		}
	}
}

// notices gives the errors and warnings that the page shows.
func (d *document) notices() string {
	var texts []string
	var last *node
	for n := range visible(d.root) {
		const longest = 400
		isInLast := last != nil && contains(last, n)
		if isInLast || isTag(n, "html", "body") || !noticeNames.inNamesOf(n) {
			continue
		}
		if said := strings.Trim(textWithout(n, isButton), "× "); said != "" && len(said) < longest && !slices.Contains(texts, said) {
			texts, last = append(texts, said), n
		}
	}
	return core.Clip(strings.Join(texts, " "), core.MaxSentence/4)
}
