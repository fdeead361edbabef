import { useState } from 'react';
import { Button } from './Button';
import { Form } from './Form';

interface Props {
  label: string;
  /** The word on the button. */
  action: string;
  initial?: string;
  placeholder?: string;
  /** Resolves to whether the text was taken. Text that was refused stays in the field. */
  onSave: (text: string) => Promise<boolean>;
  /** Given when the editor stands in for something else for a moment; it then takes focus. */
  onCancel?: () => void;
}

/** One line of text with its button. */
export function LineEditor({ label, action, initial = '', placeholder, onSave, onCancel }: Props) {
  const [text, setText] = useState(initial);
  const save = async () => {
    if (text.trim() && (await onSave(text.trim()))) setText('');
  };
  return (
    <Form className="row" onSend={save}>
      <input
        className="input grow"
        aria-label={label}
        placeholder={placeholder}
        value={text}
        // biome-ignore lint/a11y/noAutofocus: the button that opened the editor has just gone
        autoFocus={Boolean(onCancel)}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Escape' || !onCancel) return;
          event.preventDefault();
          onCancel();
        }}
      />
      <Button type="submit">{action}</Button>
      {onCancel && (
        <Button look="quiet" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </Form>
  );
}
