import { cleanup } from '@testing-library/react';
import { afterEach } from 'vitest';

// jsdom has no layout.
Element.prototype.scrollIntoView = () => {};
globalThis.ResizeObserver = class {
  observe() {}
  unobserve() {}
  disconnect() {}
};

// Nor has it modal dialogs.
HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
};

afterEach(cleanup);
