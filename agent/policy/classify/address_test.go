package classify

import (
	"strings"
	"testing"

	"chaperone/agent/core"
)

func TestAnAddressIsClassedByItsPathAndQuery(t *testing.T) {
	for class, paths := range map[core.Class]string{
		core.Consequential: `/index.php?main_page=checkout_process /checkout_process.php /checkout/confirm /checkout/complete /place-order
			/order/7/submit /checkout?action=place_order /checkout?confirm=1 /checkout?step=confirm /#/checkout/confirm /kasse/abschliessen
			/index.php?route=extension/opencart/payment/cod.confirm /orders/7/pay /commande/valider`,
		core.Change: `/cart/add /cart/clear /logout /account/sign-out /?add-to-cart=7 /products/tent?add-to-cart=7 /cart/123:1 /orders/7/cancel
			/buy-now /unsubscribe /index.php?route=checkout/cart/add /index.php?route=checkout/cart.remove&key=3 /warenkorb/hinzufuegen
			/account/delete /discount/SAVE10 /cart/%61dd /CART/ADD /#/cart/add /addToCart.do /cart/?remove_item=a /cart/?order_again=12`,
		core.Read: `/ /cart /checkout /checkout/ /index.php?route=checkout/checkout /index.php?main_page=checkout_shipping /checkout/payment
			/checkout/success /checkout/order-received/12 /order-confirmation /products/ridge-tent /collections/new /orders /orders/1042 /search
			/books /help/how-to-cancel-an-order-after-paying /help/place-order /pages/contact /account /store /gift-cards /blog/post/7 /about
			/returns /p/tent/reviews/add/ /password-reset /search?q=place+order /shop?order=asc&orderby=price /shop?filter_color=red`,
	} {
		for path := range strings.FieldsSeq(paths) {
			v := Address(address(t, path), "")
			if last := class == core.Consequential; v.Class != class || v.Spends != last || v.MayBuy != last {
				t.Errorf("%s: got %+v, want %s", path, v, class)
			}
		}
	}
}

func TestALinksTextCanRaiseItsAddressesClass(t *testing.T) {
	for class, texts := range map[core.Class]string{
		core.Consequential: "Place order|Place your order|Confirm and pay|Pay now|Pay €30|Complete purchase|Zahlungspflichtig bestellen|Confirmar pedido",
		core.Change:        "Add to basket|In den Warenkorb|Ajouter au panier|Remove|Remove this item|Order again|Cancel order|Sign out|Unsubscribe",
		core.Read: "Checkout|Proceed to checkout|Go on|My orders|Order history|How to place an order|Clear phone case|Apple Pay|Books|" +
			"Payment methods|Shop now|Order confirmation|",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if v := Address(address(t, "/go?id=7"), text); v.Class != class {
				t.Errorf("%q: got %+v, want %s", text, v, class)
			}
		}
	}
	for text, class := range map[string]core.Class{"Finalizar compra": core.Read, "Place order": core.Consequential} {
		if v := Address(address(t, "/checkout"), text); v.Class != class {
			t.Errorf("%q on a link to the checkout: got %+v", text, v)
		}
	}
}
