import { CircleAlert, CircleCheck, EyeOff, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './Badge';
import { plain, sentence } from './text';

const icons: Record<Tone, LucideIcon> = {
  plain: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
  secret: EyeOff,
};

export function Notice({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <div className="notice" data-tone={tone}>
      <Icon aria-hidden />
      <div className="stack grow">{children}</div>
    </div>
  );
}

/** An error from Go, announced when it appears. It shows nothing without one. */
export function Failure({ error }: { error: string | undefined }) {
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad">{sentence(plain(error))}</Notice>
    </div>
  );
}
