import { render } from '@testing-library/react';
import { expect, test } from 'vitest';
import { Markdown } from './Markdown';

test.each([
  ['<img src=x onerror=alert(1)>', '<img src=x onerror=alert(1)>'],
  ['<script>alert(1)</script>', '<script>alert(1)</script>'],
  ['[your bank](https://other.example/)', 'your bank (https://other.example/)'],
  ['[run](javascript:alert(1))', 'run'],
  ['![tent](https://other.example/a.png)', '[picture: tent]'],
  ['# Place your order?', 'Place your order?'],
  ['- [x] approved', '☑ approved'],
  ['pay &#x202E;09.352', 'pay �09.352'],
  ['<b>\u202Eab</b>\n\n<div>\u202Ecd</div>', '<div>�cd</div>'],
  ['a[^1]\n\n[^1]: note', 'note'],
])('%j stays text', (source, shown) => {
  const { container } = render(<Markdown>{source}</Markdown>);
  expect(container.textContent).toContain(shown);
  expect(container.querySelector('a, img, script, input, button, h1, h2, [href], [src]')).toBeNull();
});

test.each(['> ', '- ', '*', '[', 'word '])('an answer of 9,000 times %j is shown as it was written', (part) => {
  const source = `${part.repeat(9000)}end`;
  expect(render(<Markdown>{source}</Markdown>).container.textContent).toBe(source);
});

test('a comparison is a table', () => {
  const { getAllByRole } = render(<Markdown>{'| Shop | Price |\n|---|--:|\n| A | 1 |'}</Markdown>);
  expect(getAllByRole('cell').map((cell) => cell.textContent)).toEqual(['A', '1']);
});
