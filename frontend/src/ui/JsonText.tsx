import { useState } from 'react';
import type { Json } from '../bridge/types';
import { Button } from './Button';
import { count } from './format';
import { plain, splitHandles } from './text';

const firstPart = 20_000;

interface Props {
  value: Json | undefined;
  /** Shows a string as its text, without quotes and escapes. */
  bare?: boolean;
}

/** A value as indented JSON, with its handles marked. A long one shows its beginning until asked. */
export function JsonText({ value, bare }: Props) {
  const [whole, setWhole] = useState(false);
  const text = bare && typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 2);
  const shown = whole ? text : text.slice(0, firstPart);
  return (
    <>
      <pre className="json" dir="ltr">
        {/* biome-ignore lint/suspicious/noArrayIndexKey: parts of one text never move */}
        {splitHandles(plain(shown)).map((part, i) => (i % 2 ? <mark key={i}>{part}</mark> : part))}
      </pre>
      {shown.length < text.length && (
        <Button onClick={() => setWhole(true)}>Show all {count(text.length, 'character')}</Button>
      )}
    </>
  );
}
