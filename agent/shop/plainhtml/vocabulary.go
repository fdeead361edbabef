package plainhtml

import "slices"

// cartNouns are also what the page's script looks for, to pick the few elements that are worth reading.
const cartNouns = `cart, basket, bag, trolley, shoppingcart, minicart, blockcart, showcart, viewcart, warenkorb, einkaufswagen, panier, carrito, cesta, cistella,
	carrello, carrinho, winkelwagen, winkelmand, winkelmandje, mandje, varukorg, varukorgen, kundvagn, kurv, indkøbskurv, handlekurv,
	ostoskori, koszyk, koszyka, košík, kosár, coș, sepet, sepetim, καλάθι, корзина, кошик`

// What pages say, in English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages, Polish and
// Czech, and in part in some others.
//
//nolint:misspell // other languages, and American names in code
var (
	cartWords = newPhrases(cartNouns)
	// cartFillers may stand beside a cart's name in a link to it, as in "View my basket (2 items)".
	cartFillers = newPhrases(`shopping, my, your, view, show, go, to, the, open, edit, and, item*, s, product*, produkt*, produit*, prodott*, produto*, empty, total, is, in,
		contents, mein, ihr, dein, zum, anzeigen, ansehen, artikel, leer, mon, votre, voir, le, article*, vide, mi, tu, su, ver, el, la, de, compra*, artículo*, vacío,
		il, mio, tuo, vai, al, articol*, vuoto, meu, o, itens, vazio, mijn, bekijk*, leeg, min, din, visa, vis, se, varor, varer, tom, twój, mój, pusty, nákupní, můj`)
	addWords = newPhrases(`add to cart, add to basket, add to bag, add to trolley, add to shopping, add to my cart, add to my basket, add to my bag, addtocart,
		in den warenkorb, zum warenkorb hinzufügen, in den einkaufswagen, ajouter au panier, j'ajoute au panier, añadir al carr*, agregar al carr*, añadir a la cesta,
		aggiungi al carrello, adicionar ao carrinho, adicionar ao cesto, in winkelwagen, in winkelmand*, aan winkelwagen, aan winkelmand*, in mijn winkel*,
		lägg i varukorg*, lägg i kundvagn*, lägg till i varukorg*, lägg till i kundvagn*, læg i kurv*, læg i indkøbskurv*, tilføj til kurv*, legg i handlekurv*,
		legg til i handlekurv*, lisää ostoskoriin, lisää koriin, dodaj do koszyka, do koszyka, do košíku, do košíka, kosárba, adaugă în coș, sepete ekle,
		προσθήκη στο καλάθι, в корзину, до кошика`)
	// addNames are what code calls an add-to-cart form, its address or its button.
	addNames = newPhrases(`add to cart, addtocart, add to basket, add to bag, add cart, cart add, basket add, add basket, line item add, add item, add product`)
	buyWords = newPhrases(`add, buy, kaufen, hinzufügen, ajouter, acheter, comprar, añadir, agregar, acquista, aggiungi, adicionar, kopen, toevoegen, köp, køb, kjøp, osta, kup, koupit`)
	// otherListWords mark a button that puts a product on a list other than the cart.
	otherListWords = newPhrases(`notif*, benachrichtig*, wish*, compar*, favo*, later, registry, merk*, wunsch*, vergleich*, souhait*, envies, deseos, desideri, verlang*, önskelist*, ulubion*`)
	checkoutWords  = newPhrases(`checkout, check out, kasse, kassa, kassan, kassen, kassalle, commander, commande, valider mon panier, caisse, finalizar, tramitar, pagar,
		cassa, procedi, afrekenen, bestellen, kasy, zamówieni*, pokladn*, objednávce`)
	// orderWords mark a button that may buy at once.
	orderWords = newPhrases(`buy now, buy it now, order now, place order, place your order, confirm order, submit order, complete order, pay, paypal, purchase, 1 click, one click,
		subscribe, sofort*, jetzt kaufen, zahlungspflichtig, kostenpflichtig, bezahlen, acheter maintenant, payer, comprar ahora, comprar ya, acquista ora, compra ora,
		comprar agora, koop nu, nu kopen, köp nu, køb nu, kjøp nå, kup teraz`)
	searchWords = newPhrases(`search*, find, keyword*, query, q, s, such*, recherch*, chercher, busca*, búsqueda, cerca, ricerca, pesquis*, procurar, zoek*, sök*, søg*, søk*,
		haku, hae, szukaj, wyszuk*, hled*, vyhled*, keres*, caută, поиск, αναζήτηση`)
	quantityWords = newPhrases(`qty, quantit*, qté, menge, anzahl, cantidad, quantidade, qtd, aantal, antal, antall, määrä, ilość, množství, počet, mennyiség, cantitate, количество`)
	updateWords   = newPhrases(`update, refresh, recalculate, aktualisier*, neu berechnen, mettre à jour, actualis*, recalculer, actualizar, aggiorna, atualizar, bijwerken,
		uppdatera, opdater, oppdater, päivitä, aktualizuj*, zaktualizuj, przelicz, aktualizovat, přepočítat`)
	removeWords = newPhrases(`remove, delete, trash, entfernen, löschen, supprimer, retirer, enlever, eliminar, quitar, borrar, rimuovi, elimina, remover, excluir, verwijder*,
		ta bort, fjern, slet, slett, poista, usuń, odstranit, odebrat, smazat`)
	// wholeCartWords mark a control that removes more than a line, or something else.
	wholeCartWords = newPhrases(`all, alle, alles, tout, tous, todo*, tutto, tutti, clear, empty, coupon, voucher, gutschein, discount`)
	emptyWords     = newPhrases(`empty, no items, no products, nothing in, leer, keine artikel, keine produkte, vide, plus d'articles, aucun article, vacío, vacía, no hay, vuoto, vazio, leeg,
		geen producten, tom, tomt, tyhjä, pusty, prázdný, üres, пуста`)
	noResultsWords = newPhrases(`no results, no result, no product that, no products were, no products found, no matches, nothing found, nothing was found, keine ergebnisse,
		keine treffer, keine produkte gefunden, aucun résultat, aucun produit ne, sin resultados, no se encontraron, nessun risultato, nenhum resultado, geen resultaten,
		inga resultat, ingen resultater, ei tuloksia, brak wyników, žádné výsledky`)
	soldOutWords = newPhrases(`sold out, out of stock, outofstock, soldout, unavailable, not available, discontinued, ausverkauft, nicht verfügbar, nicht mehr verfügbar, nicht lieferbar,
		nicht auf lager, nicht vorrätig, épuisé, rupture, indisponible, agotado, sin stock, no disponible, esaurito, non disponibile, esgotado, indisponível, uitverkocht,
		niet op voorraad, slutsåld, slut i lager, udsolgt, utsolgt, loppuunmyyty, niedostępny, wyprzedan*, vyprodáno`)
	stockWords = newPhrases(`stock, instock, outofstock, availab*, verfügbar*, lager*, lieferbar*, disponib*, voorraad, varasto*, dostępn*, skladem`)
	// promptWords begin the entry of a list that only asks for a choice.
	promptWords   = newPhrases(`choose, please, select, bitte, wählen, auswählen, choisir, choisissez, sélectionne*, elige, elija, selecciona*, seleccione, scegli, seleziona, escolha, selecione, kies, välj, vælg, velg, valitse, wybierz, vyberte`)
	optionalWords = newPhrases(`optional, none, no thanks, keine, ohne, facultati*, optionnel*, aucun*, opcional, ninguno, opzionale, nessuno, optioneel, geen, valfri*`)
	variantWords  = newPhrases(`variant*, variation*, variaç*, ausführung*, déclinaison*, wariant*, size, sizes, colour*, color*, größe*, farbe*, taille*, couleur*, talla*, tagli*, maat, kleur*`)
	// trapWords mark a field that only a robot would fill in.
	trapWords = newPhrases(`honeypot, honey pot, hp, nospam, antispam, leave this, leave empty, leave blank, do not fill, should be empty, leer lassen, laisser vide, laissez`)
	// otherPriceWords come before an amount that is not the price, and perUnitWords after one.
	otherPriceWords = newPhrases(`save, saving*, ex tax, ex vat, rrp, msrp, was, over, shipping, delivery, uvp, statt, sparen, versand*, économi*, livraison, ahorr*, envío, risparmi*, spedizione`)
	perUnitWords    = newPhrases(`kg, g, l, ml, m, oz, lb, litre, liter, month, mo, monat, mois, off`)
	deliveryWords   = newPhrases(`shipping, delivery, postage, versand*, lieferung, livraison, port, envío, spedizione, frete, verzend*, frakt, fragt, toimitus*, dostawa, wysyłka, doprava`)
	unitPriceWords  = newPhrases(`unit, each, einzelpreis, stückpreis, unitaire, unitario, unitário, stukprijs, styckpris, jednostkowa`)
	sumWords        = newPhrases(`total*, subtotal*, summe, zwischensumme, gesamt*, totaal, subtotaal, summa, i alt, yhteensä, razem, suma, celkem`)
	priceWords      = newPhrases(`price, preis, einzelpreis, prix, precio, prezzo, preço, prijs, pris, hinta, cena`)
	// notOptionWords label a value in a cart's row that is no option, and identifierWords one that is only a number.
	notOptionWords  = slices.Concat(priceWords, quantityWords, stockWords, sumWords, deliveryWords, newPhrases(`points`))
	identifierWords = newPhrases(`sku, upc, ean, gtin, isbn, code, number, reference, référence, artikelnummer, reviews`)
	// notVariantWords mark a link beside the variants that leads to none, such as a size guide.
	notVariantWords = newPhrases(`guide, chart, tabelle, größentabelle, guía, guida, review*`)
)

// What authors call the parts of a page.
var (
	surroundingNames = newPhrases(`breadcrumb*, minicart, mini cart, basket mini, mini basket, cart drawer, offcanvas, dropdown menu, modal, cookie banner, cookie notice, cookie consent, newsletter, site header, site footer`)
	suggestionNames  = newPhrases(`related, upsell*, up sell*, crosssell*, cross sell*, recommend*, recently, also bought, also purchased, product accessories, suggestions, saved`)
	sideNames        = newPhrases(`sidebar, column left, column right, left column, right column, side box, sidebox, left box, right box, bestseller*, facet*, filter, filters`)
	contentNames     = newPhrases(`content wrapper, main content, content main, center column`)
	titleNames       = newPhrases(`name, title, product link, item link`)
	oldPriceNames    = newPhrases(`old, was, regular, compare, list price, strike*, line through, original, rrp, msrp, normalprice, crossed`)
	otherPriceNames  = newPhrases(`price tax, saving*, discount amount, price per, price unit, shipping, instal*`)
	centsNames       = newPhrases(`cents, cent, decimal*, fraction`)
	noticeNames      = newPhrases(`alert danger, alert error, alert warning, error, errors, errorlist, warning, caution, invalid feedback`)
	// choosingNames are what code calls a set of choices.
	choosingNames = newPhrases(`swatch*, size picker, size selector, color picker, colour picker, color selector, colour selector, variant picker, variant selector, sizes`)
	// checkoutFields are what only a checkout's or an account's form asks for.
	checkoutFields = newPhrases(`password, cc number, card number, cardnumber, cvc, cvv, iban, payment method, street address, address line1`)
	// proseSections are parts of an address under which "cart" is a topic, and no cart.
	proseSections = newPhrases(`wiki, docs, doc, documentation, reference, api, blog, news, tag, tags, topic*, category, dictionary, tree, blob`)
)
