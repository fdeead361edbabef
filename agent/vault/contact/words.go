package contact

import (
	_ "embed" // the ordinary words
	"strings"
	"sync"
)

//go:embed ordinary.txt
var ordinaryText string

var ordinaryWords = sync.OnceValue(func() map[string]bool { return set(ordinaryText) })

// IsOrdinaryWord reports whether a word, in lower case and without accents, says nothing about a person and stands in
// many results.
func IsOrdinaryWord(word string) bool { return ordinaryWords()[word] }

// The lists below are in lower case and without accents. A term of several words is written as one.

//nolint:misspell // The words are in many languages.
var kindTerms = table(map[Kind]string{
	Name: `name names fullname displayname nameoncard cardholder accountholder username nickname attn attention naam nombre
		nombrecompleto nome nomecompleto nom nomcomplet navn namn nimi jmeno imieinazwisko adsoyad имя фио 氏名 名前 お名前 姓名 이름 성명`,
	GivenName: `firstname givenname forename middlename additionalname fname vorname prenom voornaam fornavn fornamn etunimi imie`,
	FamilyName: `lastname familyname surname lname nachname familienname nomdefamille achternaam apellido apellidos cognome sobrenome
		apelido etternavn efternavn efternamn sukunimi nazwisko prijmeni фамилия`,
	Email: `email emails emailaddress mail mailaddress emailadresse emailadres courriel correo correoelectronico epost epostadress
		sahkoposti почта メール メールアドレス 邮箱 이메일`,
	Phone: `phone phones telephone tel mobile cell cellphone msisdn whatsapp fax telefon telefonnummer handy mobil rufnummer portable
		telefoon telefoonnummer mobiel telefono movil celular cellulare telefone telemovel puhelin tlf телефон 電話 電話番号 电话 手机 전화 전화번호 연락처`,
	Address: `address addresses addressbook addr adresse adressen anschrift adres adress cim direccion domicilio indirizzo endereco morada osoite adresa
		адрес 住所 地址 주소`,
	Street: `street streetaddress streetname addressline line road strasse rue voie straat calle rua logradouro gate gata gatuadress
		vej katuosoite ulica ulice via utca улица 番地`,
	City: `city town locality suburb addresslevel stadt ort wohnort ville commune plaats woonplaats stad ciudad localidad poblacion
		citta comune cidade poststed postort kaupunki miasto miejscowosc mesto ilce sehir varos город 市区町村 城市`,
	Postcode: `postcode postalcode postal zip zipcode pincode eircode plz postleitzahl codepostal codigopostal cp cap cep postnummer postnr
		postinumero kodpocztowy iranyitoszam psc индекс 郵便番号 邮编 우편번호`,
	AddressPart: `region state province provincecode statecode regioncode county district zone prefecture company companyname organization
		organisation house housenumber streetnumber building apartment apt flat floor suite extendedaddress latitude longitude lat lng lon
		hausnummer bundesland firma zusatz huisnummer provincia bairro complemento 都道府県`,
	Identity: `birthday birthdate dateofbirth dob bday geburtsdatum datedenaissance geboortedatum fechadenacimiento datadinascita
		datadenascimento dataurodzenia fodselsdato fodelsedatum syntymaaika датарождения 生年月日 出生日期 생년월일 iban passport ssn cpf nif dni identification document codicefiscale`,
})

//nolint:misspell // The words are in many languages.
var ownerTerms = table(map[owner]string{
	person: `buyer customer account user profile member recipient receiver consignee addressee guest passenger traveller traveler
		shopper purchaser payer holder cardholder subscriber patient attendee client me my your personal identity addressbook whoami intestatario 받는분 viewer pax owner
		kunde kunden kaufer besteller empfanger konto benutzer gast ihre deine meine mein acheteur destinataire compte utilisateur votre vos mon
		klant ontvanger uw jouw mijn cliente comprador destinatario cuenta usuario utente acquirente kund mottagare mottaker modtager
		sendenan versandan lieferungan verzendennaar expediera enviara spediscia asiakas klient odbiorca zakaznik покупатель получатель клиент 顧客 お客様 購入者 注文者 会員 收件人 收货人 고객 수령인`,
	delivery: `shipping delivery billing invoice shipto shippedto billto billedto soldto deliverto deliveredto sendto destination fulfillment fulfilment dropoff shipment
		liefer lieferung versand rechnung rechnungs livraison facturation bezorg bezorging aflever verzend factuur envio entrega facturacion
		spedizione consegna fatturazione leverans leverings levering faktura toimitus dostawa dostawy doruceni teslimat szallitasi szamlazasi доставка доставки
		配送先 お届け先 請求先 收货 배송지`,
	business: `store shop merchant seller vendor retailer supplier manufacturer brand business branch outlet dealer warehouse pickup
		collection locker servicepoint parcelshop carrier courier hotel property restaurant venue cinema theatre museum gallery clinic pharmacy doctor
		airline payee salon studio gym workshop utlamningsstalle airport station event place location office headquarters support helpdesk service author publisher editor speaker organizer organiser
		host agent staff listing imprint legal policy faq about us our return sender origin from
		filiale filialen laden handler verkaufer hersteller abholung impressum kundenservice unser unsere uns magasin boutique vendeur auteur relais nous notre
		winkel verkoper ons onze tienda vendedor autor negozio venditore loja butik butikk sklep магазин 店舗 販売者 商家 매장`,
	reviewer: `reviews comments testimonials bewertung bewertungen avis`,
	anyone: `cart basket checkout order booking book reservation reserve purchase subscription subscribe receipt ticket
		bestellung warenkorb buchung commande panier bestelling pedido carrito reserva ordine`,
})

var (
	// fillers end a field's name without changing what it holds: phone_number, address_formatted.
	fillers = set(`number no nr num value text string formatted raw full one two kana details detail information info data daten e164`)
	// nameQualifiers may stand before "name" and leave it a person's, as "product" does not.
	nameQualifiers = set(`contact legal preferred first last`)
	// lineQualifiers tell one of a person's phones or addresses from another: phone_home, address_private.
	lineQualifiers = set(`home work private day daytime evening primary secondary alt other`)
	// notPostal may stand before "address" or "line" and make it something else.
	notPostal = set(`ip mac web url wallet contract server page site product order item tag subject`)
	// businessFields stand beside the address of a place that anybody may visit.
	businessFields = set(`hours openinghours opens openingtimes open opennow rating stars starrating reviews reviewcount website distance
		distancekm amenities cuisine isbn pricepernight offnungszeiten horaires openingstijden horario orari`)
	// goodsFields stand beside the name of a product or a choice of delivery.
	goodsFields = set(`price prices sku quantity qty amount cost total rate eta preis prix precio`)
	// messageFields hold sentences that a shop writes to the person.
	messageFields = set(`message messages msg text content note notes error errors detail reason summary confirmation result
		greeting status to info notice warning instructions label body output nachricht hinweis meldung mensaje messaggio`)
	// wordingFields hold words about fields, under the names of those fields.
	wordingFields = set(`errors fielderrors validation validationerrors labels placeholders missing`)
	// readableEndings end the names of the fields of an address that stay readable.
	readableEndings = set(`id uuid key type kind country countrycode countryname countryid land pays pais paese kraj iso code label title salutation default status method option carrier at date url`)
	// productFields hold numbers that may look like a phone number or a postcode.
	productFields = set(`gtin ean upc isbn mpn barcode slug handle variant ref tracking`)
	// publicWords, in a class or a path, mark what a site shows to everybody.
	publicWords = set(`contact kontakt contacto contatti product products catalog catalogue category collections blog news article terms privacy`)
	// greetingWords are no part of the name that follows them.
	greetingWords = set(`hello hi hey dear welcome hallo willkommen bonjour bienvenue salut hola ciao ola hej hei witaj ahoj merhaba привет`)
	// accountStems begin the words on an account's link that are no name. A word that is missing here is hidden as a name would be.
	accountStems = pattern(`^(?:acc?ou?nt|akun|akaun|profi|perfil|kont[oa]|compt|cont[ao]?$|cuenta|hesa[bp]|ucet|racun|fiok|tili|dashboard|log(?:in|out|off)|sign(?:in|out)|` +
		`menu|settings|wishlist|аккаунт|акаунт|профи|профі|кабин|кабін|учет|обліков|λογαριασμ|προφιλ|חשבון|חשבונ|פרופיל|حساب|الحساب|บัญชี|アカウント|マイ|フロフィール|[账帐帳][户戶号號]|我的|个人|` + plain("계정|마이|프로필") + `)`)
	// searchWords name a tool that lists other people's places.
	searchWords = set(`search find nearby locate suche`)
	// roleMailboxes are the parts before the "@" of addresses that belong to no one person.
	roleMailboxes = set(`info support help hello hi contact sales service services customerservice customercare care orders order shop store
		team office mail noreply donotreply privacy legal press billing returns booking bookings reservations reception admin webmaster
		enquiries feedback jobs careers kontakt kundenservice hilfe bestellung klantenservice kundeservice kundtjanst bonjour contacto hola
		ventas assistenza atendimento`)
)

func table[T comparable](lists map[T]string) map[string]T {
	all := map[string]T{}
	for meaning, terms := range lists {
		for term := range strings.FieldsSeq(terms) {
			all[plain(term)] = meaning
		}
	}
	return all
}

func set(terms string) map[string]bool { return table(map[bool]string{true: terms}) }
