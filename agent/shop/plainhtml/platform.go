// Package plainhtml is the platform of shops that offer nothing but their pages: a search form, products with an
// add-to-cart form, and a cart. It knows patterns of markup and the words of the main European languages, and no shop
// by name. Where it is not sure of a control it uses none, and it never sends a checkout's form.
//
// Pages are read in Go, by functions of a parsed document that need no browser. It knows nothing of consent or the model.
package plainhtml

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/shop"
)

// Source is the name under which the tools of this platform are shown.
const Source = "html"

// platform serves one call at a time.
type platform struct {
	tab
	// landmarks are the parts of the person's page that showed it to be a shop.
	landmarks *document
	// cart is nil while the shop shows no link to it.
	cart *url.URL
	// lastCart is the cart as it was read last, which is just before each change.
	lastCart *cartPage
	// expectsLines is set while the cart ought to hold something, so that an empty one is not believed at once.
	expectsLines bool
}

var cartPattern = strings.Join(regexp.MustCompile(`,\s*`).Split(cartNouns, -1), "|")

// Detect is a shop.Detector. A page is a shop's if it shows a cart or a button that adds to one, or if it has a
// search and says that a shop program wrote it.
func Detect(ctx context.Context, page shop.Page) (*shop.Shop, error) {
	var shot *snapshot
	if err := page.Run(ctx, script, "landmarks", &shot, cartPattern); err != nil || shot == nil {
		return nil, err
	}
	d, err := parse(shot.Address, `<base href="`+html.EscapeString(shot.Base)+`">`+shot.HTML)
	if err != nil {
		return nil, err
	}
	d.charset = shot.Charset
	without, isShop := d.unsureTools()
	if !isShop {
		return nil, nil
	}
	return &shop.Shop{Source: Source, Without: without, Platform: &platform{tab: tab{Page: page}, landmarks: d, cart: d.cartAddress()}}, nil
}

// unsureTools names the tools for which the page shows no landmark.
func (d *document) unsureTools() (names []string, isShop bool) {
	hasSearch := d.searchField() != nil
	sells := first(seen(d.root), func(n *node) bool { return isButton(n) && addWords.saidBy(caption(n)) }) != nil
	isShop = d.cartAddress() != nil || sells || hasSearch && (d.showsEmptyCart() || d.namesShopProgram())
	if !hasSearch {
		names = append(names, shop.SearchProducts)
	}
	return names, isShop
}

// Search tries the query as it is, then without plurals, and then word by word, since many shops search literally.
func (p *platform) Search(ctx context.Context, query string) ([]shop.Product, error) {
	const mostTries = 4
	var singulars, stems []string
	for _, word := range shop.SearchWords(query) {
		forms := shop.WordForms(word)
		singulars, stems = append(singulars, forms[0]), append(stems, forms[len(forms)-1])
	}
	whole := strings.Join(singulars, " ")
	slices.Reverse(singulars) // In English the last word is the one that names the thing.
	var tried []string
	for _, term := range slices.Concat([]string{query, whole}, singulars, stems) {
		if term == "" || len(tried) == mostTries || slices.Contains(tried, strings.ToLower(term)) {
			continue
		}
		tried = append(tried, strings.ToLower(term))
		if found, err := p.search(ctx, term, len(tried) == 1); err != nil || len(found) > 0 {
			return found, err
		}
	}
	return nil, nil
}

// search looks at results that a script draws only if it is to be thorough, since that takes a while.
func (p *platform) search(ctx context.Context, query string, isThorough bool) ([]shop.Product, error) {
	field := p.landmarks.searchField()
	form := p.landmarks.formOf(field)
	if form == nil || attr(field, "name") == "" {
		return p.searchByScript(ctx, query)
	}
	request, err := p.landmarks.submit(form, first(elements(form), isSubmit), entries{field: {query}})
	if err != nil {
		return nil, fmt.Errorf("the shop's search cannot be used: %w", err)
	}
	return reader[[]shop.Product]{
		read:       func(d *document) ([]shop.Product, error) { return d.results(query), nil },
		isComplete: func(found []shop.Product) bool { return len(found) > 0 || !isThorough },
	}.from(ctx, &p.tab, request)
}

// searchByScript serves a search field that has no form.
func (p *platform) searchByScript(ctx context.Context, query string) ([]shop.Product, error) {
	if !onlyReads(p.landmarks.address) {
		return nil, errNoFrame
	}
	defer p.closeFrame(ctx)
	d, err := p.open(ctx, p.landmarks.address.String())
	if err != nil {
		return nil, err
	}
	for _, step := range [][]any{{"set", []string{query}, false}, {"pressEnter"}} {
		field := d.searchField()
		if field == nil {
			return nil, errNeedsScript
		}
		if d, err = p.use(ctx, step[0].(string), field, step[1:]...); err != nil {
			return nil, err
		}
	}
	if *d.address == *p.landmarks.address {
		return nil, errors.New("the shop's search led to no page of results. Use read_page and open_page instead")
	}
	return d.results(query), nil
}

func (p *platform) Product(ctx context.Context, idOrAddress string) (shop.Product, error) {
	page, err := p.productPage(ctx, idOrAddress)
	if err != nil {
		return shop.Product{}, err
	}
	product := page.Product
	product.Data = page
	links := page.variantLinks()
	switch {
	case len(links) > 0 && page.button == nil:
		return p.withVariantPages(ctx, product, links)
	case len(links) > 0:
		product.Note = describeVariants(links)
	}
	if !product.SoldOut {
		product.Note = cmp.Or(page.obstacle, product.Note)
	}
	return product, nil
}

// productPage opens only an address of this shop that does not act, since reading a product needs no consent.
func (p *platform) productPage(ctx context.Context, idOrAddress string) (*productPage, error) {
	address := p.landmarks.resolve(idOrAddress)
	if !onlyReads(address) {
		return nil, errNoProduct
	}
	return reader[*productPage]{read: (*document).productPage, isComplete: (*productPage).isComplete}.from(ctx, &p.tab, shop.Request{URL: address.String()})
}

func (p *platform) withVariantPages(ctx context.Context, product shop.Product, links []variantLink) (shop.Product, error) {
	const most = 24
	product.Note = describeVariants(links)
	if len(links) > most {
		return product, nil
	}
	pages := map[string]*productPage{}
	var inOrder []*productPage
	for _, link := range links {
		page, err := p.productPage(ctx, link.address.String())
		if err != nil {
			return shop.Product{}, fmt.Errorf("the variant %s cannot be read: %w", link.label, err)
		}
		pages[page.ID], inOrder = page, append(inOrder, page)
	}
	if varied, ok := withVariants(product, links, inOrder); ok {
		varied.Data, varied.Note = pages, ""
		return varied, nil
	}
	return product, nil
}

func (p *platform) Cart(ctx context.Context) (shop.Cart, error) {
	p.lastCart = &cartPage{}
	if p.cart == nil {
		if !onlyReads(p.landmarks.address) {
			return shop.Cart{}, errNoCart
		}
		d, err := p.fetch(ctx, shop.Request{URL: p.landmarks.address.String()})
		if err != nil {
			return shop.Cart{}, err
		}
		if p.cart = d.cartAddress(); p.cart == nil && d.showsEmptyCart() {
			return shop.Cart{}, nil
		}
		if p.cart == nil {
			return shop.Cart{}, shop.ErrNoCartShown
		}
	}
	// A cart that a script draws comes from the server as an empty one.
	page, err := reader[*cartPage]{
		read:       (*document).cartPage,
		isComplete: func(page *cartPage) bool { return page.Total != nil },
		isPatient:  p.expectsLines,
	}.from(ctx, &p.tab, shop.Request{URL: p.cart.String()})
	if err != nil {
		return shop.Cart{}, err
	}
	p.lastCart, p.expectsLines = page, len(page.Lines) > 0
	return page.Cart, nil
}

func (p *platform) CheckoutAddress(ctx context.Context) (string, error) {
	cart, err := p.Cart(ctx)
	if err != nil {
		return "", err
	}
	if len(cart.Lines) == 0 {
		return "", errors.New("the cart is empty")
	}
	return p.lastCart.checkoutAddress().String(), nil
}
