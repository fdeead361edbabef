import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

/** The window shows text from pages and models, so it may load and run only what was built into it. */
const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Vite's development server needs inline code, so the policy is in the built page only. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: policy } }],
};

export default defineConfig({
  plugins: [react(), contentSecurityPolicy],
  // The files come from the binary, not a network: their size matters little, and the policy allows no inlined font.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 2000, reportCompressedSize: false },
  test: { environment: 'jsdom', setupFiles: 'src/testing/setup.ts', testTimeout: 30_000 },
});
