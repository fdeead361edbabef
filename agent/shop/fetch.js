// @ts-check
// Runs in an isolated world, so the page cannot replace this fetch or see its answers.
Object.assign(globalThis, {
  chaperoneFetch: {
    /**
     * @param {{ method: string, url: string, headers: Record<string, string> | null, body: string }} request
     * @param {number} maxLength
     */
    async send({ method, url, headers, body }, maxLength) {
      // In this mode the browser refuses another origin, also at the end of a redirect.
      const response = await fetch(url, {
        method,
        headers: headers ?? {},
        body: body || null,
        mode: 'same-origin',
        cache: 'no-store',
      });
      const bytes = await response.arrayBuffer();
      const declaration = `${response.headers.get('content-type')} ${new TextDecoder().decode(bytes.slice(0, 1024))}`;
      const charset = /charset=["']?([\w-]+)/i.exec(declaration)?.[1];
      let decoder = new TextDecoder();
      try {
        decoder = new TextDecoder(charset);
      } catch {
        // An unknown charset is read as UTF-8.
      }
      return {
        url: response.url,
        status: response.status,
        headers: Object.fromEntries(response.headers),
        body: decoder.decode(bytes).slice(0, maxLength).toWellFormed(),
      };
    },
  },
});
