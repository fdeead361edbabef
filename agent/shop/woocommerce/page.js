// @ts-check
// Runs in an isolated world, and changes nothing in the page itself.
Object.assign(globalThis, {
  chaperoneWooCommerce: {
    /** Gives the root of WordPress's REST API if the page is a WooCommerce shop's, or else "". */
    apiRoot() {
      const link = document.querySelector('link[rel="https://api.w.org/"]');
      if (!(link instanceof HTMLLinkElement) || URL.parse(link.href)?.origin !== location.origin) return '';
      const marks =
        'body[class*="woocommerce"], script[src*="/plugins/woocommerce/"], link[href*="/plugins/woocommerce/"]';
      return document.querySelector(marks) ? link.href : '';
    },

    /**
     * Sends the events on which WooCommerce's own scripts fetch the cart again: one for classic themes, one for blocks.
     * The blocks' event for an added product is not used, since it may also open a drawer over the page.
     */
    announceCartChange() {
      for (const type of ['wc_fragment_refresh', 'wc-blocks_removed_from_cart']) {
        document.body.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { preserveCartData: false } }));
      }
    },

    /**
     * Finds the link to the checkout by WooCommerce's own class names, which are the same in every language.
     * @param {string} miniCart HTML that is searched before the page
     */
    checkoutLink(miniCart) {
      const links = 'a.checkout, a.checkout-button, a.wc-block-cart__submit-button';
      const link =
        new DOMParser().parseFromString(miniCart, 'text/html').querySelector(links) ?? document.querySelector(links);
      return link ? new URL(link.getAttribute('href') ?? '', location.href).href : '';
    },
  },
});
