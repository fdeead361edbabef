import { useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { Preferences, Theme } from '../bridge/types';
import { useQuery } from '../bridge/useQuery';
import { useLive } from '../session/live';
import { textSizes } from '../shell/commands';
import { useNavigation } from '../shell/navigation';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Confirm';
import { CheckField, SelectField, TextField } from '../ui/Field';
import { count } from '../ui/format';
import { Failure, Notice } from '../ui/Notice';
import { Section } from '../ui/Section';
import { Checks } from './Checks';
import { CurrentModel } from './CurrentModel';
import { ModelChoices } from './ModelChoices';
import { MyDetails } from './MyDetails';
import './settings.css';

interface Editable {
  preferences: Preferences;
  save: (change: Partial<Preferences>) => void;
}

export function Settings() {
  const { data: preferences, error, change } = useQuery(go.Preferences);
  const [erasures, setErasures] = useState(0);
  const editable: Editable | undefined = preferences && {
    preferences,
    save: (next) => change(go.SetPreferences({ ...preferences, ...next })),
  };
  return (
    <div className="page">
      <Failure error={error} />
      <Section title="Model">
        <CurrentModel />
        <ModelChoices />
      </Section>
      <MyDetails key={erasures} />
      {editable && <Privacy {...editable} onErased={() => setErasures(erasures + 1)} />}
      <Appearance />
      {editable && <Browser {...editable} />}
      <Checks />
    </div>
  );
}

function Privacy({ preferences: { retentionDays, pictures }, save, onErased }: Editable & { onErased: () => void }) {
  const [erased, setErased] = useState(false);
  const [shorter, setShorter] = useState<number>();
  const periods = [...new Set([0, 365, 90, 30, 7, 1, retentionDays])];
  const keep = (days: number) =>
    days > 0 && (retentionDays === 0 || days < retentionDays) ? setShorter(days) : save({ retentionDays: days });
  const erase = async () => {
    useNavigation.setState({ opened: undefined });
    setErased(await attempt(go.DeleteEverything()));
    onErased();
  };
  return (
    <Section title="Privacy" hint="History and memory stay on this computer.">
      <SelectField label="Keep sessions" value={retentionDays} onChange={(event) => keep(Number(event.target.value))}>
        {periods.map((days) => (
          <option key={days} value={days}>
            {days ? `For ${count(days, 'day')}` : 'Until I delete them'}
          </option>
        ))}
      </SelectField>
      <Confirm
        open={shorter !== undefined}
        onOpenChange={() => setShorter(undefined)}
        title="Erase older sessions?"
        action="Erase them"
        onConfirm={() => save({ retentionDays: shorter })}
      >
        Sessions older than {count(shorter ?? 0, 'day')} are erased for good with their orders, now and from now on.
      </Confirm>
      <CheckField
        label="Keep a picture of the page after each step"
        hint="Sites on this computer always get them. A session with private data never does."
        checked={pictures}
        onChange={(event) => save({ pictures: event.target.checked })}
      />
      <div className="row">
        <Confirm
          trigger={<Button look="danger">Delete everything</Button>}
          title="Delete everything?"
          action="Delete everything"
          onConfirm={erase}
        >
          All sessions and orders, remembered facts, rules, My details and the browser’s sign-ins are erased from this
          computer for good. Nothing changes at the shops.
        </Confirm>
      </div>
      {erased && (
        <div role="status">
          <Notice tone="good">Everything has been erased.</Notice>
        </div>
      )}
    </Section>
  );
}

function Appearance() {
  const look = useLive((live) => live.state.look);
  return (
    <Section title="Appearance">
      <div className="row choices">
        <SelectField
          label="Theme"
          value={look.theme}
          onChange={(event) => attempt(go.SetLook({ ...look, theme: event.target.value as Theme }))}
        >
          <option value="system">As the system</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </SelectField>
        <SelectField
          label="Text size"
          value={look.textSize}
          onChange={(event) => attempt(go.SetLook({ ...look, textSize: Number(event.target.value) }))}
        >
          {textSizes.map((size) => (
            <option key={size} value={size}>
              {(size / 100).toLocaleString(undefined, { style: 'percent' })}
            </option>
          ))}
        </SelectField>
      </div>
    </Section>
  );
}

function Browser({ preferences: { browser }, save }: Editable) {
  return (
    <Section title="Browser">
      <TextField
        label="Program"
        hint="Leave it empty to use Chrome, Chromium or Edge, whichever is installed. It applies when the browser next opens."
        defaultValue={browser}
        onBlur={({ target }) => target.value.trim() !== browser && save({ browser: target.value.trim() })}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && save({ browser: currentTarget.value.trim() })}
      />
    </Section>
  );
}
