// @ts-check
// Finds a button of a page's own sheet by its label, for a test that stands in for the person. It runs in an isolated world.
globalThis.chaperonePress ??= (() => {
  const buttons = 'button, input[type=submit], input[type=button], a[href], [role=button]';
  const dialogs = 'dialog[open], :popover-open, [role=dialog], [role=alertdialog], [aria-modal=true]';

  /** @param {string} text */
  const plain = (text) => text.replace(/\s+/g, ' ').trim().toLowerCase();

  /** @param {Element} element */
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
  const textOf = (element) => plain(element instanceof HTMLElement ? element.innerText : '');

  /**
   * @param {Document | ShadowRoot} root
   * @returns {Element[]}
   */
  function elementsIn(root) {
    return [...root.querySelectorAll('*')].flatMap((e) => (e.shadowRoot ? [e, ...elementsIn(e.shadowRoot)] : e));
  }

  /**
   * @param {Element} element
   * @returns {Element[]}
   */
  function ancestry(element) {
    const { assignedSlot, parentElement, parentNode } = element;
    const parent = assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
    return parent ? [element, ...ancestry(parent)] : [element];
  }

  /**
   * A sheet is a dialog, or a layer that covers the page. A bar that sticks to its edge is none, nor is a layer that
   * holds the whole page.
   * @param {Element} element
   */
  function isSheet(element) {
    const { width, height } = element.getBoundingClientRect();
    const covers = getComputedStyle(element).position === 'fixed' && width * height > 0.9 * innerWidth * innerHeight;
    return element.matches(dialogs) || (covers && textOf(element) !== textOf(document.body));
  }

  /** @param {Element} button */
  function labelsOf(button) {
    return [button instanceof HTMLInputElement ? button.value : textOf(button), button.ariaLabel ?? '']
      .map(plain)
      .filter(Boolean);
  }

  /**
   * Gives the middle of a button, unless something lies over it there.
   * @param {Element} button
   */
  function middleOf(button) {
    button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    const { x, y, width, height } = button.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2 };
    const top = /** @type {Document | ShadowRoot} */ (button.getRootNode()).elementFromPoint(point.x, point.y);
    return top && (ancestry(top).includes(button) || top.shadowRoot?.contains(button)) ? point : undefined;
  }

  let touched = false;

  /**
   * Gives the label that fits and the point to press, or else the labels of the sheet's buttons. A whole label comes
   * before one that only begins so, as "Pay" does in "Pay €20"; a beginning that fits two buttons fits none.
   * @param {string[]} labels
   * @param {boolean} pageWaits
   */
  function find(labels, pageWaits) {
    const shown = elementsIn(document).filter(
      (e) => e.matches(buttons) && e.checkVisibility({ visibilityProperty: true }),
    );
    const inSheet = shown.filter((button) => ancestry(button).some(isSheet));
    const form = document.querySelector('form:tool-form-active');
    const inForm = shown.filter((button) => form && 'form' in button && button.form === form);
    const waiting = [...inSheet, ...inForm];
    const usable = (pageWaits ? [...new Set(waiting.length > 0 ? waiting : shown)] : inSheet).filter(
      (button) => !button.matches(':disabled, [aria-disabled=true]'),
    );
    for (const label of labels) {
      const whole = usable.filter((button) => labelsOf(button).includes(plain(label)));
      const begun = usable.filter((button) => labelsOf(button).some((text) => text.startsWith(`${plain(label)} `)));
      for (const button of whole.length > 0 || begun.length > 1 ? whole : begun) {
        const point = middleOf(button);
        if (!point) continue;
        touched = false;
        button.addEventListener('pointerdown', () => (touched = true), { once: true, capture: true });
        return { label, ...point };
      }
    }
    return { others: waiting.flatMap((button) => labelsOf(button).slice(0, 1)).slice(0, 10) };
  }

  return { find, wasTouched: () => touched };
})();
