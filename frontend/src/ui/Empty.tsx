import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** Stands where there is nothing to show yet, and says what to do next. */
export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="empty stack">
      <Icon aria-hidden />
      <h2>{title}</h2>
      <div className="muted stack">{children}</div>
    </div>
  );
}
