import type { Line, Preview } from '../bridge/types';
import { budgetAmount, money } from '../ui/format';
import { Notice } from '../ui/Notice';
import { Rows } from './Rows';
import { Text } from './Text';

/** The order as the shop reported it, on a card and on its receipt. */
export function Order({ preview }: { preview: Preview }) {
  const {
    lines = [],
    charges = [],
    rows = [],
    figures = [],
    source,
    total,
    budget,
    left,
    delivery,
    payment,
    note,
  } = preview;
  const terms = [
    { label: 'Delivery', value: delivery ?? '' },
    { label: 'Pay with', value: payment ?? '' },
  ];
  return (
    <>
      {(total || lines.length + charges.length > 0) && (
        <table className="order figures" aria-label="Order">
          <tbody>
            {[...lines, ...charges].map((line, i) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: lines may repeat, and never move
              <OrderLine key={i} line={line} />
            ))}
          </tbody>
          {total && (
            <tfoot>
              <tr>
                <th scope="row">Total</th>
                <td>{money(total)}</td>
              </tr>
            </tfoot>
          )}
        </table>
      )}
      {source && (
        <p className="muted small">
          <Text>{source}</Text>
        </p>
      )}
      {figures.length > 0 && (
        <Notice tone="warn">
          <p>{total ? 'The shop’s figures differ, so the highest counts.' : 'These figures were found.'}</p>
          <Rows rows={figures.map(({ name, price }) => ({ label: name, value: price ? money(price) : '' }))} />
        </Notice>
      )}
      {budget && left && (
        <div className="field">
          <progress aria-label="Budget used" max={budget.amount} value={Number(budget.amount) - Number(left.amount)} />
          <p className="muted small">
            {money(left)} of your {budgetAmount(budget)} budget is left after this
          </p>
        </div>
      )}
      <Rows rows={[...terms.filter((term) => term.value), ...rows]} />
      {note && (
        <Notice tone="warn">
          <Text>{note}</Text>
        </Notice>
      )}
    </>
  );
}

function OrderLine({ line }: { line: Line }) {
  return (
    <tr>
      <th scope="row">
        <LineName line={line} />
      </th>
      <td>{line.price && money(line.price)}</td>
    </tr>
  );
}

/** "2 × Tent peg". */
export function LineName({ line: { name, quantity } }: { line: Line }) {
  return (
    <>
      {quantity && (
        <>
          <Text>{quantity}</Text> ×{' '}
        </>
      )}
      <Text>{name}</Text>
    </>
  );
}
