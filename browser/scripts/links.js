// @ts-check
// Finds and follows a page's own links, in an isolated world. It activates nothing but a plain link to a given address.
globalThis.chaperoneLinks ??= (() => {
  // Frameworks turn a link with one of these into a form, a request or a button.
  const notPlain = `[download], [data-method], [data-turbo-method], [data-remote], [hx-post], [hx-put], [hx-delete],
    [role=button], [href=""], [href$="#"], [target]:not([target=""], [target=_self], [target=_top])`;

  /** Links whose click led nowhere, as that of a menu or a drawer does. @type {WeakSet<Element>} */
  const tried = new WeakSet();

  /**
   * @param {Document | ShadowRoot} root
   * @returns {HTMLAnchorElement[]}
   */
  const linksIn = (root) =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      ...(element instanceof HTMLAnchorElement ? [element] : []),
      ...(element.shadowRoot ? linksIn(element.shadowRoot) : []),
    ]);

  /** @param {string} address */
  function linksTo(address) {
    const { href } = new URL(address);
    return linksIn(document).filter((link) => link.href === href);
  }

  /** @param {HTMLAnchorElement} link */
  function textOf(link) {
    // biome-ignore lint/performance/useDomNodeTextContent: a link is judged by the words that it shows.
    const text = link.innerText.trim() || link.ariaLabel || link.querySelector('img')?.alt || link.title;
    return text.replace(/\s+/g, ' ').slice(0, 200).toWellFormed();
  }

  /** @param {string} address */
  const texts = (address) => [...new Set(linksTo(address).map(textOf))].slice(0, 50);

  /**
   * Clicks a link with this address and text, so that the page's router sees it. Tells whether there was one.
   * @param {string} address
   * @param {string} text
   */
  function follow(address, text) {
    const links = linksTo(address).filter(
      (link) => link.origin === location.origin && !link.matches(notPlain) && textOf(link) === text,
    );
    const link = links.find((link) => link.checkVisibility()) ?? links[0];
    if (!link || tried.has(link)) return false;
    link.click();
    return true;
  }

  /** Makes follow refuse this address from now on, so that it is loaded instead. @param {string} address */
  function giveUp(address) {
    for (const link of linksTo(address)) tried.add(link);
  }

  return { texts, follow, giveUp };
})();
