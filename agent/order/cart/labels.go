package cart

import (
	"slices"

	"chaperone/agent/order/words"
)

// A kind is what an amount is, to judge by its key or label.
type kind int

const (
	unlabelled kind = iota
	// ignored is a count, a threshold, an instalment, or a part of another amount.
	ignored
	total
	// partialTotal is a total before tax, delivery or discounts.
	partialTotal
	subtotal
	delivery
	tax
	fee
	discount
	// saving may have been taken off the prices already.
	saving
)

var chargeNames = map[kind]string{delivery: "Delivery", tax: "Tax", discount: "Discount"}

// These lists say what a label means. The keys of a line are in lines.go.
//
//nolint:misspell // words of other languages
var (
	totalWords = words.NewList(`total, totals, totall*, totaling, grandtotal, to pay, you pay, due, payable, owe*, charged, paid, comes to, final price, final amount,
		altogether, will cost, full amount, all in, billed, balance, zusammen, importe final, prezzo finale, prix final, k úhradě, ödenecek, πληρωτέο, الإجمالي, 应付,
		order amount, order value, cart amount, cart value, gesamt*, *summe, insgesamt, endbetrag, endpreis, rechnungsbetrag, zu zahlen*, à payer, à régler, totale, a pagar,
		da pagare, totaal*, te betalen, totalt, totalsum*, summa, sum, att betala, å betale, i alt, yhteensä, razem, suma, łącznie, do zapłaty, celkem, spolu, összesen,
		fizetendő, végösszeg, toplam, итого, к оплате, всього, σύνολο, 合計, 総額, 総計, 請求, 支払い金額, 支払金額, 总计, 合计, 总价, 實付, 实付, 합계, 결제 금액, 결제금액`)
	subtotalWords = words.NewList(`subtotal*, sub total, item total, items total, total items, goods, merchandise, products total, zwischensumme, warenwert, sous total,
		subtotaal, delsum*, mellemsum, välisumma, mezisoučet, suma częściowa, ara toplam, 小計, 商品合計, 小计, 소계`)
	deliveryWords = words.NewList(`shipping, delivery, postage, freight, fulfillment, versand*, liefer*, livraison, port, envío, entrega, portes, frete, spedizione, consegna,
		verzend*, bezorg*, frakt, fragt, levering, toimitus*, dostawa, wysyłka, doprava, szállítás, kargo, доставка, 送料, 配送料, 运费, 배송비`)
	taxWords      = words.NewList(`tax, taxes, vat, gst, hst, pst, MwSt, mwst, USt, ust, *steuer, tva, iva, impuesto*, imposto*, btw, moms, mva, alv, dph, kdv, ндс, 税`)
	feeWords      = words.NewList(`fee, fees, charges, service charge, surcharge*, handling, duty, duties, tip, gratuity, insurance, wrap*, *gebühr*, pfand, trinkgeld, frais, 手数料`)
	discountWords = words.NewList(`discount, discounts, coupon*, promo*, voucher*, gift card*, credit, credits, *rabat*, gutschein*, remise, réduction, descuento, cupón, sconto,
		desconto, korting, alennus, sleva, indirim, скидка, 割引, 値引, クーポン, 优惠, 할인`)
	savingWords = words.NewList(`save, saved, saving*, *spart, sparen, ersparnis, économ*, ahorr*, risparmi*, bespaar*, sparar, oszczędz*`)
	// amountWords say only that something is money.
	amountWords = words.NewList(`amount, price, cost, costs, charge, fare, value, money, gross, net, set, formatted, display, cents, minor, micros, *betrag, *preis, *kosten,
		brutto, netto, montant, prix, ttc, ht, importe, precio, importo, prezzo, valor, bedrag, prijs, belopp, pris, kwota, cena, 金額`)
	ignoredWords = words.NewList(`over, above, spend, spent, away, threshold, minimum, min, max, limit, budget, remaining, ab, dès, à partir, desde, vanaf, 以上,
		per month, monthly, instal*, points, weight, count, quantity, qty, results, pages, rate percent, refund*, rrp, msrp, compare at, ポイント`)

	includedWords = words.NewList(`incl, inc, includ*, inclus*, inkl*, of which, davon, enthalten*, dont, incluid*, compres*, waarvan, varav, heraf, w tym, 税込, 内税, 内消費税, うち`)
	withWords     = words.NewList(`with, after, plus, mit, nach, avec, con, com, met, med`)
	withoutWords  = words.NewList(`before, excl*, ex, without, pre, original, net, netto, ht, exkl*, ohne, hors, sin, 税抜`)
	qualifiers    = slices.Concat(includedWords, withWords, withoutWords)

	// payWords are a total's label when they stand alone, as on a button.
	payWords = words.NewList(`pay, pay now, jetzt bezahlen, bezahlen, payer, pagar, paga, betalen, betala`)
	// linkWords show that a total's label goes on as a phrase, as in "total for your stay". A product's name does not.
	linkWords  = words.NewList(`is, for, of, in, on, at, to, your, the, item*, für, ist, der, pour, de, du, est, del, da, es, per, voor, van, för`)
	freeWords  = words.NewList(`free, gratis, kostenlos, kostenfrei, gratuit*, offert*, 無料`)
	cartWords  = words.NewList(`cart, basket, bag, trolley, order, summary, checkout, warenkorb, bestell*, panier, commande, carrito, cesta, pedido, carrello, carrinho, winkel*, varukorg*, *kurv*, koszyk, カート, 注文`)
	emptyWords = words.NewList(`empty, no items, nothing in, leer, vide, vacío, vacía, vuoto, vazio, leeg, tom, pusty, 空, 商品がありません`)
	// asideWords and asideKeys mark goods and amounts that are not part of this order.
	asideWords = words.NewList(`recommend*, suggest*, related, similar, upsell*, cross sell*, also like, also bought, also viewed, might like, bought together, interested in,
		recently viewed, for later, empfehl*, auch gefallen, kauften auch, aimerez, aussi, también, anche, おすすめ`)
	asideKeys    = words.NewList(`popular, wishlist, history, previous, past, last order, orders, pagination, paging, available, instal*, financing, loyalty, rewards, wallet, account, user`)
	addressWords = words.NewList(`address, ship to, deliver to, destination, recipient, *adresse, dirección, indirizzo, shipping, delivery, fulfillment, pickup, versandart`)
	paymentWords = words.NewList(`payment, pay with, paid with, card, zahlung*, paiement, pago, pagamento`)

	// moneyWords are those that a label of a bare number must end in: "tax" and "tax amount" do, and "tax rate" does not.
	moneyWords = slices.Concat(totalWords, subtotalWords, deliveryWords, taxWords, feeWords, discountWords, savingWords, amountWords)
	labelWords = slices.Concat(moneyWords, cartWords)
)

// kindOf tells what an amount is. In "total including tax" and "delivery before tax", the first words decide.
func kindOf(label words.Text) kind {
	head, qualified := qualifiers.Before(label)
	k := kindByWords(head)
	if qualified && k == unlabelled && totalWords.In(label) { // "With delivery your total is"
		k = total
	}
	switch {
	case savingWords.In(label) && k != total:
		return saving
	case k == total && withoutWords.In(label) && !includedWords.In(label):
		return partialTotal
	case includedWords.In(label) && (k == tax || k == unlabelled && taxWords.In(label) && !amountWords.In(head)):
		return ignored
	}
	return k
}

func kindByWords(label words.Text) kind {
	const longestLabel = 4
	isSentence := len(label.Words()) > longestLabel
	switch {
	case savingWords.In(label):
		return saving
	case isSentence && kindByWords(label.Last(longestLabel-1)) == total: // "Delivery is free so the total is"
		return total
	case payWords.Is(label):
		return total
	case ignoredWords.In(label), freeWords.In(label) && deliveryWords.In(label):
		return ignored
	case discountWords.In(label):
		return discount
	case taxWords.In(label):
		return tax
	case deliveryWords.In(label):
		return delivery
	case feeWords.In(label):
		return fee
	case subtotalWords.In(label):
		return subtotal
	case totalWords.In(label):
		return total
	}
	return unlabelled
}

var totalItems = words.NewList(`total items`)

// namesMoney reports whether a bare number under this label is money, and no count, rate or id.
func namesMoney(label words.Text) bool {
	head, _ := qualifiers.Before(label)
	return (moneyWords.Ends(head) || moneyWords.Ends(label)) && !totalItems.Ends(label)
}

func saysEmpty(sentence words.Text) bool { return cartWords.In(sentence) && emptyWords.In(sentence) }
