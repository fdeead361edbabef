import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface Control {
  id: string;
  className: string;
  'aria-describedby': string | undefined;
}

function Field({ label, hint, control }: Labelled & { control: (props: Control) => ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, className: 'input', 'aria-describedby': hint ? `${id}hint` : undefined })}
      {hint && (
        <p id={`${id}hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<'input'>) {
  const control = (props: Control) => <input autoComplete="off" spellCheck={false} {...props} {...rest} />;
  return <Field label={label} hint={hint} control={control} />;
}

export function SelectField({ label, hint, ...rest }: Labelled & ComponentProps<'select'>) {
  return <Field label={label} hint={hint} control={(props) => <select {...props} {...rest} />} />;
}

export function CheckField({ label, hint, ...rest }: Labelled & ComponentProps<'input'>) {
  return (
    <label className="check">
      <input type="checkbox" {...rest} />
      <span className="field">
        {label}
        {hint && <span className="muted small">{hint}</span>}
      </span>
    </label>
  );
}
