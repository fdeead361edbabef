import { useEffect, useRef } from 'react';

const slack = 60;

/** Keeps a scrolling box at its end as its content grows, unless the person has scrolled up to read. */
export function useStickToEnd() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let stuck = true;
    let top = 0;
    const onScroll = () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < slack;
      // Growing content also leaves the end, but only the person scrolls up.
      stuck = atEnd || (stuck && box.scrollTop >= top);
      top = box.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (!stuck) return;
      box.scrollTop = box.scrollHeight;
      // A card that is taller than the box is read from its top.
      const card = box.querySelector('.card');
      if (card && card.clientHeight > box.clientHeight) card.scrollIntoView({ block: 'start' });
    });
    observer.observe(box);
    observer.observe(box.firstElementChild);
    box.addEventListener('scroll', onScroll);
    return () => {
      observer.disconnect();
      box.removeEventListener('scroll', onScroll);
    };
  }, []);
  return ref;
}
