import * as Dialog from '@radix-ui/react-alert-dialog';
import type { ReactNode } from 'react';
import { Button } from './Button';

interface Props extends Pick<Dialog.AlertDialogProps, 'open' | 'onOpenChange'> {
  /** The button that opens it, unless `open` does. */
  trigger?: ReactNode;
  title: string;
  action: string;
  onConfirm: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be undone. Focus starts on Cancel. */
export function Confirm({ trigger, title, action, onConfirm, children, ...root }: Props) {
  return (
    <Dialog.Root {...root}>
      {trigger && <Dialog.Trigger asChild>{trigger}</Dialog.Trigger>}
      <Dialog.Portal>
        {/* Radix's own overlay injects a style sheet, which the content security policy forbids. */}
        <div className="backdrop">
          <Dialog.Content className="dialog panel stack">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description className="muted">{children}</Dialog.Description>
            <div className="row choices">
              <Dialog.Cancel asChild>
                <Button large>Cancel</Button>
              </Dialog.Cancel>
              <Dialog.Action asChild>
                <Button large look="danger" onClick={onConfirm}>
                  {action}
                </Button>
              </Dialog.Action>
            </div>
          </Dialog.Content>
        </div>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
