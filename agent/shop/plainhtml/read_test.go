package plainhtml

import (
	"encoding/json"
	"fmt"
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
		`<form><input type="search" name="q"></form><a href="/c">Warenkorb</a>`:                         "/c",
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
		omitted, isShop := parsed(t, source).omittedTools()
		expect(t, source, fmt.Sprint(isShop, omitted), want)
	}
}

func TestTheSearchFormIsSentAsABrowserWould(t *testing.T) {
	for source, want := range map[string]string{
		`<form action="/find?x=1" role="search"><input type="hidden" name="in" value="all"><input type="search" name="s"></form>`:        "GET /find?in=all&s=gr%C3%BCn+tea ",
		`<form method="post" action="/suche"><input type="hidden" name="t" value="1"><input name="w" placeholder="Suchbegriff"></form>`:  "POST /suche t=1&w=gr%C3%BCn+tea",
		`<form action="/s"><select name="c"><option value="0">All<option>Tea</select><input name="keyword" aria-label="Buscar"></form>`:  "GET /s?c=0&keyword=gr%C3%BCn+tea ",
		`<form action="/l"><input name="term"><button>Rechercher</button></form>`:                                                        "GET /l?term=gr%C3%BCn+tea ",
		`<form method="post" action="/newsletter"><input name="email" placeholder="E-mail"></form>`:                                      "",
		`<form method="post"><input name="q" placeholder="Search your order"><input type="email" name="mail"><button>Go</button></form>`: "",
	} {
		d, got := parsed(t, source), ""
		if field := d.searchField(); field != nil {
			request, err := d.formRequest(d.formOf(field), nil, fieldValues{field: {"grün tea"}})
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
