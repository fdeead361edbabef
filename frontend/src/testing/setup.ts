import { cleanup } from '@testing-library/react';
import { afterEach } from 'vitest';

// jsdom has no layout.
Element.prototype.scrollIntoView = () => {};
globalThis.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};

afterEach(cleanup);
