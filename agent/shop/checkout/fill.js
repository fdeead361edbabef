// @ts-check
// Types the person's details into a checkout. It runs in an isolated world, and never clicks, submits or presses a key.
(() => {
  const { find, plain } = checkoutFields;

  /** @typedef {Record<string, string | undefined>} Details */

  /** A page's script may empty a field as it starts, so each is tried a few times. */
  const maxTries = 3;
  /** @type {WeakMap<EventTarget, number>} */
  const tries = new WeakMap();
  /** Once the person has changed a field, only fields that are new after that are filled. */
  let personHasTyped = false;
  let streetIsOurs = false;

  addEventListener(
    'input',
    (event) => {
      if (!event.isTrusted || !event.target) return;
      personHasTyped = true;
      tries.set(event.target, maxTries);
    },
    true,
  );

  /** @param {string} purpose */
  const isStreet = (purpose) => purpose === 'address-line1' || purpose === 'street-address';
  /** @param {string} purpose */
  const isContact = (purpose) => purpose === 'email' || purpose === 'tel';

  /** @type {string[] | undefined} */
  let knownCountry;

  /**
   * Gives a country's code and then its names, in the page's language first.
   * @param {Details} details
   */
  function countrySpellings(details) {
    const given = [details.country, details['country-name']].filter((text) => text !== undefined);
    const pageLanguage = /^[a-z]{2}\b/i.exec(document.documentElement.lang)?.[0] ?? 'en';
    const languages = [pageLanguage, 'en', navigator.language];
    const namers = languages.map((language) => new Intl.DisplayNames(language, { type: 'region', fallback: 'none' }));
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
    const codes = letters.flatMap((first) => letters.map((second) => first + second));
    const isGiven = (/** @type {string} */ text) => given.some((each) => plain(each) === plain(text));
    const namesOf = (/** @type {string} */ code) => namers.flatMap((namer) => namer.of(code) ?? []);
    const code = codes.find(isGiven) ?? codes.find((each) => namesOf(each).some(isGiven));
    // Locale turns a code that is out of use, such as UK, into today's.
    return code ? [new Intl.Locale(`und-${code}`).region ?? code, ...namesOf(code), ...given] : given;
  }

  /**
   * Gives the ways to write what a field asks for. A text field takes the first.
   * @param {Field} field
   * @param {string} purpose
   * @param {Details} details
   * @param {boolean} hasSecondLine whether the form has a field for the address's second line
   */
  function spellings(field, purpose, details, hasSecondLine) {
    if (purpose === 'country') {
      knownCountry ??= countrySpellings(details);
      const takesCode = field instanceof HTMLSelectElement || field.maxLength === 2 || knownCountry.length === 1;
      return takesCode ? knownCountry : knownCountry.slice(1);
    }
    if (isStreet(purpose)) {
      const street = (hasSecondLine ? details['address-line1'] : details['street-address']) ?? '';
      return [field instanceof HTMLTextAreaElement ? street : street.replaceAll('\n', ', ')];
    }
    return [details[purpose] ?? ''];
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string[]} texts
   */
  function optionFor(select, texts) {
    const wanted = texts.map(plain).filter(Boolean);
    const options = [...select.options].filter((option) => !option.disabled);
    return (
      options.find((option) => wanted.includes(plain(option.value))) ??
      options.find((option) => wanted.includes(plain(option.text)))
    );
  }

  /**
   * Fills a text field that is empty, or a select, whose preset choice is only the shop's guess.
   * @param {Field} field
   * @param {string[]} texts
   */
  function put(field, texts) {
    const isSelect = field instanceof HTMLSelectElement;
    const value = isSelect ? optionFor(field, texts)?.value : texts[0];
    const tried = tries.get(field) ?? 0;
    if (!value || tried >= (personHasTyped ? 1 : maxTries)) return false;
    if (isSelect ? field.value === value : field.value !== '') {
      tries.set(field, Math.max(tried, 1));
      return false;
    }
    // A box that a script shows in a select's place changes it with no event that could be told from the page's own.
    if (isSelect && tried > 0 && navigator.userActivation.hasBeenActive) return false;
    tries.set(field, tried + 1);
    field.value = value;
    for (const type of ['input', 'change', 'focusout']) field.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
  }

  /**
   * Fills what is new in the page. An address that is there already, such as the one that the shop has saved for the
   * person, is not mixed with another.
   * @param {Details} details
   */
  async function fill(details) {
    let fields = find();
    const hasAddress = fields.some(({ field, purpose }) => isStreet(purpose) && field.value !== '');
    /** @param {(purpose: string) => boolean} chosen */
    const fillAll = (chosen) => {
      const hasSecondLine = fields.some(({ purpose }) => purpose === 'address-line2');
      return fields.filter(
        ({ field, purpose }) => chosen(purpose) && put(field, spellings(field, purpose, details, hasSecondLine)),
      );
    };
    if (hasAddress) {
      // Once it has taken the new country in, a shop may empty the postcode, and only then list the regions.
      fillAll((purpose) => isContact(purpose) || (streetIsOurs && (!personHasTyped || purpose === 'address-level1')));
      return;
    }
    // The country goes first, since a form is drawn anew for it.
    if (fillAll((purpose) => purpose === 'country').length > 0) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      fields = find();
    }
    const filled = fillAll((purpose) => purpose !== 'country');
    streetIsOurs ||= filled.some(({ purpose }) => isStreet(purpose));
  }

  /**
   * Go calls this at each poll. It gives null while the page loads.
   * @param {Details | null} details
   */
  async function fillAndReport(details) {
    if (document.readyState === 'loading') return null;
    if (details) await fill(details);
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    return { wasLedHere: document.referrer !== '' && load?.type === 'navigate' };
  }

  Object.assign(globalThis, { chaperoneCheckout: { fillAndReport } });
})();
