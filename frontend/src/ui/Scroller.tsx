import type { ComponentProps } from 'react';

/** A box that scrolls. It takes the focus, so that the keyboard can scroll it too. With a label it is a landmark. */
export function Scroller({ label, ...rest }: { label?: string } & ComponentProps<'div'>) {
  const Box = label ? 'section' : 'div';
  return <Box aria-label={label} tabIndex={0} {...rest} />;
}
