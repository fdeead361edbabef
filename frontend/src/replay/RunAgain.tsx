import { useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { ReplayOptions } from '../bridge/types';
import { useAction } from '../bridge/useAction';
import { useQuery } from '../bridge/useQuery';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { CheckField, TextField } from '../ui/Field';
import { Form } from '../ui/Form';
import { count } from '../ui/format';
import { Failure, Notice } from '../ui/Notice';
import { Popover } from '../ui/Popover';
import { host, plain } from '../ui/text';

/** Asks where and how a stored session is to be repeated, and starts it. */
export function RunAgain({ id }: { id: string }) {
  if (useLive((live) => live.state.serving)) return null;
  return (
    <Popover label="Run again" trigger={<Button look="primary">Run again</Button>}>
      {() => <Choices id={id} />}
    </Popover>
  );
}

function Choices({ id }: { id: string }) {
  const plan = useQuery(() => go.Plan(id), [id]);
  const [options, setOptions] = useState<ReplayOptions>({ origins: {}, ignore: '', signedIn: false });
  const action = useAction();
  const steps = plan.data?.steps ?? [];
  const origins = plan.data?.origins ?? [];
  const obstacle = steps.find((step) => step.obstacle);
  const start = (last: number) =>
    action.run(async () => {
      await go.StartReplay(id, options);
      attempt(go.ReplayTo(1, last, ''));
    });
  return (
    <Form className="stack run-again" onSend={() => start(steps.length)}>
      {plan.data && (
        <p className="small">
          {count(steps.length, 'step')} on {origins.map(host).join(', ') || 'no site'}, with no model. Every card asks
          again.
        </p>
      )}
      {obstacle && (
        <Notice tone="warn">
          It stops at step {obstacle.number}: {plain(obstacle.obstacle ?? '')}.
        </Notice>
      )}
      {origins.map((origin) => (
        <TextField
          key={origin}
          label={`On another site than ${host(origin)}`}
          placeholder={origin}
          value={options.origins?.[origin] ?? ''}
          onChange={({ target }) => setOptions({ ...options, origins: { ...options.origins, [origin]: target.value } })}
        />
      ))}
      <TextField
        label="Paths to ignore"
        placeholder="lines[*].stock"
        value={options.ignore}
        onChange={(event) => setOptions({ ...options, ignore: event.target.value })}
      />
      <CheckField
        label="Use my browser, with its sign-ins"
        hint="Otherwise it runs in an empty one."
        checked={options.signedIn}
        onChange={(event) => setOptions({ ...options, signedIn: event.target.checked })}
      />
      <Failure error={plan.error ?? action.error} />
      <div className="row choices">
        <Button disabled={!plan.data} busy={action.busy} onClick={() => start(1)}>
          Step by step
        </Button>
        <Button disabled={!plan.data} busy={action.busy} look="primary" type="submit">
          Run all
        </Button>
      </div>
    </Form>
  );
}
