import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'primary' | 'danger' | 'quiet';
  large?: boolean;
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** While its work runs it spins and ignores presses, but keeps the focus. */
  busy?: boolean;
}

export function Button({ look, large, icon: Icon, label, busy, className, onClick, children, ...rest }: Props) {
  const classes = ['button', look, large && 'large', className].filter(Boolean).join(' ');
  return (
    <button
      type="button"
      className={classes}
      aria-label={label}
      title={label}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle aria-hidden className="spin" /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
