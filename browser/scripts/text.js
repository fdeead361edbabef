// @ts-check
// Reads a page's text as it looks, in an isolated world. Markup alone misleads about prices: "$49" with a raised "99"
// is not $4999, and a struck-out price is not the price.
globalThis.chaperoneText ??= (() => {
  /**
   * A text node that is shown. gap is the white space that layout puts before it. join, if it is set, takes the place
   * of all white space before the text. apart is set where only a style puts it on a line of its own.
   * @typedef {{ node: Text, text: string, gap: string, apart: boolean, struck: boolean, join: string }} Piece
   */

  const mostPieces = 200_000;
  const unread = 'script, style, noscript, template, select, textarea, iframe, object, video, audio, canvas';
  const inlineByDefault = 'span, b, i, s, em, strong, small, del, ins, bdi, label';
  const currency = /\p{Sc}|(^|[^a-z])(eur|usd|gbp|chf|cad|aud|sek|nok|dkk|pln|czk|huf|kr|fr|zł|kč|lei)([^a-z]|$)/iu;

  /** @param {Element} element */
  function childrenOf(element) {
    if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes();
    return (element.shadowRoot ?? element).childNodes;
  }

  /** @param {string} display */
  function gapAround(display) {
    if (display === 'table-cell') return '\t';
    return display.startsWith('inline') || display === 'contents' || display.startsWith('ruby') ? '' : '\n';
  }

  /** Lists the text that is shown, in reading order. What is typed in a field is left out. */
  function pieces() {
    /** @type {Piece[]} */
    const found = [];
    let gap = '';
    let apart = false;
    /** @param {string} more */
    const widen = (more) => {
      gap = ['\n', '\t', ' '].find((space) => space === gap || space === more) ?? '';
    };

    /**
     * @param {Element} element
     * @param {boolean} inStruck
     */
    function walk(element, inStruck) {
      if (element.matches(unread) || (element instanceof HTMLElement && element.isContentEditable)) return;
      const style = getComputedStyle(element);
      if (style.display !== 'contents' && !element.checkVisibility()) return;
      const struck = inStruck || style.textDecorationLine.includes('line-through');
      const around = element.localName === 'br' ? '\n' : gapAround(style.display);
      const isClosed = element instanceof HTMLDetailsElement && !element.open;
      const styledAsBlock = around !== '' && element.matches(inlineByDefault);
      widen(around);
      apart ||= styledAsBlock;
      for (const node of childrenOf(element)) {
        if (found.length >= mostPieces) return;
        if (node instanceof Element) walk(node, struck);
        if (!(node instanceof Text) || style.visibility !== 'visible' || isClosed) continue;
        const shown = node.data.replace(style.whiteSpaceCollapse === 'collapse' ? /[ \t\r\n]+/g : /[ \t]+/g, ' ');
        if (shown.startsWith(' ')) widen(' ');
        if (shown.trim() === '') {
          widen(shown && ' ');
          continue;
        }
        found.push({ node, text: shown.trim(), gap, apart, struck, join: '' });
        apart = false;
        gap = shown.endsWith(' ') ? ' ' : '';
      }
      widen(around);
      apart ||= styledAsBlock;
    }

    if (document.body) walk(document.body, false);
    for (const [i, piece] of found.entries()) {
      if (i > 0) piece.join = joinOf(found, i);
      // Flex items count as lines, but a currency sign that stands beside its amount belongs to it.
      if (i > 0 && piece.gap === '\n' && isSignBesideAmount(found[i - 1], piece)) piece.gap = '';
    }
    return found;
  }

  /**
   * Gives the decimal mark that small or raised cents stand for, "^" for other raised digits after a number, such as a
   * footnote's, and otherwise "".
   * @param {Piece[]} all
   * @param {number} i
   */
  function joinOf(all, i) {
    const [before, piece] = [all[i - 1], all[i]];
    if (!/^\d/.test(piece.text) || !/\d$/.test(before.text) || !isSmallBeside(piece.node, before.node)) return '';
    const whole = /\d[\d.,' \u00a0]*$/.exec(before.text.slice(-20))?.[0] ?? '';
    const lead = (all[i - 2]?.text.slice(-4) ?? '') + before.text.slice(-whole.length - 5);
    const tail = `${piece.text.slice(2, 7)} ${all[i + 1]?.text.slice(0, 4) ?? ''}`;
    const isCents = /^\d\d(?!\d|[.,]\d)/.test(piece.text) && !/[.,]\d\d$/.test(whole);
    if (isCents && (currency.test(lead) || currency.test(tail))) return whole.includes('.') ? ',' : '.';
    return piece.gap === '' ? '^' : '';
  }

  /**
   * @param {Piece} first
   * @param {Piece} second
   */
  function isSignBesideAmount(first, second) {
    return (
      /^\p{Sc}\n\d|\d\n\p{Sc}$/u.test(`${first.text}\n${second.text}`) && adjoining(first.node, second.node) !== null
    );
  }

  /**
   * Whether a text stands right after another, and is raised or smaller.
   * @param {Text} text
   * @param {Text} before
   */
  function isSmallBeside(text, before) {
    const boxes = adjoining(before, text);
    if (!boxes) return false;
    const { first, second } = boxes;
    return second.height < first.height * 0.9 || second.bottom < first.bottom - first.height / 6;
  }

  /**
   * Gives the boxes of two texts if the second starts where the first ends, on its line.
   * @param {Text} firstText
   * @param {Text} secondText
   */
  function adjoining(firstText, secondText) {
    const [first, second] = [boxesOf(firstText).at(-1), boxesOf(secondText).at(0)];
    if (!first || !second || second.top >= first.bottom || second.bottom <= first.top) return null;
    return Math.abs(second.left - first.right) < first.height / 2 ? { first, second } : null;
  }

  /** @param {Text} text */
  function boxesOf(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    return [...range.getClientRects()];
  }

  /** Lists the text nodes that must not be read as they are written, each with how it looks. */
  const marks = () =>
    pieces()
      .filter(({ join, struck, apart, gap }) => join || struck || (apart && gap))
      .map(({ node, join, struck, gap }) => [node, join, struck, gap !== '']);

  /**
   * Gives the text in lines, with tabs between cells. What is struck out is left out.
   * @param {number} longest
   */
  const visible = (longest) =>
    pieces()
      .map(({ text, gap, struck, join }) => (struck ? gap : (join || gap) + text))
      .join('')
      .trim()
      .slice(0, longest)
      .toWellFormed();

  return { marks, visible };
})();
