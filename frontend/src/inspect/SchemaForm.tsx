import { type Schema, Validator } from '@cfworker/json-schema';
// The package's index imports the validator that is not used here.
import Form from '@rjsf/core/lib/components/Form.js';
import Select from '@rjsf/core/lib/components/widgets/SelectWidget.js';
import type { IconButtonProps, RJSFSchema, ValidatorType, WidgetProps } from '@rjsf/utils';
import { ArrowDown, ArrowUp, type LucideIcon, Plus, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { isObject } from '../bridge/json';
import type { Json } from '../bridge/types';
import { Button } from '../ui/Button';
import { plain } from '../ui/text';

/**
 * Only tells the form which branch of a schema a value is in; the gate checks the input. The library's own validator
 * compiles schemas to code, which the window's security policy forbids.
 */
const validator: ValidatorType = {
  validateFormData: () => ({ errors: [], errorSchema: {} }),
  rawValidation: () => ({}),
  isValid(schema, value, { $defs, definitions }) {
    try {
      return new Validator(structuredClone({ $defs, definitions, ...schema }) as Schema).validate(value).valid;
    } catch {
      return false;
    }
  },
};

const button =
  (icon: LucideIcon, label: string) =>
  ({ onClick, disabled }: IconButtonProps) => (
    <Button look="quiet" icon={icon} label={label} disabled={disabled} onClick={onClick} />
  );

const templates = {
  ButtonTemplates: {
    AddButton: button(Plus, 'Add an item'),
    RemoveButton: button(Trash2, 'Remove this item'),
    MoveUpButton: button(ArrowUp, 'Move this item up'),
    MoveDownButton: button(ArrowDown, 'Move this item down'),
  },
};

/** The library leaves the list of a field's alternatives without a label. */
function SelectWidget(props: WidgetProps) {
  return (
    <>
      {/__(any|one)of_select$/.test(props.id) && (
        <label className="unseen" htmlFor={props.id}>
          Kind of {props.label || 'input'}
        </label>
      )}
      <Select {...props} />
    </>
  );
}

const widgets = { SelectWidget };

/** A form's select has its values in `enum` and their labels in `anyOf`, and the library looks no further than `enum`. */
function withLabels(field: { [key: string]: Json }, values: Json[]): Json {
  const { enum: _, anyOf, oneOf, enumNames, ...rest } = field;
  const labelled = [anyOf, oneOf].flat().filter(isObject);
  const choices = values.map((value, i) => ({
    const: value,
    title: labelled.find((one) => one.const === value)?.title ?? (Array.isArray(enumNames) ? enumNames[i] : undefined),
  }));
  if (choices.every(({ title }) => title === undefined)) return field;
  return { ...rest, oneOf: choices.map((one) => ({ ...one, title: plain(String(one.title || one.const)) })) };
}

/** Makes a schema's texts safe to read, labels its choices, and names its alternatives after their types. */
function forReading(key: string, part: Json): Json {
  if (typeof part === 'string' && (key === 'title' || key === 'description')) return plain(part);
  if (isObject(part) && Array.isArray(part.enum)) return withLabels(part, part.enum);
  if (!Array.isArray(part) || (key !== 'anyOf' && key !== 'oneOf')) return part;
  return part.map((one) =>
    isObject(one) && typeof one.type === 'string' && one.type !== 'object' && !('const' in one)
      ? { title: one.type, ...one }
      : one,
  );
}

/** The library adds nothing that the person did not put in, so a logged input is sent again as it was. */
const defaults = {
  emptyObjectFields: 'skipDefaults',
  arrayMinItems: { populate: 'never' },
  constAsDefaults: 'never',
} as const;

interface Props {
  schema: Json;
  value: Json | undefined;
  onChange(value: Json): void;
  onSend(): void;
}

/** A form for a tool's input. It is loaded when it is first shown. */
export default function SchemaForm({ schema, value, onChange, onSend }: Props) {
  const text = JSON.stringify(schema);
  const readable = useMemo(
    (): RJSFSchema => ({
      type: 'object',
      ...JSON.parse(text, forReading),
    }),
    [text],
  );
  return (
    <Form
      className="schema-form"
      idPrefix="input"
      schema={readable}
      formData={value}
      validator={validator}
      templates={templates}
      widgets={widgets}
      experimental_defaultFormStateBehavior={defaults}
      noHtml5Validate
      autoComplete="off"
      // A change without a field's id is the library's own, not the person's.
      onChange={({ formData }, id) => id !== undefined && onChange(formData ?? {})}
      onSubmit={onSend}
    >
      {/* Enter in a field presses this. */}
      <button type="submit" hidden />
    </Form>
  );
}
