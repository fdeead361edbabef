import * as Radix from '@radix-ui/react-popover';
import { type ReactNode, useState } from 'react';

interface Props {
  /** The button that opens it. */
  trigger: ReactNode;
  label: string;
  children: (close: () => void) => ReactNode;
}

export function Popover({ trigger, label, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="popover panel stack" aria-label={label} sideOffset={6} collisionPadding={8}>
          {children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
