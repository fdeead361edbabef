package plainhtml

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/shop"
)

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
		"a grid with an old price, and sums with and without tax": {
			`<section><div><h1>Shopping Cart</h1><ul><li><div><div><a class="label" href="/t">Shirt</a><div><span class="regular-price">€28.68</span><span>-20%</span><span class="price">€22.94</span></div>
			<div><span>Size:</span> <span>M</span></div></div><div><div><div class="qty"><input type="number" value="2" name="product-quantity"></div><strong>€45.88</strong></div>
			<a class="remove-from-cart" href="/cart?delete=1"><i class="material-icons">delete</i></a></div></div></ul></div>
			<div><div><span>2 items</span><span>€45.88</span></div><div><span>Shipping</span><span>Free</span></div><div><span>Total (tax excl.)</span><span>€38.23</span></div>
			<div><span>Total (tax incl.)</span><span>€45.88</span></div><a href="/order">Proceed to checkout</a></div></section>`,
			"2 Shirt 45.88 EUR Size=M; total 45.88 EUR", script, "GET /cart?delete=1", "/order"},
		"headings and rows that are no table": {
			`<h1>Winkelwagen</h1><div><div>Product</div><div>Aantal</div></div><div class="item"><span class="name">Thee</span><form method="post" action="/w/1"><label>Aantal <input name="n" value="2"></label>
			<button>Bijwerken</button><button name="x" value="1">Verwijderen</button></form><span>€ 10,00</span></div><div>Verzendkosten € 3,95</div><div><b>Totaal</b> € 13,95</div><form action="/stap-1"><button>Afrekenen</button></form>`,
			"2 Thee 10.00 EUR; Verzendkosten 3.95 EUR; total 13.95 EUR", "POST /w/1 n=3", "POST /w/1 n=2&x=1", "/stap-1"},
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
