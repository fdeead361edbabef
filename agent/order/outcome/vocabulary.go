package outcome

import "chaperone/agent/order/words"

// These lists are all that the package knows of any language: English, German, French, Spanish, Italian, Portuguese,
// Dutch, Swedish, Danish, Norwegian, Polish and Japanese. A reply in another language says nothing.
var (
	// What a sentence is about.
	orderWords = words.NewList(`order, purchase, booking, reservation, checkout, bestellung*, buchung*, kauf, einkauf, commande, achat, pedido, compra, reserva, encomenda,
		ordine, acquisto, prenotazione, bestelling, boeking, beställning*, ordern, köp*, ordre*, bestilling*, zamówieni*, 注文, 購入, 予約`)
	paymentWords = words.NewList(`payment, card, transaction, charge, *zahlung, *karte, paiement, carte, pago, tarjeta, pagamento, carta, cartão, betaling*, betalning*, kort*, płatnoś*, karta, 決済, 支払, カード`)
	cartWords    = words.NewList(`cart, basket, bag, warenkorb, panier, carrito, cesta, carrello, carrinho, winkel*, varukorg*, *kurv*, koszyk*, カート`)
	// sideWords name things whose fate is not the order's.
	sideWords = words.NewList(`coupon, voucher, promo*, discount, gift, loyalty, newsletter, *mail, sms, receipt, previous, earlier, old, last, draft, quote, preview, summary,
		details, form, step, page, session, cancellation, refund, gutschein*, vorherige, précédente, cupón, anterior, クーポン, メール`)

	// What happened to it. Of placedWords the negation is as plain as the word. Of confirmedWords it is not: an order that
	// is "not confirmed" may exist.
	placedWords = words.NewList(`placed, booked, ordered, purchased, bought, go through, went through, gone through, aufgegeben, bestellt, gebucht, ausgeführt, passée, realizad*,
		effettuat*, efetuad*, geplaatst, lagd, genomför*, gennemført, gjennomført, złożon*, 承りました, 確定しました, 確定されました`)
	confirmedWords = words.NewList(`got your, ticketed, ships, prise en compte, inviato, gelukt, confirmed, received, accepted, complete, completed, submitted, successful, succeeded, paid, captured, shipped, fulfilled, on its way, created successfully, successfully created, thank*,
		bestätigt, eingegangen, erhalten, erfolgreich, abgeschlossen, dank*, confirmée, validée, enregistrée, merci, confirmad*, recibido, completad*, gracias, confermat*,
		ricevuto, completat*, grazie, recebid*, obrigad*, bevestigd, ontvangen, bedankt, bekräftad, mottagen, tack, bekræftet, bekreftet, modtaget, mottatt, tak, takk,
		przyjęte, potwierdzon*, dziękujemy, 完了, 受け付け, ありがとう`)
	// boughtWords need no word for an order beside them.
	boughtWords = words.NewList(`bought, purchased, are booked, is booked, been booked, been ordered, gekauft`)
	paidWords   = words.NewList(`went through, successful, succeeded, received, completed, confirmed, captured, paid, erfolgreich, eingegangen, 完了`)
	// takenWords say that money has moved, and payWords that it may still have to.
	takenWords    = words.NewList(`taken, charged, debited, abgebucht, belastet, débité*, cobrad*, addebitat*, afgeschreven`)
	payWords      = words.NewList(`pay, paying, transfer, *zahlen, überweisen, payer, régler, pagar, pagare, betalen, betala`)
	declinedWords = words.NewList(`declined, decline, refused, rejected, denied, cancelled, canceled, aborted, voided, abgelehnt, storniert, abgebrochen, refusé*, annulé*, rechazad*, denegad*,
		cancelad*, rifiutat*, annullat*, recusad*, geweigerd, geannuleerd, nekad*, avbr*, afvist, avvist, annulleret, odrzucon*, anulowan*, 拒否され, キャンセルされ, キャンセルしました`)
	failedWords = words.NewList(`error, errors, fail*, unsuccessful, invalid, unable, impossib*, cannot, expired, insufficient, out of stock, sold out, unavailable, empty, went wrong, fehler*, fehlgeschlagen,
		erreur, échec, échoué, fallid*, errore, fallit*, erro, falh*, fout, mislukt, fel, misslyck*, fejl, feil, błąd, エラー, 失敗`)
	// attemptWords, when negated, say that an attempt failed: "we could not process your order".
	attemptWords = words.NewList(`place, cannot checkout, process*, complete*, create*, submit*, taken, exists, authori*, autoriz*, successful, abgeschlossen, verarbeitet, erfolgreich, aboutir, abouti, traité*, procesa*, realiza*, completa*, verwerk*, 完了できません, 承ることができません, 確定できません`)
	// unconfirmedWords say that the person did not agree on the shop's own sheet.
	unconfirmedWords = words.NewList(`user did not confirm, not confirmed by the user, not confirmed by user`)
	addedWords       = words.NewList(`added, now in, placed in, put in, hinzugefügt, gelegt, ajouté*, añadid*, agregad*, aggiunt*, adicionad*, toegevoegd, tillagd, lagt, dodan*, 追加`)
	closedWords      = words.NewList(`dialog closed, screen closed, modal closed, closed the, dismissed`)
	inputWords       = words.NewList(`required, missing, needs input, incomplete, please enter, please provide, please choose, please select, sign in, log in, erforderlich, fehlt, requis*, obligatori*, 入力してください`)

	// What is still to happen.
	underWayWords = words.NewList(`pending, processing, being, in progress, started, initiated, queued, retrying, in bearbeitung, bearbeitet, en cours, procesando, en proceso,
		in elaborazione, processamento, verwerkt, behandlas, 処理中`)
	awaitedWords = words.NewList(`await*, waiting, approval, unpaid, on hold, under review, ausstehend, warte*, attente, pendiente, attesa, aguard*, pendente, afwachting, wacht*, vänta*, afventer, oczekuj*, 待ち`)
	buyerWords   = words.NewList(`3ds, 3 d secure, 3d secure, authenticat*, challenge, requires action, action required, next action, redirect*, bank s app, banking app, approve,
		confirm the payment, complete payment, complete the payment, complete your payment, payment url, payment link, pay url, checkout url, approval url, weitergeleitet, 認証`)
	doubtWords = words.NewList(`timeout, timed out, unknown, may have, might have, whether, unsure, already, duplicate, partial*, partly, connection refused, connection lost, network error, failed to fetch, gateway,
		bereits, möglicherweise, zeitüberschreitung, déjà, già, すでに, 既に, タイムアウト`)
	// conditionWords show that a sentence does not report what has happened.
	conditionWords = words.NewList(`if, when, once, until, before, unless, will, would, can, may, must, should, to be, to complete, complete your, complete the, ready, almost, nearly, about to, simulat*, dry run,
		wenn, sobald, falls, wird, kann, können, fast, si, sera, peut, une fois, presque, será, puede, cuando, casi, sarà, può, quasi, quando, zodra, wordt, kan, bijna, när, zostanie, 場合, ください, 次第`)
	negationWords = words.NewList(`not, no, never, nothing, *n t, cannot, unable, nicht, kein*, ne, n, pas, aucun*, non, nessun*, não, ningún, niet, geen, inte, ej, ingen, ikke, nie, ません, ない, なかっ, 未`)
	yetWords      = words.NewList(`yet, noch, encore, aún, todavía, ancora, ainda, nog, ännu, endnu, jeszcze, まだ`)

	// The keys of a reply.
	statusKeys      = words.NewList(`*status, state, result, outcome, action, code, type, statut, estado, stato, ergebnis, ステータス, 状態`)
	messageKeys     = words.NewList(`message*, msg, text, reason, detail, note, info, question, confirmation, summary, nachricht, meldung, mensaje, messaggio, mensagem, bericht, メッセージ`)
	wrapperKeys     = words.NewList(`data, result, response, confirmation, body, payload`)
	flagPrefixes    = words.NewList(`is, was, has`)
	neutralStatuses = words.NewList(`created, new, authorized, authorised, preparing`)
	// openKeys are given with an order that is still to be paid or carried out.
	openKeys     = words.NewList(`job id, poll*, qr code, qr, pix, boleto, iban, expires in, pay by, retry after, client secret`)
	successWords = words.NewList(`success, ok, done, all set, thanks, thank you, sukces, erfolg, succès, éxito, successo, sucesso, 成功`)
	fillerWords  = words.NewList(`your, the, is, was, has been, ihre, deine, ist, lautet, votre, de, est, su, tu, es, は, です`)
	numberWords  = words.NewList(`id, number, no, nr, num, numer, ref, reference, code, nummer, numéro, 番号`)
	// numberKeys name an order's number in one word.
	numberKeys = words.NewList(`orderid, ordernumber, bestellnummer, auftragsnummer, buchungsnummer, ordernummer, ordrenummer, bestelnummer, confirmation, pnr, 注文番号, 予約番号`)
)
