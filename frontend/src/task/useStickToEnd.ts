import { useEffect, useRef } from 'react';

const slack = 60;

/** Keeps a scrolling box at its end as its content grows, unless the person has scrolled up to read. */
export function useStickToEnd() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let stuck = true;
    let seen = { top: 0, height: 0 };
    const look = () => ({ top: box.scrollTop, height: box.scrollHeight });
    const onScroll = () => {
      const now = look();
      // A card that closes moves the box up too, but only the person does so while the content stays as it is.
      const scrolledUp = now.top < seen.top && now.height === seen.height;
      stuck = now.height - now.top - box.clientHeight < slack || (stuck && !scrolledUp);
      seen = now;
    };
    const onWheel = ({ deltaY }: WheelEvent) => {
      if (deltaY < 0 && box.scrollTop > 0) stuck = false;
    };
    const observer = new ResizeObserver(() => {
      if (stuck) {
        box.scrollTop = box.scrollHeight;
        // A card that is taller than the box is read from its top.
        const card = box.querySelector('.card');
        if (card && card.clientHeight > box.clientHeight) card.scrollIntoView({ block: 'start' });
      }
      seen = look();
    });
    observer.observe(box);
    observer.observe(box.firstElementChild);
    box.addEventListener('scroll', onScroll);
    box.addEventListener('wheel', onWheel, { passive: true });
    return () => {
      box.removeEventListener('wheel', onWheel);
      observer.disconnect();
      box.removeEventListener('scroll', onScroll);
    };
  }, []);
  return ref;
}
