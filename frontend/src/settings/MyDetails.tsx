import { useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { Button } from '../ui/Button';
import { TextField } from '../ui/Field';
import { Form } from '../ui/Form';
import { Failure, Notice } from '../ui/Notice';
import { Section } from '../ui/Section';
import { addressesIn, addressFields, addressName, contactFields, type Details } from './detailFields';

/** The person's name, e-mail, phone and addresses, which the assistant uses without seeing them. */
export function MyDetails() {
  const { data, error, reload } = useQuery(go.Details);
  return (
    <Section
      title="My details"
      hint="Kept in your system’s keyring. The assistant can pass them to a shop after your yes, and never sees them."
    >
      <Failure error={error} />
      {error ? (
        <div className="row">
          <Button onClick={reload}>Try again</Button>
        </div>
      ) : (
        data !== undefined && <DetailsForm saved={data ?? {}} />
      )}
    </Section>
  );
}

function DetailsForm({ saved }: { saved: Details }) {
  const [details, setDetails] = useState(saved);
  const [newAddress, setNewAddress] = useState('');
  const [lasting, setLasting] = useState<boolean>();
  const edit = (next: Details) => {
    setDetails(next);
    setLasting(undefined);
  };
  const fields = (labels: Record<string, string>, prefix = '') => (
    <div className="details">
      {Object.entries(labels).map(([field, label]) => (
        <TextField
          key={field}
          label={label}
          autoComplete="off"
          value={details[prefix + field] ?? ''}
          onChange={({ target }) => edit({ ...details, [prefix + field]: target.value })}
        />
      ))}
    </div>
  );
  const addAddress = () => {
    edit({ [`${addressName(newAddress)}.address-line1`]: '', ...details });
    setNewAddress('');
  };
  const removeAddress = (address: string) =>
    edit(Object.fromEntries(Object.entries(details).filter(([name]) => !name.startsWith(`${address}.`))));
  const save = () => attempt(go.SaveDetails(details).then(setLasting));
  return (
    <Form className="stack" aria-label="My details" onSend={save}>
      {fields({ ...contactFields, ...addressFields })}
      {addressesIn(details)
        .sort()
        .map((address) => (
          <fieldset key={address} className="stack address">
            <legend>Address “{address}”</legend>
            {fields(addressFields, `${address}.`)}
            <div className="row">
              <Button look="quiet" onClick={() => removeAddress(address)}>
                Remove this address
              </Button>
            </div>
          </fieldset>
        ))}
      <div className="details">
        <TextField
          label="Name of another address"
          placeholder="work"
          value={newAddress}
          onChange={({ target }) => setNewAddress(target.value)}
        />
        <Button disabled={!addressName(newAddress)} onClick={addAddress}>
          Add address
        </Button>
      </div>
      <div className="row">
        <Button look="primary" type="submit">
          Save details
        </Button>
      </div>
      <div role="status">
        {lasting === true && <Notice tone="good">Saved.</Notice>}
        {lasting === false && (
          <Notice tone="warn">No keyring took them, so your details are kept only until you quit Chaperone.</Notice>
        )}
      </div>
    </Form>
  );
}
