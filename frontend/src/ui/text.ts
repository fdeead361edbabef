/** Control codes other than tab and line breaks, and the marks that override the direction of text or hide in it. */
const deceptive = /[^\P{Cc}\t\n\r]|[\u202A-\u202E\u2066-\u2069\u200B\u2060\uFEFF\u{E0000}-\u{E007F}]/gu;

/** A pile of combining marks spills over the lines around it. No script needs more than a few. */
const piledMarks = /(\p{M}{4})\p{M}+/gu;

/** Makes text from a page, a model or a file safe to read: what could reorder or hide words shows as �. */
export function plain(text: string): string {
  return text.replace(deceptive, '\uFFFD').replace(piledMarks, '$1');
}

/** One line of at most `most` characters. */
export function clip(text: string, most: number): string {
  const letters = [
    ...text
      .slice(0, most * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
}

/** Starts Go's lower-case messages with a capital. */
export function sentence(text: string): string {
  return /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** Like `sentence`, for a message that more text follows. */
export function fullSentence(text: string): string {
  return sentence(text).replace(/[^.?!…]$/, '$&.');
}

/** Turns a programmer's name into words: "add_to_cart" and "addToCart" give "Add to cart". */
export function words(name: string): string {
  const spaced = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .trim()
    .toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** The host of an address or origin. Letters outside ASCII stay in their xn-- form, so that none can pass for another. */
export function host(address: string): string {
  try {
    return new URL(address).host || plain(address);
  } catch {
    return plain(address);
  }
}

/** Splits text at handles. The parts at odd places are the handles, whole. */
export function splitHandles(text: string): string[] {
  return text.split(/(\{\{secret:[\w.-]+\}\})/);
}
