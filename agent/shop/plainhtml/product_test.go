package plainhtml

import (
	"fmt"
	"strings"
	"testing"

	"chaperone/agent/shop"
)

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
		"a script's button with no form, and options beside it": {
			`<main><h1>Hemd</h1><p>1.020,00 €</p><p>Größe: <label><input type="radio" name="g" value="s" checked> S</label> <label><input type="radio" name="g" value="m"> M</label></p>
			<label for="m">Menge</label><input id="m" value="1"><button onclick="add(1)">In den Warenkorb</button></main>`,
			"Hemd, 1020.00 EUR, Größe=[S,M]"},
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
