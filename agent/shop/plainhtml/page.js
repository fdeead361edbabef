// @ts-check
// The part of the plain HTML source that needs a live page. It decides nothing: Go reads what it gives, and names
// the controls to use by their numbers.
(() => {
  const CONTROLS = 'a, button, input, select, textarea, [role=button], [role=radio], [role=option]';
  const PLACEHOLDERS = '[aria-busy=true], main [class*=skeleton]:empty';
  /** How long a page must stay as it is to count as finished, and how long that is waited for, in milliseconds. */
  const QUIET = 300;
  const PATIENCE = 8000;
  const LOAD_PATIENCE = 20000;

  /** @type {HTMLIFrameElement | undefined} */
  let frame;
  /** @type {Element[]} the controls of the last snapshot, by their numbers */
  let controls = [];

  const pause = () => new Promise((resolve) => setTimeout(resolve, 25));

  /** @param {Element} element */
  const inertCopy = (element) => document.implementation.createHTMLDocument().importNode(element, true);

  /** @param {Element} element */
  function isHidden(element) {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.visibility === 'hidden') return !element.matches('option, optgroup');
    if (!element.matches('textarea, input:not([type=radio], [type=checkbox])')) return false;
    const box = element.getBoundingClientRect();
    const view = /** @type {Window} */ (element.ownerDocument.defaultView);
    const isOutside = box.right + view.scrollX <= 0 || box.bottom + view.scrollY <= 0;
    const holder = element.parentElement?.getBoundingClientRect();
    const isClipped =
      holder &&
      Math.min(holder.width, holder.height) <= 1 &&
      getComputedStyle(element.parentElement ?? element).overflow === 'hidden';
    return (
      box.width <= 2 || box.height <= 2 || isOutside || isClipped || !element.checkVisibility({ opacityProperty: true })
    );
  }

  /** Writes the frame's page out with the state of its fields, what is hidden, and a number on each control. */
  function snapshot() {
    const page = frame?.contentDocument;
    if (!page?.documentElement || page.URL === 'about:blank') return null;
    const copy = inertCopy(page.documentElement);
    const copies = copy.querySelectorAll('*');
    controls = [];
    page.documentElement.querySelectorAll('*').forEach((element, i) => {
      const twin = copies[i];
      const field = /** @type {HTMLInputElement & HTMLOptionElement} */ (element);
      twin.toggleAttribute('data-chaperone-hidden', Boolean(isHidden(element)));
      if (element.matches(CONTROLS)) twin.setAttribute('data-chaperone-control', String(controls.push(element) - 1));
      if (element.matches('option')) twin.toggleAttribute('selected', field.selected);
      else if (element.matches('[type=radio], [type=checkbox]')) twin.toggleAttribute('checked', field.checked);
      else if (element.matches('input')) twin.setAttribute('value', field.value);
      else if (element.matches('textarea')) twin.textContent = field.value;
    });
    copy.setAttribute('data-chaperone-laid-out', '');
    return { address: page.URL, html: `<!doctype html>${copy.outerHTML}`.toWellFormed() };
  }

  /** Counts the answers that the frame's scripts have had from the shop. */
  function answers() {
    const entries = frame?.contentDocument?.defaultView?.performance.getEntriesByType('resource') ?? [];
    return /** @type {PerformanceResourceTiming[]} */ (entries).filter(
      (entry) =>
        ['fetch', 'xmlhttprequest'].includes(entry.initiatorType) && entry.name.startsWith(`${location.origin}/`),
    ).length;
  }

  /** Waits until the frame's page has loaded and has stopped changing. */
  async function settle() {
    let [last, lastPage, since] = ['', frame?.contentDocument, Date.now()];
    for (const end = since + PATIENCE; Date.now() < end && Date.now() - since < QUIET; await pause()) {
      const page = frame?.contentDocument;
      if (!page) return;
      const state = `${answers()} ${page.getElementsByTagName('*').length}`;
      const isBusy =
        page.readyState === 'loading' ||
        [...page.querySelectorAll(PLACEHOLDERS)].some((each) => each.checkVisibility());
      if (isBusy || state !== last || page !== lastPage) [last, lastPage, since] = [state, page, Date.now()];
    }
  }

  /**
   * Uses a control in the frame, and gives the page as it is afterwards.
   * @param {number} number the control's
   * @param {(element: HTMLInputElement & HTMLSelectElement) => void} action
   * @param {boolean} sendsRequest whether to wait for an answer from the shop, or for another page
   */
  async function act(number, sendsRequest, action) {
    const element = /** @type {HTMLInputElement & HTMLSelectElement} */ (controls[number]);
    if (!element?.isConnected) throw new Error("the shop's page changed while it was being used");
    const page = frame?.contentDocument;
    page?.defaultView?.performance.clearResourceTimings();
    action(element);
    const end = Date.now() + PATIENCE / 2;
    const isAnswered = () => frame?.contentDocument !== page || answers() > 0;
    // A page may disable a field for as long as it asks the shop about the choice.
    const isAsking = () => element.disabled && element.isConnected;
    while (Date.now() < end && !isAnswered() && (sendsRequest || isAsking())) await pause();
    await settle();
    return snapshot();
  }

  function close() {
    frame?.remove();
    [frame, controls] = [undefined, []];
  }

  Object.assign(globalThis, {
    chaperonePlainHTML: {
      /**
       * Gives the few parts of this page that can tell whether it is a shop, or null if nothing in it speaks of a cart.
       * @param {string} cartPattern
       */
      landmarks(cartPattern) {
        const [MOST, LONGEST, EACH_END] = [40, 20000, 1000];
        const cart = new RegExp(cartPattern, 'iu');
        // Links to a cart are in a page's header or footer, so the middle of a very long page is left out.
        const all = document.querySelectorAll(
          'meta[name=generator], a[href], button, [type=submit], [type=image], [class*=cart i], [class*=basket i]',
        );
        const parts = [];
        for (
          let i = 0;
          i < all.length && parts.length < MOST;
          i = i + 1 === EACH_END ? Math.max(EACH_END, all.length - EACH_END) : i + 1
        ) {
          const element = all[i];
          if (element.childElementCount > 8) continue;
          const said = ['href', 'class', 'id', 'title', 'aria-label', 'value', 'alt', 'content'].map(
            (name) => element.getAttribute(name) ?? '',
          );
          const holder = element.parentElement?.className ?? '';
          if (!cart.test(`${said.join(' ')} ${holder} ${element.textContent?.slice(0, 400)}`)) continue;
          const copy = inertCopy(element);
          const wrapper = copy.ownerDocument.createElement('div');
          wrapper.className = String(holder);
          wrapper.append(copy);
          parts.push(wrapper.outerHTML);
        }
        if (parts.length === 0) return null;
        const fields = [...document.querySelectorAll('input[type=search], input[type=text], input:not([type])')].slice(
          0,
          MOST,
        );
        for (const holder of new Set(fields.map((field) => /** @type {HTMLInputElement} */ (field).form ?? field)))
          parts.push(holder.outerHTML);
        const html = parts.filter((part) => part.length < LONGEST).join('');
        return {
          address: document.URL,
          base: document.baseURI,
          charset: document.characterSet,
          html: html.toWellFormed(),
        };
      },

      /**
       * Loads one of the shop's pages into a frame out of sight. It gives null if the shop does not let itself be framed.
       * The frame can open no window or dialog, and cannot navigate the tab.
       * @param {string} address
       */
      async open(address) {
        close();
        const opened = document.createElement('iframe');
        frame = opened;
        opened.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-forms');
        opened.style.cssText =
          'position:fixed;left:-20000px;top:0;width:1280px;height:900px;max-width:none;display:block';
        opened.inert = true;
        opened.src = address;
        await new Promise((resolve) => {
          opened.onload = resolve;
          setTimeout(resolve, LOAD_PATIENCE);
          document.documentElement.append(opened);
        });
        await settle();
        return snapshot();
      },

      /**
       * Gives a field its values, as the person would. A box or a drawn choice is chosen if there is any value.
       * @param {number} number
       * @param {string[] | null} values
       * @param {boolean} sendsRequest
       */
      set(number, values, sendsRequest) {
        return act(number, sendsRequest, (field) => {
          if (!field.matches('select, textarea, input:not([type=radio], [type=checkbox])')) return field.click();
          if (field.localName === 'select')
            for (const option of field.options) option.selected = values?.includes(option.value) ?? false;
          else field.value = values?.[0] ?? '';
          for (const type of ['input', 'change', 'focusout']) field.dispatchEvent(new Event(type, { bubbles: true }));
        });
      },

      lookAgain: () => settle().then(snapshot),

      /** @param {number} number */
      press: (number) => act(number, true, (button) => button.click()),

      /** @param {number} number */
      pressEnter: (number) =>
        act(number, true, (field) => {
          for (const type of ['keydown', 'keypress', 'keyup']) {
            field.dispatchEvent(new KeyboardEvent(type, { key: 'Enter', keyCode: 13, which: 13, bubbles: true }));
          }
        }),

      close,
    },
  });
})();
