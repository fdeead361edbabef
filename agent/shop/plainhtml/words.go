package plainhtml

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold leaves a text's words and numbers, in lower case and without accents, with one space between them.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.Is(unicode.Mn, r):
			return -1
		}
		return ' '
	}, norm.NFD.String(text))), " ")
}

// foldName also splits a name in code such as "addToCart".
func foldName(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return fold(spaced.String())
}

// phrases are found as whole words in a folded text. One that is listed with a closing * is the beginning of a word.
type phrases []string

func listed(list string) phrases {
	var all phrases
	for phrase := range strings.SplitSeq(list, ",") {
		if strings.HasSuffix(phrase, "*") {
			all = append(all, " "+fold(phrase))
		} else {
			all = append(all, " "+fold(phrase)+" ")
		}
	}
	return all
}

// in reports whether a folded text holds one of the phrases.
func (p phrases) in(folded string) bool {
	padded := " " + folded + " "
	return folded != "" && slices.ContainsFunc(p, func(phrase string) bool { return strings.Contains(padded, phrase) })
}

// saidBy reports whether a text as it stands in a page holds one of the phrases.
func (p phrases) saidBy(text string) bool { return p.in(fold(text)) }

// cartNouns are also what the page's script looks for, to pick the few elements that are worth reading.
const cartNouns = `cart, basket, bag, trolley, shoppingcart, minicart, blockcart, showcart, viewcart, warenkorb, einkaufswagen, panier, carrito, cesta, cistella,
	carrello, carrinho, winkelwagen, winkelmand, winkelmandje, mandje, varukorg, varukorgen, kundvagn, kurv, indkøbskurv, handlekurv,
	ostoskori, koszyk, koszyka, košík, kosár, coș, sepet, sepetim, καλάθι, корзина, кошик`

// What pages say, in English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish and
// Czech, and in part in some others.
//
//nolint:misspell // other languages, and American names in code
var (
	cartWords = listed(cartNouns)
	// cartFillers may stand beside a cart's name in a link to it, as in "View my basket (2 items)".
	cartFillers = listed(`shopping, my, your, view, show, go, to, the, open, edit, and, item*, s, product*, produkt*, produit*, prodott*, produto*, empty, total, is, in,
		contents, mein, ihr, dein, zum, anzeigen, ansehen, artikel, leer, mon, votre, voir, le, article*, vide, mi, tu, su, ver, el, la, de, compra*, artículo*, vacío,
		il, mio, tuo, vai, al, articol*, vuoto, meu, o, itens, vazio, mijn, bekijk*, leeg, min, din, visa, vis, se, varor, varer, tom, twój, mój, pusty, nákupní, můj`)
	addWords = listed(`add to cart, add to basket, add to bag, add to trolley, add to shopping, add to my cart, add to my basket, add to my bag, addtocart,
		in den warenkorb, zum warenkorb hinzufügen, in den einkaufswagen, ajouter au panier, j'ajoute au panier, añadir al carr*, agregar al carr*, añadir a la cesta,
		aggiungi al carrello, adicionar ao carrinho, adicionar ao cesto, in winkelwagen, in winkelmand*, aan winkelwagen, aan winkelmand*, in mijn winkel*,
		lägg i varukorg*, lägg i kundvagn*, lägg till i varukorg*, lägg till i kundvagn*, læg i kurv*, læg i indkøbskurv*, tilføj til kurv*, legg i handlekurv*,
		legg til i handlekurv*, lisää ostoskoriin, lisää koriin, dodaj do koszyka, do koszyka, do košíku, do košíka, kosárba, adaugă în coș, sepete ekle,
		προσθήκη στο καλάθι, в корзину, до кошика`)
	// addNames are what code calls an add-to-cart form, its address or its button.
	addNames = listed(`add to cart, addtocart, add to basket, add to bag, add cart, cart add, basket add, add basket, line item add, add item, add product`)
	buyWords = listed(`add, buy, kaufen, hinzufügen, ajouter, acheter, comprar, añadir, agregar, acquista, aggiungi, adicionar, kopen, toevoegen, köp, køb, kjøp, osta, kup, koupit`)
	// otherListWords mark a button that puts a product on a list other than the cart.
	otherListWords = listed(`notif*, benachrichtig*, wish*, compar*, favo*, later, registry, merk*, wunsch*, vergleich*, souhait*, envies, deseos, desideri, verlang*, önskelist*, ulubion*`)
	checkoutWords  = listed(`checkout, check out, kasse, kassa, kassan, kassen, kassalle, commander, commande, valider mon panier, caisse, finalizar, tramitar, pagar,
		cassa, procedi, afrekenen, bestellen, kasy, zamówieni*, pokladn*, objednávce`)
	// orderWords mark a button that may buy at once.
	orderWords = listed(`buy now, buy it now, order now, place order, place your order, confirm order, submit order, complete order, pay, paypal, purchase, 1 click, one click,
		subscribe, sofort*, jetzt kaufen, zahlungspflichtig, kostenpflichtig, bezahlen, acheter maintenant, payer, comprar ahora, comprar ya, acquista ora, compra ora,
		comprar agora, koop nu, nu kopen, köp nu, køb nu, kjøp nå, kup teraz`)
	searchWords = listed(`search*, find, keyword*, query, q, s, such*, recherch*, chercher, busca*, búsqueda, cerca, ricerca, pesquis*, procurar, zoek*, sök*, søg*, søk*,
		haku, hae, szukaj, wyszuk*, hled*, vyhled*, keres*, caută, поиск, αναζήτηση`)
	quantityWords = listed(`qty, quantit*, qté, menge, anzahl, cantidad, quantidade, qtd, aantal, antal, antall, määrä, ilość, množství, počet, mennyiség, cantitate, количество`)
	updateWords   = listed(`update, refresh, recalculate, aktualisier*, neu berechnen, mettre à jour, actualis*, recalculer, actualizar, aggiorna, atualizar, bijwerken,
		uppdatera, opdater, oppdater, päivitä, aktualizuj*, zaktualizuj, przelicz, aktualizovat, přepočítat`)
	removeWords = listed(`remove, delete, trash, entfernen, löschen, supprimer, retirer, enlever, eliminar, quitar, borrar, rimuovi, elimina, remover, excluir, verwijder*,
		ta bort, fjern, slet, slett, poista, usuń, odstranit, odebrat, smazat`)
	// wholeCartWords mark a control that removes more than a line, or something else.
	wholeCartWords = listed(`all, alle, alles, tout, tous, todo*, tutto, tutti, clear, empty, coupon, voucher, gutschein, discount`)
	emptyWords     = listed(`empty, no items, no products, nothing in, leer, keine artikel, keine produkte, vide, plus d'articles, aucun article, vacío, vacía, no hay, vuoto, vazio, leeg,
		geen producten, tom, tomt, tyhjä, pusty, prázdný, üres, пуста`)
	noResultsWords = listed(`no results, no result, no product that, no products were, no products found, no matches, nothing found, nothing was found, keine ergebnisse,
		keine treffer, keine produkte gefunden, aucun résultat, aucun produit ne, sin resultados, no se encontraron, nessun risultato, nenhum resultado, geen resultaten,
		inga resultat, ingen resultater, ei tuloksia, brak wyników, žádné výsledky`)
	soldOutWords = listed(`sold out, out of stock, outofstock, soldout, unavailable, not available, discontinued, ausverkauft, nicht verfügbar, nicht mehr verfügbar, nicht lieferbar,
		nicht auf lager, nicht vorrätig, épuisé, rupture, indisponible, agotado, sin stock, no disponible, esaurito, non disponibile, esgotado, indisponível, uitverkocht,
		niet op voorraad, slutsåld, slut i lager, udsolgt, utsolgt, loppuunmyyty, niedostępny, wyprzedan*, vyprodáno`)
	stockWords = listed(`stock, instock, outofstock, availab*, verfügbar*, lager*, lieferbar*, disponib*, voorraad, varasto*, dostępn*, skladem`)
	// promptWords begin the entry of a list that only asks for a choice.
	promptWords   = listed(`choose, please, select, bitte, wählen, auswählen, choisir, choisissez, sélectionne*, elige, elija, selecciona*, seleccione, scegli, seleziona, escolha, selecione, kies, välj, vælg, velg, valitse, wybierz, vyberte`)
	optionalWords = listed(`optional, none, no thanks, keine, ohne, facultati*, optionnel*, aucun*, opcional, ninguno, opzionale, nessuno, optioneel, geen, valfri*`)
	variantWords  = listed(`variant*, variation*, variaç*, ausführung*, déclinaison*, wariant*, size, sizes, colour*, color*, größe*, farbe*, taille*, couleur*, talla*, tagli*, maat, kleur*`)
	// trapWords mark a field that only a robot would fill in.
	trapWords = listed(`honeypot, honey pot, hp, nospam, antispam, leave this, leave empty, leave blank, do not fill, should be empty, leer lassen, laisser vide, laissez`)
	// otherPriceWords come before an amount that is not the price, and perUnitWords after one.
	otherPriceWords = listed(`save, saving*, ex tax, ex vat, rrp, msrp, was, over, shipping, delivery, uvp, statt, sparen, versand*, économi*, livraison, ahorr*, envío, risparmi*, spedizione`)
	perUnitWords    = listed(`kg, g, l, ml, m, oz, lb, litre, liter, month, mo, monat, mois, off`)
	deliveryWords   = listed(`shipping, delivery, postage, versand*, lieferung, livraison, port, envío, spedizione, frete, verzend*, frakt, fragt, toimitus*, dostawa, wysyłka, doprava`)
	unitPriceWords  = listed(`unit, each, einzelpreis, stückpreis, unitaire, unitario, unitário, stukprijs, styckpris, jednostkowa`)
)

// What authors call the parts of a page.
var (
	surroundingNames = listed(`breadcrumb*, minicart, mini cart, basket mini, mini basket, cart drawer, offcanvas, dropdown menu, modal, cookie banner, cookie notice, cookie consent, newsletter, site header, site footer`)
	suggestionNames  = listed(`related, upsell*, up sell*, crosssell*, cross sell*, recommend*, recently, also bought, also purchased, product accessories, suggestions, saved`)
	sideNames        = listed(`sidebar, column left, column right, left column, right column, side box, sidebox, left box, right box, bestseller*, facet*, filter, filters`)
	contentNames     = listed(`content wrapper, main content, content main, center column`)
	titleNames       = listed(`name, title, product link, item link`)
	oldPriceNames    = listed(`old, was, regular, compare, list price, strike*, line through, original, rrp, msrp, normalprice, crossed`)
	otherPriceNames  = listed(`price tax, saving*, discount amount, price per, price unit, shipping, instal*`)
	centsNames       = listed(`cents, cent, decimal*, fraction`)
	noticeNames      = listed(`alert danger, alert error, alert warning, error, errors, errorlist, warning, caution, invalid feedback`)
)
