//nolint:misspell // pages in other languages, and American names in code
package plainhtml

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/shop"
)

const origin = "http://shop.test"

func parsed(t testing.TB, source string) *document {
	t.Helper()
	d, err := parse(origin+"/here", "<!doctype html>"+source)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func expect(t *testing.T, name, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", name, got, want)
	}
}

func amount(m *core.Money) string {
	if m == nil {
		return "?"
	}
	return m.String()
}

// summary writes a product as "name, price, what else is known".
func summary(p shop.Product) string {
	parts := []string{p.Name, amount(p.Price)}
	if p.HighestPrice != nil {
		parts = append(parts, "to "+amount(p.HighestPrice))
	}
	if p.RegularPrice != nil {
		parts = append(parts, "was "+amount(p.RegularPrice))
	}
	if p.SoldOut {
		parts = append(parts, "sold out")
	}
	for _, o := range p.Options {
		choices, _ := json.Marshal(o.Choices)
		parts = append(parts, o.Label+map[bool]string{true: "?"}[o.Optional]+"="+strings.NewReplacer(`"`, "", "null", "text").Replace(string(choices)))
	}
	return strings.Join(parts, ", ")
}

func TestTheLinkToTheCartIsFound(t *testing.T) {
	for source, want := range map[string]string{
		`<a href="/basket">Basket</a>`:                                                                  "/basket",
		`<a href="/de/warenkorb/">Mein Warenkorb (2 Artikel) 24,00 €</a>`:                               "/de/warenkorb/",
		`<a href="/index.php?route=checkout/cart"><i class="fa fa-shopping-cart"></i></a>`:              "/index.php?route=checkout/cart",
		`<div class="header-cart"><a href="/s/7" aria-label="Panier"><svg></svg></a></div>`:             "/s/7",
		`<button onclick="window.location.href='/koszyk'">Twój koszyk</button>`:                         "/koszyk",
		`<a href="/cart/clear">Empty cart</a><a href="/cart/add?id=1">Cart</a><a href="/cart">Cart</a>`: "/cart",
		`<a href="/cart"><i class="material-icons">shopping_cart</i><span>0</span></a>`:                 "/cart",
		`<a href="/p/picnic-basket">Picnic basket</a>`:                                                  "",
		`<a href="/wiki/Shopping_cart">Shopping cart</a>`:                                               "",
		`<a href="/docs/cart">Cart</a>`:                                                                 "",
		`<a href="/carte">La carte</a>`:                                                                 "",
		`<a href="http://other.test/cart">Cart</a>`:                                                     "",
		`<a href="#cart" class="cart">Cart</a>`:                                                         "",
	} {
		got := ""
		if to := parsed(t, source).cartAddress(); to != nil {
			got = to.RequestURI()
		}
		expect(t, source, got, want)
	}
}

func TestOnlyToolsWithALandmarkAreOffered(t *testing.T) {
	const search = `<form action="/search"><input name="q" placeholder="Search"></form>`
	for source, want := range map[string]string{
		search + `<a href="/cart">Cart</a>`:                                  "true []",
		`<a href="/cart">Cart</a>`:                                           "true [search_products]",
		search + `<div class="blockcart">Panier (0)</div>`:                   "true []",
		search + `<button>Add to cart</button>`:                              "true []",
		search + `<button>Add comment</button>`:                              "false []",
		search + `<meta name="generator" content="A shopping cart program">`: "true []",
		search + `<meta name="generator" content="A blog program">`:          "false []",
	} {
		without, isShop := parsed(t, source).unsureTools()
		expect(t, source, fmt.Sprint(isShop, without), want)
	}
}

func TestTheSearchFormIsSentAsABrowserWould(t *testing.T) {
	for source, want := range map[string]string{
		`<form action="/find?x=1" role="search"><input type="hidden" name="in" value="all"><input type="search" name="s"></form>`:        "GET /find?in=all&s=gr%C3%BCn+tea ",
		`<form method="post" action="/suche"><input type="hidden" name="t" value="1"><input name="w" placeholder="Suchbegriff"></form>`:  "POST /suche t=1&w=gr%C3%BCn+tea",
		`<form action="/s"><select name="c"><option value="0">All<option>Tea</select><input name="keyword" aria-label="Buscar"></form>`:  "GET /s?c=0&keyword=gr%C3%BCn+tea ",
		`<form method="post" action="/newsletter"><input name="email" placeholder="E-mail"></form>`:                                      "",
		`<form method="post"><input name="q" placeholder="Search your order"><input type="email" name="mail"><button>Go</button></form>`: "",
	} {
		d, got := parsed(t, source), ""
		if field := d.searchField(); field != nil {
			request, err := d.submit(d.formOf(field), nil, entries{field: {"grün tea"}})
			if err != nil {
				t.Fatal(err)
			}
			got = request.Method + " " + strings.TrimPrefix(request.URL, origin) + " " + request.Body
		}
		expect(t, source, got, want)
	}
}

func TestResultsAreRead(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"tiles, without the header, the filters and the suggestions": {
			`<header><a href="/p/0">Gift card</a> €10</header><main><h1>Search</h1>
			<div class="filters"><a href="?p=1">€0 - €20</a></div>
			<ul><li><a href="/p/1?search=tea"><img></a><h2><a href="/p/1?search=tea">Green tea</a></h2><a href="/brand/2">Leaf</a><p><del>€9.00</del> <ins>€7.50</ins></p>
			<li><h2><a href="/p/2">Black tea</a></h2><p>€6.00 <small>€60.00 / kg</small></p><span>Sold out</span></ul>
			<section class="recently-viewed"><h3><a href="/p/3">Mug</a></h3>€4.00</section></main>`,
			"/p/1 Green tea, 7.50 EUR, was 9.00 EUR; /p/2 Black tea, 6.00 EUR, sold out"},
		"a link around the whole tile, and raised cents": {
			`<h1>Results</h1><a href="/a"><img><h3>Mat</h3><p>$<span>49</span><sup>99</sup></p></a><a href="/b"><img><h3>Tent</h3><p><span>1.299</span><sup>95</sup> €</p></a>`,
			"/a Mat, 49.99; /b Tent, 1299.95 EUR"},
		"a link about delivery beside the price": {
			`<h1>Suche</h1><div><a class="product-name" href="/a">Kanne</a><div><span>19,90 €</span> <a href="/versand">zzgl. Versand</a></div></div>
			<div><a class="product-name" href="/b">Sieb</a><div><span>UVP 5,00 €</span> <b>3,90 €</b> <a href="/versand">zzgl. Versand</a></div></div>`,
			"/a Kanne, 19.90 EUR; /b Sieb, 3.90 EUR"},
		"a table with links that add": {
			`<h1>Search</h1><table><tr><td><a href="/a">Nail</a><td>12<td>120,00 kr<td><a href="/?add-to-cart=1">Buy</a><tr><td><a href="/b">Screw</a><td>3<td>95,00 kr</table>`,
			"/a Nail, 120; /b Screw, 95"},
		"a single hit that the shop opens at once": {
			`<h1>Green tea</h1><p>€7.50</p><form method="post" action="/cart/add"><button>Add to cart</button></form><ul><li><h3><a href="/p/3">Mug</a></h3>€4.00</ul>`,
			"/here Green tea, 7.50 EUR"},
		"content that is named after its sidebar": {
			`<div id="left-column"><h3><a href="/x">Special</a></h3>€1.00</div><div id="content-wrapper" class="left-column"><h2>Results</h2><article><h3><a href="/a">Tea</a></h3>€2.00</article></div>`,
			"/a Tea, 2.00 EUR"},
		"a column of an unknown name beside the content": {
			`<div class="a"><h3><a href="/x">Special</a></h3>€1.00</div><div><h1>Search</h1><div><h3><a href="/a">Tea</a></h3><b class="basePrice">€2.00</b></div></div>`,
			"/a Tea, 2.00 EUR"},
		"nothing found, and others suggested": {`<h1>Search</h1><p>No results for tea.</p><div><h3><a href="/x">Mug</a></h3>€1.00</div>`, ""},
		"nothing found":                       {`<h1>Search</h1><p>No results. Delivery is free over €50, see <a href="/terms">our terms</a>.</p>`, ""},
	} {
		var got []string
		for _, product := range parsed(t, c.source).results("tea") {
			got = append(got, product.ID+" "+summary(product))
		}
		expect(t, name, strings.Join(got, "; "), c.want)
	}
}

func addForm(fields string) string {
	return `<h1>Shirt</h1><p>€20.00</p><form method="post" action="/cart/add">` + fields + `<button>Add to cart</button></form>`
}

func TestProductsAreRead(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"JSON-LD in a graph, beside another product": {
			`<script type="application/ld+json">{"@graph":[{"@type":"Product","name":"Mug"},{"@type":["Product"],"name":"Tea &amp; tin",
			"offers":{"@type":"AggregateOffer","lowPrice":"7.5","highPrice":12,"priceCurrency":"CAD"}}]}</script><h1>Tea &amp; tin</h1><p>$7.50</p>`,
			"Tea & tin, 7.50 CAD, to 12.00 CAD"},
		"a declared price that the page does not show": {
			`<script type="application/ld+json">{"@type":"Product","name":"Tea","offers":[{"price":10,"priceCurrency":"USD"}]}</script><h1>Tea</h1><p>$12.00</p>`,
			"Tea, 12.00 USD"},
		"microdata": {
			`<div itemscope itemtype="https://schema.org/Product"><p itemprop="brand" itemscope><b itemprop="name">Leaf</b></p><h1 itemprop="name">Tea</h1>
			<div itemprop="offers" itemscope><meta itemprop="price" content="1250.00"><meta itemprop="priceCurrency" content="SEK"><link itemprop="availability" href="https://schema.org/OutOfStock"></div></div>`,
			"Tea, 1250.00 SEK, sold out"},
		"broken JSON-LD, and a logo in a heading": {
			`<script type="application/ld+json">{"@type":</script><h1><a href="/">Shop</a></h1><div><h1>Tea</h1><p>You save €2.00</p><span class="old-price">€9.00</span> <span>€7.00</span></div>`,
			"Tea, 7.00 EUR, was 9.00 EUR"},
		"a list with a prompt, surcharges and stock": {
			addForm(`<label>Size * <select name="s"><option value="0">-- Please choose --<option value="1">S<option value="2">M (+€2.00)<option value="3" disabled>L<option value="4">XL - sold out</select></label>`),
			"Shirt, 20.00 EUR, Size=[S,M (+€2.00),L (sold out),XL (sold out)]"},
		"radios under a label that names the current choice": {
			addForm(`<div><span>Couleur : Blanc</span><ul><li><label aria-label="Blanc"><input type="radio" name="g[2]" value="8" checked></label><li><label><input type="radio" name="g[2]" value="9">Noir</label></ul></div>`),
			"Shirt, 20.00 EUR, Couleur=[Blanc,Noir]"},
		"hidden radios with labels that are seen": {
			addForm(`<fieldset><legend>Fit</legend><input hidden type="radio" id="a" name="f" value="1"><label for="a">Slim</label><input hidden type="radio" id="b" name="f" value="2"><label for="b">Loose</label></fieldset>`),
			"Shirt, 20.00 EUR, Fit=[Slim,Loose]"},
		"radios in a table": {
			addForm(`<table><tr><td>Short<td>€20.00<td><input type="radio" name="variant" value="a" checked><tr><td>Long<td>€25.00<td><input type="radio" name="variant" value="b"></table>`),
			"Shirt, 20.00 EUR, variant=[Short (€20.00),Long (€25.00)]"},
		"extras, text, and fields that nobody sees": {
			addForm(`<label><input type="checkbox" name="wrap" checked> Gift wrap (+€3.00)</label><label>Print <input name="p"></label><label>Name <input name="n" required></label>
			<input name="website" style="display:none"><p class="hp-field"><input name="url"></p><label>Qty <input name="qty" value="1"></label>`),
			"Shirt, 20.00 EUR, Gift wrap?=[Yes (+€3.00),No], Print?=text, Name=text"},
		"surcharges before the price": {
			`<h1>Shirt</h1><form><div><select aria-label="Fit"><option>Slim<option>Wide (+€5.00)</select> </div><label><input type="checkbox">Box +€2.00</label><p>€20.00</p><button>Add to cart</button></form>`,
			"Shirt, 20.00 EUR, Fit=[Slim,Wide (+€5.00)], Box?=[Yes (+€2.00),No]"},
		"drawn choices": {
			addForm(`<div role="listbox" aria-label="Size"><div role="option" aria-label="S"></div><div role="option" aria-disabled="true">M</div></div>`),
			"Shirt, 20.00 EUR, Size=[S,M (sold out)]"},
	} {
		page, err := parsed(t, c.source).productPage()
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		expect(t, name, summary(page.Product), c.want)
	}
}

// itemOf makes the choices that are given as labels by their options' labels.
func itemOf(page *productPage, quantity int, wanted map[string]string) shop.Item {
	item := shop.Item{Product: page.Product, Quantity: quantity}
	for _, o := range page.Options {
		for _, choice := range o.Choices {
			if choice.Label == wanted[o.Label] {
				item.Chosen = append(item.Chosen, shop.Chosen{Option: o, Choice: choice})
			}
		}
	}
	return item
}

func told(request shop.Request, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.TrimSpace(request.Method + " " + strings.TrimPrefix(request.URL, origin) + " " + request.Body)
}

func TestOnlyAPlainAddButtonIsUsed(t *testing.T) {
	const shirt, none = `<h1>Shirt</h1><p>€20.00</p>`, "left to the person"
	size := `<label>Size <select name="s"><option value="1" selected>S<option value="2">M</select></label>`
	for name, c := range map[string]struct{ source, want string }{
		"token, option, quantity and the button's value": {
			shirt + `<form method="post" action="/add"><input type="hidden" name="t" value="k 1">` + size + `<input type="number" name="qty"><button name="w">Add to wish list</button><button name="id" value="7">In den Warenkorb</button></form>`,
			"POST /add t=k+1&s=2&qty=2&id=7"},
		"a ticked extra is not bought, and a trap stays empty": {
			addForm(`<label><input type="checkbox" name="cover" checked>Insurance</label><input name="url" hidden>`), "POST /cart/add url="},
		"icons, of which one is titled": {
			shirt + `<form method="post"><button formaction="/wish"></button><button formaction="/c/put" title="Ajouter au panier"></button></form>`, "POST /c/put"},
		"a picture as the button, in a form between a table's rows": {
			shirt + `<table><form method="post" action="/put"><tr><td>` + size + `<td><input type="image" alt="Add to Cart"></tr></form></table>`, "POST /put s=2&x=1&y=1"},
		"an unknown language, with a telling address": {shirt + `<form method="post" action="/cart/add"><button>Pievienot grozam</button></form>`, "POST /cart/add"},
		"a link":                            {shirt + `<a href="/?add-to-cart=3">Add to basket</a>`, "GET /?add-to-cart=3"},
		"a form that only a script sends":   {shirt + `<form><input type="hidden" name="id" value="1"><button>Add to cart</button></form>`, errNeedsScript.Error()},
		"a form to another site":            {shirt + `<form method="post" action="http://other.test/add"><button>Add to cart</button></form>`, errNeedsScript.Error()},
		"an option that a script switches":  {`<div>` + shirt + `<form>` + size + `</form><form method="post" action="/add"><button>Add to cart</button></form></div>`, errNeedsScript.Error()},
		"a form that orders":                {shirt + `<form method="post" action="/checkout/finish"><button>Add to cart</button></form>`, errMayOrder.Error()},
		"a form that takes a card":          {addForm(`<input name="c" autocomplete="cc-number">`), errMayOrder.Error()},
		"more than the field allows":        {addForm(`<input type="number" name="qty" max="1">`), "the shop sells at most 1 of this"},
		"buy now":                           {shirt + `<form method="post" action="/cart/add"><button>Buy now</button></form>`, none},
		"unnamed buttons":                   {shirt + `<form method="post" action="/cart/add"><button></button><button></button></form>`, none},
		"a stock alert in the form's place": {shirt + `<form method="post" action="/alert" class="add-to-basket"><button>Tell me</button></form>`, none},
		"only another product's button": {
			shirt + `<ul><li><div><h3><a href="/mug">Mug</a></h3>€4.00</div><form method="post" action="/add/9"><button>Add to cart</button></form></ul>`, none},
		"two buttons that differ": {
			shirt + `<form method="post" action="/add/1"><button>Add to cart</button></form><form method="post" action="/add/2"><button>Add to cart</button></form>`, none},
		"swatches that cannot be read": {addForm(`<div class="swatches"><span class="on">S</span><span>M</span></div><input type="hidden" name="v" value="1">`), none},
		"a file":                       {addForm(`<label>Photo <input type="file" name="f" required></label>`), none},
	} {
		page, err := parsed(t, c.source).productPage()
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := none
		if page.obstacle == "" {
			got = told(page.plainRequest(itemOf(page, 2, map[string]string{"Size": "M"})))
		}
		expect(t, name, got, c.want)
	}
}

func TestVariantPagesBecomeOptions(t *testing.T) {
	variant := func(price, size string) *productPage {
		page, _ := parsed(t, `<h1>Shirt</h1><p>`+price+`</p><table><tr><th>Brand<td>Loom<tr><th>SKU<td>`+price+size+`x<tr><th>Cut<td>`+size+`</table>`).productPage()
		return page
	}
	for name, c := range map[string]struct{ labels, cuts, want string }{
		"by their details": {"Shirt|Shirt", "Slim|Wide", "Shirt, 20.00 EUR, to 25.00 EUR, Cut=[Slim,Wide]"},
		"by their links":   {"Shirt, red|Shirt (blue)", "Slim|Slim", "Shirt, 20.00 EUR, to 25.00 EUR, Variant=[red,blue]"},
		"not at all":       {"Shirt|Shirt", "Slim|Slim", "Shirt, 20.00 EUR"},
	} {
		labels, cuts := strings.Split(c.labels, "|"), strings.Split(c.cuts, "|")
		parent, _ := parsed(t, fmt.Sprintf(`<div><h1>Shirt</h1><p>€20.00</p><a href="/brand">Loom</a><h2>Variants:</h2><a href="/1">%s</a><br><a href="/2">%s</a></div>`, labels[0], labels[1])).productPage()
		product, _ := withVariants(parent.Product, parent.variantLinks(), []*productPage{variant("€20.00", cuts[0]), variant("€25.00", cuts[1])})
		expect(t, name, summary(product), c.want)
	}
}

func cartSummary(cart shop.Cart) string {
	var parts []string
	for _, line := range cart.Lines {
		said := fmt.Sprintf("%d %s %s", line.Quantity, line.Name, amount(line.Price))
		for _, label := range slices.Sorted(maps.Keys(line.Options)) {
			said += " " + label + "=" + line.Options[label]
		}
		parts = append(parts, said)
	}
	for _, charge := range cart.Charges {
		parts = append(parts, charge.Name+" "+amount(charge.Price))
	}
	return strings.Join(append(parts, "total "+amount(cart.Total)), "; ")
}

func TestCartsAreReadAndChanged(t *testing.T) {
	script, none := errNeedsScript.Error(), errNoEdit.Error()
	for name, c := range map[string]struct{ source, cart, update, remove, checkout string }{
		"a table of text": {
			`<h1>Basket</h1><table><tr><th>Product<th>Quantity<th>Price<tr><td>Rain jacket<td>2<td>€240.00<tr><th>Total<td>2<td>€240.00</table><a href="/checkout">Proceed to checkout</a>`,
			"2 Rain jacket 240.00 EUR; total 240.00 EUR", none, none, "/checkout"},
		"one form whose first buttons empty the cart and check out": {
			`<header><div class="minicart">1 × Tea €5.00</div></header><h1>Cart</h1><form method="post" action="/cart/save"><button name="do" value="clear">Empty cart</button><button name="do" value="next">Checkout</button><table>
			<tbody><tr><td><a href="/tea">Tea</a><dl><dt>Size<dd>Large</dl><td>€5.00<td><input name="qty[]" value="2"><input type="hidden" name="id[]" value="a"><td>€10.00<tr><td><a href="/cart/remove/a">Remove item</a></tbody>
			<tbody><tr><td><a href="/mug">Mug</a><td>€4.00<td><input name="qty[]" value="1"><input type="hidden" name="id[]" value="b"><td>€4.00<tr><td><a href="/cart/remove/b">Remove item</a></tbody></table>
			<button name="do" value="update">Update cart</button></form><dl><dt>Subtotal<dd>€14.00<dt>Shipping<dd>€4.90<dt>Total<dd>€18.90</dl>
			<div><h3><a href="/pot">Pot</a></h3>€30.00<form action="/cart/add"><input name="qty" value="1"><button>Add to cart</button></form></div>`,
			"2 Tea 10.00 EUR Size=Large; 1 Mug 4.00 EUR; Shipping 4.90 EUR; total 18.90 EUR",
			"POST /cart/save qty%5B%5D=3&id%5B%5D=a&qty%5B%5D=1&id%5B%5D=b&do=update", "GET /cart/remove/a", "/here"},
		"a form for each control, and a tax that is included": {
			`<h1>Warenkorb</h1><div class="line"><a class="label" href="/k">Kanne</a><div>Farbe: <b>Rot</b></div><div><div>Anzahl</div><form method="post" action="/line/1"><button type="button">-</button><input type="number" name="quantity" value="2"></form></div>
			<div>39,80 €*</div><form method="post" action="/line/1/delete"><button title="Entfernen"></button></form></div>
			<aside><div><span>Gesamtsumme</span><span>39,80 €</span></div><div><span>inkl. 19 % MwSt.</span><span>6,35 €</span></div><a href="/kasse">Zur Kasse</a></aside>`,
			"2 Kanne 39.80 EUR Farbe=Rot; total 39.80 EUR", "POST /line/1 quantity=3", "POST /line/1/delete", "/kasse"},
		"a box that removes, and a link that would order": {
			`<h1>Cart</h1><form method="post"><ul><li><a href="/t">Tea</a> <span>£5.00 each</span><select name="quantity"><option>1<option selected>2<option>3</select><label><input type="checkbox" name="d">Remove</label></ul>
			<input type="submit" value="Update"></form><p>Total: £10.00</p><a href="/index.php?main_page=checkout_process">Checkout</a>`,
			"2 Tea 10.00 GBP; total 10.00 GBP", "POST /here quantity=3", "POST /here quantity=2&d=on", "/here"},
		"controls that only a script serves": {
			`<h1>Panier</h1><ul><li><a href="/t">Thé</a><input type="number" value="2"><b>10,00 €</b><button type="button"><i class="icon-trash"></i></button></ul><p>Total TTC <b>10,00 €</b></p><a href="/commande">Commander</a>`,
			"2 Thé 10.00 EUR; total 10.00 EUR", script, script, "/commande"},
		"a cart inside the checkout's form": {
			`<h1>Cart</h1><form method="post" action="/c"><p><a href="/t">Tea</a><input name="qty" value="2" min="0">€10.00</p><p>Total €10.00</p><input autocomplete="street-address"><button>Update</button><button>Place order</button></form>`,
			"2 Tea 10.00 EUR; total 10.00 EUR", errMayOrder.Error(), errMayOrder.Error(), "/here"},
		"a picture that updates, and the cart again in a column": {
			`<div><h1>Cart</h1><form method="post" action="/c"><table><tr><td><input name="quantity" value="2"><input type="image" src="/update_cart.png" alt="Press here">
			<td><a href="/t">Tea</a><ul><li>Size - Large</ul><td>€10.00</table></form><p>Sub-Total: €10.00</p></div><div><ul><li>2 x <a href="/t">Tea</a></ul><div>€10.00</div><h3><a href="/s">Shipping box</a></h3><p>€3.95</p></div>`,
			"2 Tea 10.00 EUR Size=Large; total 10.00 EUR", "POST /c quantity=3&x=1&y=1", "POST /c quantity=0&x=1&y=1", "/here"},
		"a row whose first cell holds all but its total": {
			`<h1>Cart</h1><table><tr><td><div><a href="/t">Tea</a> €5.00 <span>Size: L /</span> <input type="number" value="2"></div><td>€10.00</table><p>Total €10.00</p>`,
			"2 Tea 10.00 EUR Size=L; total 10.00 EUR", script, script, "/here"},
		"a list of text": {
			`<h1>Bag</h1><ul><li>2 × Tea €10.00<li><b>Mug</b><div>Qty: 1</div><div>€4.00</div></ul><p>Total: €14.00</p>`,
			"2 Tea 10.00 EUR; 1 Mug 4.00 EUR; total 14.00 EUR", none, none, "/here"},
	} {
		page, err := parsed(t, c.source).cartPage()
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		expect(t, name, cartSummary(page.Cart), c.cart)
		expect(t, name+", its checkout", page.checkoutAddress().RequestURI(), c.checkout)
		for quantity, want := range map[int]string{3: c.update, 0: c.remove} {
			change, err := page.editFor(page.Lines[0], quantity)
			got := told(shop.Request{}, err)
			if err == nil {
				got = told(page.plainEdit(change))
			}
			expect(t, fmt.Sprint(name, ", set to ", quantity), got, want)
		}
	}
}

func TestACartIsEmptyOnlyIfItSaysSo(t *testing.T) {
	for source, isEmpty := range map[string]bool{
		`<h1>Cart</h1><p>Your cart is <b>empty</b>.</p>`:                                true,
		`<h1>Warenkorb</h1><div class="alert">Ihr Warenkorb ist leer.</div>`:            true,
		`<h1>Basket</h1><table><tr><th>Total<td>€0.00</table>`:                          true,
		`<header>Your cart is empty</header><h1>Sign in</h1>`:                           false,
		`<h1>Cart</h1><div id="app"></div><p hidden>Your cart is empty</p>`:             false,
		`<h1>Cart</h1><p>Something unusual</p><p>€12.00</p><button>Empty cart</button>`: false,
	} {
		if _, err := parsed(t, source).cartPage(); (err == nil) != isEmpty {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

// BenchmarkLargePage reads a page of about 2 MB, with 5,000 products, for each purpose.
func BenchmarkLargePage(b *testing.B) {
	source := largePage(5000)
	for name, read := range map[string]func(*document){
		"results": func(d *document) { d.results("tea") },
		"product": func(d *document) { _, _ = d.productPage() },
		"cart":    func(d *document) { _, _ = d.cartPage() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(parsed(b, source))
			}
		})
	}
}

func largePage(products int) string {
	var page strings.Builder
	page.WriteString(`<header><form action="/search"><input type="search" name="q"></form><a href="/cart">Cart</a></header><main><div>` + addForm("") + `</div><ul>`)
	for i := range products {
		fmt.Fprintf(&page, `<li class="product tile"><a href="/p/%[1]d"><img alt=""></a><h3 class="name"><a href="/p/%[1]d">Tea number %[1]d</a></h3>
			<p class="text">A fine tea from the hills, picked in spring.</p><p class="price"><del>€9.00</del> <ins>€7.50</ins></p>
			<form method="post" action="/cart/add/%[1]d"><input type="number" name="qty" value="1"><button class="button add">Add to cart</button></form></li>`, i)
	}
	return page.String() + `</ul></main>`
}
