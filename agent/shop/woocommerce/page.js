// @ts-check
// Runs in an isolated world, and only reads.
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
