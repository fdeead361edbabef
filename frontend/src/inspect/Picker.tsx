import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useId, useLayoutEffect, useRef } from 'react';
import { useLive } from '../session/live';

interface Props<T> {
  label: string;
  items: readonly T[];
  /** The index of the chosen item, or -1. */
  chosen: number;
  onChoose(item: T): void;
  /** Draws one of the items that are in view. */
  children(item: T, inView: readonly T[]): ReactNode;
  /** Keeps the end in view as items come, until the person scrolls away from it. */
  follows?: boolean;
}

/** A list of rows of one height, of which only those in view are drawn. */
export function Picker<T>({ label, items, chosen, onChoose, children, follows = false }: Props<T>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const scroll = useRef({ atEnd: true, top: 0 });
  const height = Math.round(useLive((live) => live.state.look.textSize) * 0.3);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    // A new function makes the rows be placed again.
    getItemKey: useCallback((index: number) => `${height} ${index}`, [height]),
    overscan: 2,
  });
  const drawn = rows.getVirtualItems();
  const inView = drawn.map(({ index }) => items[index] as T);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the end moves with the number of items
  useLayoutEffect(() => {
    if (!follows || !scroll.current.atEnd || !scroller.current) return;
    scroller.current.scrollTop = scroller.current.scrollHeight;
    scroll.current.top = scroller.current.scrollTop;
  }, [follows, items.length]);

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.max(1, drawn.length - 5);
    const steps: Record<string, number | undefined> = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
    const step = { Home: -Infinity, End: Infinity, ...steps }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const from = chosen >= 0 ? chosen : step > 0 ? (drawn[0]?.index ?? 0) - 1 : (drawn.at(-1)?.index ?? 0) + 1;
    const to = Math.max(0, Math.min(items.length - 1, from + step));
    onChoose(items[to] as T);
    rows.scrollToIndex(to);
  }

  return (
    <div
      ref={scroller}
      className="picker"
      role="listbox"
      aria-label={label}
      aria-activedescendant={drawn.some(({ index }) => index === chosen) ? `${id}${chosen}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        const { atEnd, top } = scroll.current;
        scroll.current = {
          atEnd: scrollHeight - scrollTop - clientHeight < height || (atEnd && scrollTop >= top),
          top: scrollTop,
        };
      }}
    >
      <div role="none" style={{ height: rows.getTotalSize() }}>
        {drawn.map(({ index, start }, i) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
          <div
            key={index}
            id={`${id}${index}`}
            role="option"
            aria-selected={index === chosen}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top: start, height }}
            onClick={() => onChoose(inView[i] as T)}
          >
            {children(inView[i] as T, inView)}
          </div>
        ))}
      </div>
    </div>
  );
}
