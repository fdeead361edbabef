// @ts-check
// Says which fields of a page show something, in an isolated world. It never gives what they show.
globalThis.chaperoneFields ??= (() => {
  /**
   * @param {Document | ShadowRoot} root
   * @returns {string[]}
   */
  function namesIn(root) {
    return [...root.querySelectorAll('*')].flatMap((element) => {
      if (element.shadowRoot) return namesIn(element.shadowRoot);
      const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
      if (!isField || !element.value || !element.checkVisibility()) return [];
      if (['checkbox', 'radio', 'submit', 'button'].includes(element.type)) return [];
      const label = element.labels?.[0]?.textContent ?? '';
      return [element.type, element.name, element.id, element.autocomplete.split(' ').at(-1) ?? '', label.trim()];
    });
  }

  return { filled: () => namesIn(document).map((name) => name.slice(0, 100).toWellFormed()) };
})();
