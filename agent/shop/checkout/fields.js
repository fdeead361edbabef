// @ts-check
// Finds the fields of a checkout that ask for the buyer's details, and says which detail each asks for.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

// biome-ignore lint/correctness/noUnusedVariables: fill.js, which is joined to this file, uses it.
const checkoutFields = (() => {
  /**
   * The words by which a field's label or name gives its purpose away, without accents. The first row that fits counts,
   * and an empty purpose is a field that is left to the person.
   * @type {[purpose: string, words: string][]}
   */
  const patterns = [
    [
      '',
      'card\\w*|cc|cvc|cvv|iban|holder|karte\\w*|carte|tarjeta|coupon|voucher|gutschein\\w*|promo\\w*|discount|gift',
    ],
    ['', 'search|suche|recherche|vat|tax|ust|fax|password|passwort|captcha|notes?|comments?|instructions?|message'],
    ['', 'birth\\w*|alias|title|prefix|dial\\w*|^(house (number|no)|hausnummer|huisnummer)|third|line ?3|leave|blank'],
    ['email', 'e ?mail\\w*|courriel|correo|e ?post'],
    ['tel', '(tele)?phone\\w*|tel|telefo+n\\w*|mobile?|handy|movil|cellulare'],
    [
      'organization',
      'company|organi[sz]ation|firma|firmenname|unternehmen|societe|entreprise|empresa|azienda|bedrijf\\w*',
    ],
    ['name', 'full ?name|first and last name|vor und nachname|nom complet|nombre completo|nombre y apellidos'],
    ['given-name', '(first|given|fore) ?name|fname|vorname|prenom|nombre|nome|voornaam|imie|fornamn'],
    [
      'family-name',
      '(last|family|sur) ?name|lname|nachname|nom|apellidos?|cognome|apelido|achternaam|nazwisko|efternamn',
    ],
    ['postal-code', 'post(al)? ?code|zip\\w*|plz|postleitzahl|cod(e|igo|ice) postale?|cap|kod pocztowy|postnummer'],
    ['country', 'country|land|pays|pais|paese|nazione|kraj'],
    ['address-level2', 'city|town|stadt|ort|ville|ciudad|poblacion|localidad|citta|cidade|(woon)?plaats|miasto'],
    ['address-level1', 'state|county|province|region|zone|bundesland|provincia|provincie'],
    ['address-line2', '(address|line|street|adresse) ?2|second line|apartment|suite|adresszusatz|complement'],
    [
      'address-line1',
      'address ?1?|line ?1|street\\w*|stra(ss|ß)e|adresse?|anschrift|rue|direccion|calle|indirizzo|morada|straat|ulica',
    ],
    ['name', '^(your |billing |shipping )?(name|naam)$'],
  ];
  const matchers = patterns.map(([purpose, words]) => ({ purpose, words: new RegExp(`(^| )(${words})( |$)`) }));
  const purposes = new Set([...patterns.map(([purpose]) => purpose), 'street-address', 'country-name']);

  /**
   * Makes plain words of a label or of a name such as "billing_firstName".
   * @param {string} text
   */
  const plain = (text) =>
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim();

  /**
   * A label's own words, without the options of a select that it wraps.
   * @param {Field} field
   */
  function labelOf(field) {
    const label = field.labels?.[0]?.textContent?.replace(field.textContent ?? '', '');
    return label || field.ariaLabel || field.getAttribute('placeholder') || '';
  }

  /**
   * Gives the autocomplete name of the detail that a field asks for, or "".
   * @param {Field} field
   */
  function purposeOf(field) {
    const declared = (field.getAttribute('autocomplete') ?? '').trim().toLowerCase().split(/\s+/).at(-1) ?? '';
    if (declared && purposes.has(declared)) return declared.replace('country-name', 'country');
    if (/^(cc-|tel-|bday|one-time|address-)|password/.test(declared)) return '';
    if (field.type === 'email') return 'email';
    const found = [labelOf(field), field.name, field.id].map((text) =>
      matchers.find(({ words }) => words.test(plain(text))),
    );
    if (found.some((match) => match?.purpose === '')) return '';
    const purpose = found.find(Boolean)?.purpose ?? '';
    // A second line is often labelled "Address" like the first, and only its name tells them apart.
    const isSecondLine = purpose === 'address-line1' && found.some((match) => match?.purpose === 'address-line2');
    return isSecondLine ? 'address-line2' : purpose;
  }

  /**
   * Forms hide fields as traps for robots, and pages could hide them to collect what the person does not see them take.
   * @param {Element} element
   */
  function isVisible(element) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    let { left, top, right, bottom } = element.getBoundingClientRect();
    let opacity = 1;
    for (let /** @type {Element | null} */ each = element; each; each = each.parentElement) {
      const style = getComputedStyle(each);
      opacity *= Number(style.opacity);
      if (style.clip !== 'auto' || /^(inset\((50|100)%|circle\(0)/.test(style.clipPath)) return false;
      if (/hidden|clip/.test(style.overflowY) && each !== document.body && each !== document.documentElement) {
        const box = each.getBoundingClientRect();
        [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
        [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
      }
    }
    const onPage = right + scrollX > 0 && bottom + scrollY > 0 && left < innerWidth;
    return onPage && opacity > 0.2 && right - left >= 8 && bottom - top >= 8;
  }

  /**
   * A select also counts as seen if a script shows a box in its place.
   * @param {Field} field
   */
  function isSeen(field) {
    const standIn = field instanceof HTMLSelectElement && field.nextElementSibling?.querySelector('[role="combobox"]');
    return standIn ? isVisible(standIn) : isVisible(field) && !field.closest('[aria-hidden="true"]');
  }

  /** Lists the fields that the person can see and that ask for a detail, in the page's order. */
  function find() {
    const notCheckout =
      'footer, nav, [role="search"], form:is([id*="newsletter" i], [class*="newsletter" i], [action*="newsletter" i], [action*="subscribe" i])';
    /** @type {NodeListOf<Field>} */
    const all = document.querySelectorAll('input, select, textarea');
    return [...all]
      .filter((field) => ['text', 'email', 'tel', 'select-one', 'textarea'].includes(field.type))
      .filter((field) => !field.matches(':disabled, [readonly]') && !field.closest(notCheckout))
      .map((field) => ({ field, purpose: purposeOf(field) }))
      .filter(({ field, purpose }) => purpose && isSeen(field));
  }

  return { find, plain };
})();
