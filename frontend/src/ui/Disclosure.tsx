import { type ReactNode, useState } from 'react';

/** Shows its children on request, and does not render them before. */
export function Disclosure({
  summary,
  className = 'disclosure',
  children,
}: {
  summary: ReactNode;
  className?: string;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(false);
  return (
    <details className={className} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}
