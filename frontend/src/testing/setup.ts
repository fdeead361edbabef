import { cleanup } from '@testing-library/react';
import { afterEach } from 'vitest';

// jsdom has no layout.
Element.prototype.scrollIntoView = () => {};

afterEach(cleanup);
