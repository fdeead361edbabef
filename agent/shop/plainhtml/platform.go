// Package plainhtml is the platform of shops that offer nothing but their pages: a search form, products with an
// add-to-cart form, and a cart. It knows patterns of markup and the words of the main European languages, and no shop
// by name. Where it is not sure of a control it uses none, and it never sends a checkout's form.
//
// Start at platform.go. Search, Add and Update have a file each, and get their pages through tab.go. Pages are read in
// Go, by methods of a parsed document that need no browser: landmarks.go tells a shop from other pages, and results.go,
// product.go and cart.go read the three kinds of page. All the words that they look for are in vocabulary.go.
//
// It knows nothing of consent or the model.
package plainhtml

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"

	"chaperone/agent/shop"
)

// Source is the name under which the tools of this platform are shown.
const Source = "html"

// platform implements shop.Platform. It serves one call at a time.
type platform struct {
	tab
	// landmarks holds the few parts of the person's page that showed it to be a shop: its search and its ways to the cart.
	landmarks *document
	// cart is nil while the shop shows no link to it.
	cart *url.URL
	// addedFrom is the page of the product that was added last, or nil.
	addedFrom *url.URL
	// lastCart is the cart as it was read last, which is just before each change.
	lastCart *cartPage
	// expectsLines is set while the cart ought to hold something, so that an empty one is not believed at once.
	expectsLines bool
}

var cartPattern = strings.Join(regexp.MustCompile(`,\s*`).Split(cartNouns, -1), "|")

// Detect is a shop.Detector. A page is a shop's if it shows a cart or a button that adds to one, or if it has a
// search and says that a shop program wrote it.
func Detect(ctx context.Context, page shop.Page) (*shop.Shop, error) {
	d, err := readLandmarks(ctx, page)
	if d == nil {
		return nil, err
	}
	omitted, isShop := d.omittedTools()
	if !isShop {
		return nil, nil
	}
	return &shop.Shop{Source: Source, Omitted: omitted, Platform: &platform{tab: tab{Page: page}, landmarks: d, cart: d.cartAddress()}}, nil
}

// readLandmarks gives nil for a page in which nothing speaks of a cart.
func readLandmarks(ctx context.Context, page shop.Page) (*document, error) {
	var shot *snapshot
	if err := page.Run(ctx, script, "landmarks", &shot, cartPattern); err != nil || shot == nil {
		return nil, err
	}
	d, err := parse(shot.Address, `<base href="`+html.EscapeString(shot.Base)+`">`+shot.HTML)
	if err == nil {
		d.charset = shot.Charset
	}
	return d, err
}

// omittedTools reports whether the page is a shop's, and names the tools that cannot be offered on it.
func (d *document) omittedTools() (names []string, isShop bool) {
	hasSearch := d.searchField() != nil
	sells := first(visible(d.root), func(n *node) bool { return isButton(n) && addWords.inText(caption(n)) }) != nil
	isShop = d.cartAddress() != nil || sells || hasSearch && (d.showsEmptyCart() || d.namesShopProgram())
	if !hasSearch {
		names = append(names, shop.SearchProducts)
	}
	return names, isShop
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
	reader := pageReader[*productPage]{read: (*document).productPage, isComplete: (*productPage).isComplete}
	return reader.from(ctx, &p.tab, shop.Request{URL: address.String()})
}

// variantPages is the Data of a product whose variants have pages of their own, by each variant's id. Any other
// product's Data is its *productPage.
type variantPages map[string]*productPage

// withVariantPages reads each variant's page, so that the variants can be chosen as options.
func (p *platform) withVariantPages(ctx context.Context, product shop.Product, links []variantLink) (shop.Product, error) {
	const most = 24
	product.Note = describeVariants(links)
	if len(links) > most {
		return product, nil
	}
	pages := variantPages{}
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
		d, err := p.pageWithHeader(ctx)
		if err != nil {
			return shop.Cart{}, err
		}
		p.cart = d.cartAddress()
		if p.cart == nil && d.showsEmptyCart() {
			return shop.Cart{}, nil
		}
		if p.cart == nil {
			return shop.Cart{}, shop.ErrNoCartShown
		}
	}
	// A cart that a script draws comes from the server as an empty one.
	page, err := pageReader[*cartPage]{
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

// pageWithHeader gives a page in which to look for a link to the cart. The person's own page is never fetched again,
// since it may be a checkout's step that orders when it is opened.
func (p *platform) pageWithHeader(ctx context.Context) (*document, error) {
	if p.addedFrom != nil {
		return p.fetch(ctx, shop.Request{URL: p.addedFrom.String()})
	}
	d, err := readLandmarks(ctx, p.Page)
	return cmp.Or(d, p.landmarks), err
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
