import { useState } from 'react';
import { go } from '../bridge/go';
import { useAction } from '../bridge/useAction';
import { useQuery } from '../bridge/useQuery';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { SelectField, TextField } from '../ui/Field';
import { Form } from '../ui/Form';
import { Failure } from '../ui/Notice';

/** The form for any OpenAI-compatible server. Nothing is saved until the model has made a real tool call. */
export function HostedModel({ onDone }: { onDone: () => void }) {
  const presets = useQuery(go.Presets).data ?? [];
  const inUse = useLive((live) => (live.state.model?.baseUrl ? live.state.model : undefined));
  const [provider, setProvider] = useState<string>();
  const [address, setAddress] = useState(inUse?.baseUrl);
  const [key, setKey] = useState('');
  const [name, setName] = useState(inUse?.name ?? '');
  const [models, setModels] = useState<string[]>([]);
  const listing = useAction();
  const testing = useAction();
  // Only the error of the button that was pressed last is shown.
  const [pressed, setPressed] = useState<'list' | 'test'>();

  const firstPreset = inUse ? presets.find((one) => one.baseUrl === inUse.baseUrl) : presets[0];
  const preset = provider === undefined ? firstPreset : presets.find((one) => one.name === provider);
  const baseUrl = address ?? preset?.baseUrl ?? '';
  const chooseProvider = (next: string) => {
    setProvider(next);
    setAddress(undefined);
    // One provider's key must not go to the next.
    setKey('');
    setName('');
    setModels([]);
    setPressed(undefined);
  };
  const testAndUse = () => {
    setPressed('test');
    return go.UseModel(baseUrl, key, name).then(onDone);
  };
  const list = async () => {
    setPressed('list');
    const found = (await go.Models(baseUrl, key)) ?? [];
    if (found.length === 0) throw new Error('this server lists no models: type the model’s name');
    setModels(found);
    if (!found.includes(name)) setName('');
  };
  const naming = { label: 'Model', required: true, value: name };

  return (
    <Form className="stack" onSend={() => testing.run(testAndUse)}>
      <SelectField label="Provider" value={preset?.name ?? ''} onChange={(event) => chooseProvider(event.target.value)}>
        {presets.map((one) => (
          <option key={one.name}>{one.name}</option>
        ))}
        <option value="">Another server</option>
      </SelectField>
      <TextField
        label="Address"
        hint={preset?.note}
        placeholder="https://example.com/v1"
        required
        value={baseUrl}
        onChange={(event) => setAddress(event.target.value)}
      />
      <TextField
        label="API key"
        type="password"
        hint={preset?.keyUrl ? `Make one at ${preset.keyUrl}` : 'Leave it empty if the server needs none.'}
        value={key}
        onChange={(event) => setKey(event.target.value)}
      />
      {models.length > 0 ? (
        <SelectField {...naming} onChange={(event) => setName(event.target.value)}>
          <option value="">Choose a model</option>
          {models.map((model) => (
            <option key={model}>{model}</option>
          ))}
        </SelectField>
      ) : (
        <TextField {...naming} onChange={(event) => setName(event.target.value)} />
      )}
      <Failure error={pressed && (pressed === 'list' ? listing : testing).error} />
      <div className="row choices">
        {models.length > 0 ? (
          <Button onClick={() => setModels([])}>Type a name</Button>
        ) : (
          <Button busy={listing.busy} onClick={() => listing.run(list)}>
            List models
          </Button>
        )}
        <Button type="submit" look="primary" busy={testing.busy}>
          {testing.busy ? 'Testing…' : 'Test and use'}
        </Button>
      </div>
    </Form>
  );
}
