import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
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

const spareRows = 2;

/** A list of which only the rows in view are drawn. They have one height, so no work grows with their number. */
export function VirtualList<T>({ label, items, chosen, onChoose, children, follows = false }: Props<T>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [viewport, setViewport] = useState(0);
  const atEnd = useRef(follows);
  const height = Math.round(useLive((live) => live.state.look.textSize) * 0.3);
  const page = Math.ceil(viewport / height);
  const first = Math.max(0, Math.min(Math.floor(top / height), items.length - page) - spareRows);
  const inView = items.slice(first, first + page + 2 * spareRows + 1);

  function scrollTo(to: number) {
    scroller.current?.scrollTo({ top: to });
    setTop(scroller.current?.scrollTop ?? 0);
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setViewport(entry?.target.clientHeight ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `scrollTo` is the same at each render
  useLayoutEffect(() => {
    if (atEnd.current) scrollTo(items.length * height - viewport);
  }, [items.length, height, viewport]);

  function onKeyDown(event: KeyboardEvent) {
    const steps: Record<string, number | undefined> = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
    const step = { Home: -Infinity, End: Infinity, ...steps }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const from = chosen >= 0 ? chosen : step > 0 ? first - 1 : first + inView.length;
    const to = Math.max(0, Math.min(items.length - 1, from + step));
    onChoose(items[to] as T);
    atEnd.current = follows && to === items.length - 1;
    scrollTo(Math.min(to * height, Math.max(top, (to + 1) * height - viewport)));
  }

  return (
    <div
      ref={scroller}
      className="virtual-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={chosen >= first && chosen < first + inView.length ? `${id}${chosen}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        // A card that closes makes the list taller and scrolls it, before `viewport` is measured again.
        if (scrollTop !== top) atEnd.current = follows && scrollHeight - scrollTop - clientHeight < height;
        setTop(scrollTop);
      }}
    >
      <div role="none" style={{ height: items.length * height }}>
        {inView.map((item, i) => {
          const index = first + i;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
            <div
              key={index}
              id={`${id}${index}`}
              role="option"
              aria-selected={index === chosen}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ top: index * height, height }}
              onClick={() => onChoose(item)}
            >
              {children(item, inView)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
