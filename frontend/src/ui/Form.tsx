import type { ComponentProps } from 'react';

/** A form that stays in the window: submitting it only calls `onSend`. */
export function Form({ onSend, ...rest }: { onSend: () => void } & ComponentProps<'form'>) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through portals, so a form in a popover would also send the form that opened it.
        event.stopPropagation();
        onSend();
      }}
      {...rest}
    />
  );
}
