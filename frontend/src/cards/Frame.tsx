import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Badge, type Tone } from '../ui/Badge';

interface Props {
  heading: string;
  badge?: string;
  tone: Tone;
  /** Whether it waits for an answer. It then takes focus at its heading, where no key press answers yes. */
  waits: boolean;
  children: ReactNode;
}

/** Whether the focus is in a field that the person has begun to fill. Taking it would cut their sentence off. */
function isWriting(): boolean {
  const field = document.activeElement;
  const takesText =
    field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && field.type !== 'checkbox');
  return takesText && field.value !== '';
}

/** The outline and heading that every card and question has. */
export function Frame({ heading, badge, tone, waits, children }: Props) {
  const id = useId();
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!waits) return;
    title.current?.closest('section')?.scrollIntoView({ block: 'nearest' });
    if (!isWriting()) title.current?.focus();
  }, [waits]);
  return (
    <section className="card panel framed stack" data-tone={tone === 'plain' ? 'good' : tone} aria-labelledby={id}>
      <div className="row">
        <h2 id={id} ref={title} tabIndex={-1} className="grow">
          <bdi>{heading}</bdi>
        </h2>
        {badge && <Badge tone={tone}>{badge}</Badge>}
      </div>
      {children}
    </section>
  );
}
