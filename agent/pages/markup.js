// @ts-check
// Collects what a page's markup says about its texts, in an isolated world. It judges nothing: the result is a
// contact.Markup, from which Go decides what is the person's.
(() => {
  const mostBlocks = 200;
  const longestBlock = 400;
  const longestAccountText = 80;
  const unread = 'input, select, textarea, script, style, noscript, template, svg';
  const addressElements = 'address, .adr, .h-adr, [itemtype*=PostalAddress]';
  const siteFrame = 'footer, header, nav, #footer, .footer, [role=contentinfo], [role=banner]';
  const signOut = /log[-_]?(out|off)|sign[-_]?(out|off)|abmelden|deconnexion/i;
  const accountPage = /[/=](my-?)?(accounts?|profile|customer|user|me|identity)(\/(index|profile))?\/?($|[?&#])/i;
  const nameClass = /(user|customer|account|member|profile)[-_]{0,2}(first|full|display)?[-_]?name|greet|logged-?in/i;
  const twoCapitalisedWords = /\p{Lu}\p{Ll}+ (\p{Ll}+ )*\p{Lu}/u;
  // This is the name in "Thank you for your order, Ada!", in any language.
  const nameAtEnd = /\p{Ll}, (\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+)?) ?!$/u;
  const otherPeople = '[class*=review i], [class*=comment i], [class*=author i], [class*=seller i], [itemprop=author]';

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim().slice(0, longestBlock).toWellFormed();

  /**
   * @param {Document | ShadowRoot} root
   * @returns {Element[]}
   */
  const elementsIn = (root) =>
    [...root.querySelectorAll('*')].flatMap((e) => (e.shadowRoot ? [e, ...elementsIn(e.shadowRoot)] : e));

  /** @param {Element} element */
  const namesOf = (element) =>
    [element.localName, ...element.classList]
      .concat(['id', 'name', 'itemprop', 'data-testid'].map((name) => element.getAttribute(name) ?? ''))
      .join('/')
      .toWellFormed();

  /** @param {Element} element */
  const isShort = (element) => (element.textContent ?? '').replace(/\s+/g, ' ').length <= longestBlock;

  /** Gives the names of the countries in the page's language and in English. A country stays readable. */
  function countryNames() {
    const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
    const codes = letters.flatMap((a) => letters.map((b) => a + b));
    return new Set(
      [/^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? 'en', 'en'].flatMap((language) => {
        const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
        return codes.map((code) => names.of(code));
      }),
    );
  }

  /**
   * Gives an element's text in lines, without links and buttons such as "Edit". It reads hidden elements too.
   * @param {Node} node
   * @returns {string}
   */
  function textOf(node) {
    if (node instanceof Text) return node.data.replace(/\s+/g, ' ');
    if (!(node instanceof Element) || node.matches(unread)) return '';
    if (node.matches('a, button') && !/[\d@]/.test(node.textContent ?? '')) return '';
    const text = [...node.childNodes].map(textOf).join('');
    return node.localName === 'br' || getComputedStyle(node).display !== 'inline' ? `\n${text}\n` : text;
  }

  /** @param {Element} element */
  const linesOf = (element) =>
    textOf(element)
      .split('\n')
      .map(tidy)
      .filter((line) => /[\p{L}\d]/u.test(line));

  /**
   * @param {Element} element
   * @param {string[]} lines
   * @param {Element[]} headings
   */
  function blockOf(element, lines, headings) {
    const around = [];
    for (let e = /** @type {Element | null} */ (element); e; e = e.parentElement) around.push(namesOf(e));
    const heading = headings.findLast((h) => h.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
    const isOnEveryPage = element.closest(siteFrame) !== null && !element.closest('main, article');
    return {
      lines,
      near: [...around.slice(0, 3), tidy(heading?.textContent)],
      far: around.slice(3),
      path: location.pathname + location.search + location.hash,
      isAddress: element.matches(addressElements),
      isOnEveryPage,
    };
  }

  /**
   * Finds the elements that may be a phone number or an address. An address is the smallest element around a number
   * that has three clauses or lines.
   * @param {Element[]} all
   */
  function contactCandidates(all) {
    /** @type {Set<Element>} */
    const found = new Set();
    // An amount is no address, and a catalogue must not use up the limit.
    const add = (/** @type {Element} */ e) => isShort(e) && !/\p{Sc}/u.test(e.textContent ?? '') && found.add(e);
    for (const element of all) {
      if (found.size >= mostBlocks) break;
      if (element.matches(addressElements)) add(element);
      const ownText = [...element.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('');
      if (element.localName === 'option' ? ownText.includes(',') : /\d/.test(ownText) && !element.closest(unread)) {
        let block = element.closest(`option, ${addressElements}`);
        for (let e = /** @type {Element | null} */ (element); e && !block && isShort(e); e = e.parentElement) {
          if (linesOf(e).join(',').split(',').length >= 3) block = e;
        }
        if (block && !block.querySelector('address')) add(block);
        if (element.childElementCount === 0 && block !== element && /\d[\d ().-]{7,}\d|\d, \d/.test(ownText))
          add(element);
      }
    }
    return [...found];
  }

  /** @param {Element[]} all */
  function filledForms(all) {
    const fields = all
      .filter((e) => e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement)
      .filter((e) => ['text', 'email', 'tel', 'textarea'].includes(e.type) && e.value.trim() !== '');
    return [...Map.groupBy(fields, (field) => field.form).values()].map((form) =>
      form.map((field) => ({
        names: [field.name, field.autocomplete.split(' ').at(-1), field.id, field.labels?.[0]?.textContent, field.type]
          .map(tidy)
          .filter(Boolean),
        value: tidy(field.value),
      })),
    );
  }

  /**
   * Gives labels and values in turn: once for a description list or a table with two columns, and for each row of a
   * wider table.
   * @param {Element} table
   */
  function labelledCells(table) {
    const rows =
      table instanceof HTMLTableElement
        ? [...table.rows].slice(0, mostBlocks).map((row) => [...row.cells])
        : [...table.querySelectorAll('dt')].map((term) => [term, term.nextElementSibling]);
    const records =
      rows[0]?.length > 2 && rows[0][0]?.localName === 'th'
        ? rows.slice(1).map((row) => row.flatMap((cell, column) => [rows[0][column], cell]))
        : [rows.filter((row) => row.length === 2).flat()];
    return records.map((cells) => cells.map((cell) => tidy(cell?.textContent)));
  }

  /**
   * Gives the texts around a sign-out link that are no links: the rest of its sentence, or the title of its menu.
   * @param {Element} link
   */
  function textsBeside(link) {
    for (let e = link.parentElement, level = 0; e && level < 4 && isShort(e); e = e.parentElement, level++) {
      const walker = document.createTreeWalker(e, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) {
        const { parentElement, textContent } = walker.currentNode;
        const isOther = parentElement?.closest('a[href]:not([href^="#"]), form, h1, h2, script, style');
        if (!isOther && !link.contains(parentElement) && /\p{L}/u.test(textContent ?? '')) texts.push(textContent);
      }
      if (texts.length > 0) return texts.slice(0, level === 0 ? 3 : 1);
    }
    return [];
  }

  /**
   * @param {Element[]} all
   * @param {Element[]} signOuts
   */
  function accountTexts(all, signOuts) {
    const isSignedIn = signOuts.length > 0 || /\blogged-?in\b/.test(document.body?.className ?? '');
    const named = all.filter(
      (e) => e.childElementCount <= 2 && nameClass.test(namesOf(e)) && !e.closest(`${otherPeople}, form`),
    );
    const accountLinks = all.filter(
      (e) => e.matches('a') && accountPage.test(e.getAttribute('href') ?? '') && e.closest(siteFrame),
    );
    // With no sign of a sign-in, a single word on such a link is more likely "Account" in the page's language.
    const namingLinks = accountLinks.filter((e) => isSignedIn || twoCapitalisedWords.test(e.textContent ?? ''));
    const addressed = all.filter((e) => e.matches('h1, h2')).map((e) => nameAtEnd.exec(tidy(e.textContent))?.[1] ?? '');
    return [...[...named, ...namingLinks].map((e) => e.textContent), ...addressed, ...signOuts.flatMap(textsBeside)]
      .map(tidy)
      .filter((text) => text.length <= longestAccountText);
  }

  function read() {
    const all = elementsIn(document).filter((e) => !document.head?.contains(e));
    const headings = all.filter((e) => e.matches('h1, h2, h3, h4, h5, h6, legend'));
    const links = all.filter((e) => e instanceof HTMLAnchorElement);
    const signOuts = all.filter(
      (e) =>
        e.matches('a, button, form') && signOut.test(namesOf(e) + e.getAttribute('href') + e.getAttribute('action')),
    );
    const candidates = contactCandidates(all);
    const countries = candidates.length > 0 ? countryNames() : new Set();
    const withoutCountry = (/** @type {string} */ line, /** @type {number} */ i) =>
      line
        .split(', ')
        .filter((clause, j) => i + j === 0 || !countries.has(clause.replace(/ \(.*\)$/, '')))
        .join(', ');
    const isIndexed =
      document.querySelector('link[rel=canonical]') && !document.querySelector('meta[name=robots][content*=noindex]');
    const isInFooter = links.some((link) => link.href === location.href && link.closest('footer'));
    return {
      forms: filledForms(all),
      tables: all
        .filter((e) => e.matches('table, dl') && !e.querySelector('table'))
        .flatMap((table) => labelledCells(table).map((cells) => blockOf(table, cells, headings)))
        .slice(0, mostBlocks),
      blocks: candidates.map((e) => blockOf(e, linesOf(e).map(withoutCountry).filter(Boolean), headings)),
      accountTexts: accountTexts(all, signOuts),
      siteNames: [
        document.querySelector('meta[property="og:site_name"]')?.getAttribute('content'),
        ...links.filter((link) => link.href === `${location.origin}/`).map((link) => link.textContent),
      ].map(tidy),
      isPublic: Boolean(isIndexed) || (isInFooter && signOuts.length === 0),
    };
  }

  Object.assign(globalThis, { chaperoneMarkup: { read } });
})();
