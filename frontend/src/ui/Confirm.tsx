import { cloneElement, type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button } from './Button';

interface Question {
  title: string;
  action: string;
  onConfirm: () => void;
  children: ReactNode;
}

interface Props extends Question {
  /** The button that opens it, unless `open` does. */
  trigger?: ReactElement<{ onClick: () => void }>;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

/** Asks before something that cannot be undone. Focus starts on Cancel. */
export function Confirm({ trigger, open, onOpenChange, ...question }: Props) {
  const [pressed, setPressed] = useState(false);
  return (
    <>
      {trigger && cloneElement(trigger, { onClick: () => setPressed(true) })}
      {(open ?? pressed) &&
        createPortal(<Modal {...question} onClose={() => (onOpenChange ?? setPressed)(false)} />, document.body)}
    </>
  );
}

function Modal({ title, action, onConfirm, onClose, children }: Question & { onClose: () => void }) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      className="dialog panel"
      role="alertdialog"
      aria-labelledby={id}
      aria-describedby={`${id}why`}
      onClose={onClose}
      // Esc closes this, and must not also deny a card behind it.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div className="stack">
        <h2 id={id}>{title}</h2>
        <p id={`${id}why`} className="muted">
          {children}
        </p>
        <div className="row choices">
          <Button large onClick={close}>
            Cancel
          </Button>
          <Button
            large
            look="danger"
            onClick={() => {
              onConfirm();
              close();
            }}
          >
            {action}
          </Button>
        </div>
      </div>
    </dialog>
  );
}
