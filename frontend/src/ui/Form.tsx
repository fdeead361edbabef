import type { ComponentProps } from 'react';

/** A form that stays in the window: submitting it only calls `onSend`. */
export function Form({ onSend, ...rest }: { onSend: () => void } & ComponentProps<'form'>) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSend();
      }}
      {...rest}
    />
  );
}
