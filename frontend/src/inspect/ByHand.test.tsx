import { act, cleanup, fireEvent, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { beforeEach, expect, test, vi } from 'vitest';
import type { Json, Tool } from '../bridge/types';
import { useLive } from '../session/live';
import { ByHand } from './ByHand';
import { editInput, useInspect } from './store';
import { Findings } from './ToolFacts';
import { toolKey } from './tools';
import { VirtualList } from './VirtualList';

const go = vi.hoisted(() => ({ Call: vi.fn(async (_id: string, _input: string, _unchecked: boolean) => 'c1') }));
vi.mock('../bridge/go', () => ({ go, messageOf: String }));

const inputSchema: Json = {
  type: 'object',
  required: ['sku', 'quantity'],
  properties: {
    sku: { type: 'string', title: 'Sku' },
    quantity: { type: 'integer', title: 'Quantity', default: 1 },
    express: { type: 'boolean', title: 'Express' },
    gift: { $ref: '#/$defs/gift' },
    size: {
      type: 'string',
      title: 'Size',
      enum: ['17', '18'],
      anyOf: [
        { type: 'string', const: '17', title: 'Small' },
        { type: 'string', const: '18', title: 'Large' },
      ],
    },
  },
  $defs: {
    gift: {
      type: 'object',
      required: ['note', 'wrap'],
      properties: { note: { type: 'string', title: 'Note' }, wrap: { type: 'boolean', title: 'Wrap' } },
    },
  },
};
const tool: Tool = {
  id: '#1',
  name: 'add_to_cart',
  title: '',
  description: '',
  origin: 'https://shop.example',
  class: 'change',
  sensitive: false,
  inputSchema,
};

async function show(shown = tool) {
  render(<ByHand tool={shown} />);
  await screen.findByLabelText(/^Sku/, {}, { timeout: 20_000 });
}

async function sent() {
  await userEvent.click(screen.getByRole('button', { name: 'Run' }));
  return JSON.parse(go.Call.mock.lastCall?.[1] ?? '');
}

vi.setConfig({ testTimeout: 30_000 });
beforeEach(() => useInspect.setState({ drafts: {} }));

test('a logged input is sent again as it was, also after a change to another field', async () => {
  editInput(toolKey(tool), { sku: 'a', express: false });
  await show();
  expect(await sent()).toEqual({ sku: 'a', express: false });
  await userEvent.type(screen.getByLabelText(/^Sku/), 'b');
  expect(await sent()).toEqual({ sku: 'ab', express: false });
});

test('an optional entry that is undone is left out', async () => {
  await show();
  await userEvent.type(screen.getByLabelText(/^Note/), 'x');
  await userEvent.click(screen.getByLabelText(/^Express/));
  expect(await sent()).toMatchObject({ express: true, gift: { note: 'x' } });
  await userEvent.clear(screen.getByLabelText(/^Note/));
  await userEvent.click(screen.getByLabelText(/^Express/));
  await userEvent.dblClick(screen.getByLabelText(/^Wrap/));
  expect(await sent()).toEqual({ quantity: 1 });
});

test('a select shows labels and sends values', async () => {
  await show();
  await userEvent.selectOptions(screen.getByLabelText(/^Size/), 'Large');
  expect(await sent()).toEqual({ quantity: 1, size: '18' });
});

test('a half-filled form is kept, and belongs to one of two frames with the same address', async () => {
  const [first, second] = [1, 2].map((frameNumber) => ({ ...tool, frame: 'https://shop.example/f', frameNumber }));
  await show(first);
  await userEvent.type(screen.getByLabelText(/^Sku/), 'a');
  cleanup();
  await show(second);
  expect(await sent()).toEqual({ quantity: 1 });
  cleanup();
  await show(first);
  expect(await sent()).toEqual({ quantity: 1, sku: 'a' });
});

test('findings with different mends are not merged', () => {
  const finding = { rule: 'r', severity: 'error', toolId: '', origin: '', message: 'It buys.' } as const;
  const mends = { a: 'Add a hint.', b: 'Remove toolautosubmit.', c: 'Add a hint.' };
  const { container } = render(
    <Findings named findings={Object.entries(mends).map(([tool, mend]) => ({ ...finding, tool, mend }))} />,
  );
  expect(container.textContent).toBe('error: a, c: It buys. Add a hint.error: b: It buys. Remove toolautosubmit.');
});

test('the log goes on following when a card closes and leaves it more room', () => {
  let measure = (_: { target: { clientHeight: number } }[]) => {};
  vi.stubGlobal(
    'ResizeObserver',
    class {
      constructor(callback: typeof measure) {
        measure = callback;
      }
      observe() {}
      disconnect() {}
    },
  );
  useLive.setState(({ state }) => ({ state: { ...state, look: { ...state.look, textSize: 100 } } }));
  const scrollTo = vi.fn();
  Element.prototype.scrollTo = scrollTo;
  const log = (rows: number) => (
    <VirtualList label="Calls" items={Array.from({ length: rows })} chosen={-1} onChoose={() => {}} follows>
      {() => 'row'}
    </VirtualList>
  );
  const { rerender } = render(log(100));
  act(() => measure([{ target: { clientHeight: 200 } }]));
  const list = screen.getByRole('listbox');
  Object.defineProperties(list, { scrollHeight: { value: 3000 }, clientHeight: { value: 500 } });
  fireEvent.scroll(list, { target: { scrollTop: 2500 } });
  scrollTo.mockClear();
  rerender(log(101));
  expect(scrollTo).toHaveBeenCalled();
});
