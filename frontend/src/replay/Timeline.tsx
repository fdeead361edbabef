import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../ui/Button';

const playMillis = 900;

interface Props {
  /** From 1 to `last`. */
  at: number;
  last: number;
  onMove: (to: number) => void;
  children?: ReactNode;
}

/** Scrubs and plays. On the slider, the arrow keys, Home and End move, and Space plays or pauses. */
export function Timeline({ at, last, onMove, children }: Props) {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    if (at >= last) return setPlaying(false);
    const timer = setTimeout(() => onMove(at + 1), playMillis);
    return () => clearTimeout(timer);
  }, [playing, at, last, onMove]);
  const move = (to: number) => {
    setPlaying(false);
    onMove(Math.min(Math.max(to, 1), last));
  };
  const toggle = () => {
    if (!playing && at >= last) onMove(1);
    setPlaying(!playing);
  };
  return (
    <div className="replay-bar row">
      <Button icon={StepBack} label="Step back" aria-disabled={at <= 1} onClick={() => move(at - 1)} />
      <Button className="play" icon={playing ? Pause : Play} onClick={toggle}>
        {playing ? 'Pause' : 'Play'}
      </Button>
      <Button icon={StepForward} label="Step forward" aria-disabled={at >= last} onClick={() => move(at + 1)} />
      <input
        className="grow"
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${at} of ${last}`}
        min={1}
        max={last}
        value={at}
        onChange={(event) => move(event.target.valueAsNumber)}
        onKeyDown={(event) => event.key === ' ' && toggle()}
      />
      <span className="muted small figures" aria-hidden>
        {at} / {last}
      </span>
      {children}
    </div>
  );
}
