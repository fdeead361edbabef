import { useState } from 'react';
import type { Row } from '../bridge/types';
import { Button } from '../ui/Button';
import { Text } from './Text';

const firstRows = 30;

/** Labelled values in two columns. */
export function Rows({ rows }: { rows: Row[] }) {
  const [all, setAll] = useState(false);
  const shown = all ? rows : rows.slice(0, firstRows);
  if (rows.length === 0) return null;
  return (
    <>
      <dl className="rows">
        {shown.map(({ label, value }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and rows never move
          <div key={i}>
            <dt>
              <Text>{label}</Text>
            </dt>
            <dd>
              <Text>{value}</Text>
            </dd>
          </div>
        ))}
      </dl>
      {shown.length < rows.length && <Button onClick={() => setAll(true)}>Show all {rows.length} values</Button>}
    </>
  );
}
